// Which screen the address names: #/search/12, #/batch/3, #/article/刑法264, #/watches or #/corpus.

import { showArticle } from "./article.js";
import { showCorpus } from "./corpus.js";
import { $, clearNotice, fail } from "./dom.js";
import { showFind } from "./find.js";
import { showBatch } from "./jobs.js";
import { showSearch } from "./search.js";
import { showStats } from "./stats.js";
import "./uploads.js";
import { showVerify } from "./verify.js";
import { announceNews, showWatches } from "./watches.js";

// Each is called with the rest of the address, and a signal that it has been left.
const SCREENS = {
  search: showSearch,
  find: showFind,
  stats: showStats,
  batch: showBatch,
  article: showArticle,
  verify: showVerify,
  watches: showWatches,
  corpus: showCorpus,
};
// Their tabs always lead to the top. Any other leads back to what was left there.
const LISTS = ["watches", "corpus"];

let visit = new AbortController();

async function route() {
  const [, named, more] = location.hash.match(/^#\/(\w+)(?:\/(.+))?/) ?? [];
  const [name, rest] = Object.hasOwn(SCREENS, named) ? [named, more] : ["search"];
  visit.abort();
  const { signal } = (visit = new AbortController());
  for (const screen in SCREENS) {
    $(`#${screen}`).hidden = screen !== name;
    const link = $(`nav a[href^="#/${screen}"]`);
    link.ariaCurrent = screen === name ? "page" : null;
    if (screen === name && !LISTS.includes(name)) link.setAttribute("href", rest ? `#/${name}/${rest}` : `#/${name}`);
  }
  try {
    await SCREENS[name](rest, signal);
  } catch (error) {
    if (!signal.aborted) fail(error);
  }
}

for (const close of document.querySelectorAll("dialog .close")) {
  close.onclick = () => close.closest("dialog").close();
}
// A file dropped beside its target would replace the page.
for (const event of ["dragover", "drop"]) {
  addEventListener(event, (drag) => {
    if (drag.dataTransfer.types.includes("Files")) drag.preventDefault();
  });
}
addEventListener("hashchange", () => {
  clearNotice();
  for (const dialog of document.querySelectorAll("dialog.reader")) dialog.close();
  route();
});
addEventListener("judgmentdeleted", route);
route();
announceNews();
