// The search screen: the facts on the left, and the hits on the right.

import { allowing, get, getDocument, remove } from "./api.js";
import { $, button, empty, fill, h, onSubmit, scrollToWork } from "./dom.js";
import { discard } from "./drafts.js";
import { closeForm, form, likeInForm, openForm, readQuery, sending, writeQuery } from "./query.js";
import { recent, startSearch, unlist } from "./recent.js";
import { showResults } from "./results.js";
import { loadCauses } from "./scope.js";

const results = $("#results");
// The search whose results are drawn. They stay while other screens are visited.
let shown = null;

function hide() {
  shown?.drawn.abort();
  shown = null;
}

/** Search for what is in the form, with `changes`. Given `like`, for cases like that judgment. */
async function search(changes, like) {
  const query = { ...readQuery(), ...changes, ...(like && { like: like.id, text: null, keywords: false }) };
  results.classList.add("stale");
  try {
    const started = startSearch(query, like ?? likeInForm());
    location.hash = `#/search/${await (like ? started : sending(started))}`;
  } finally {
    results.classList.remove("stale");
  }
}

/** Erase searches on the server, and then from the list. One that is already gone is no failure. */
async function forget(ids, question) {
  if (!confirm(`${question}案情、结果、问答以及据此保存的检索都会从服务器上删除，无法恢复。`)) return;
  for (const id of ids) {
    await remove(`searches/${id}`).catch(allowing("search_not_found"));
    unlist(id);
    discard(`search/${id}`);
  }
  showRecent(shown?.id);
  if (ids.includes(shown?.id)) location.hash = "#/search";
}

function showRecent(current) {
  const clear = () => forget(recent().map(({ id }) => id), `清除这 ${recent().length} 项检索？`);
  fill($("#recent"),
    current && h("p.hint.spread",
      h("a.link", { href: "#/search" }, "新的检索"),
      button("button.link", "删除本次检索", () => forget([current], "删除本次检索？"))),
    recent().length > 0 && h("h2.spread", "最近的检索", button("button.link", "清除", clear)),
    recent().map(({ id, title, detail }) =>
      h("a", { href: `#/search/${id}`, "aria-current": id === current && "true" },
        h("span.line", title), h("small.line", detail))));
}

function welcome(causes) {
  return causes.length
    ? empty("从案情出发，找到最相近的裁判",
      "粘贴案情或拖入文件。系统先确定案由，再在同案由的文书中逐案比对事实。",
      "找到之后，可以并排对照、向全部类案提问，并导出表格或类案检索报告。")
    : empty("文书库还是空的", h("a", { href: "#/corpus" }, "先上传裁判文书"));
}

export async function showSearch(rest, signal) {
  const id = rest?.match(/^\d+/)?.[0];
  openForm(id);
  showRecent(id);
  if (id && id === shown?.id) return;
  hide();
  fill(results);
  const causes = await loadCauses();
  signal.throwIfAborted();
  if (!id) return fill(results, welcome(causes));
  const path = `searches/${id}`;
  const [found, asked] = await Promise.all([get(path), get(`${path}/questions`)].map((one) => one.catch(allowing("search_not_found"))));
  const like = found?.query.like && (await getDocument(found.query.like));
  signal.throwIfAborted();
  shown = { id, drawn: new AbortController() };
  if (!found) return fill(results, empty("找不到这项检索", "它可能已被删除，或者是用别的密钥做的。"));
  writeQuery(found.query, like);
  showResults(results, { found, like, asked, causes, search, signal: shown.drawn.signal });
  scrollToWork(results);
}

onSubmit(form, () => search());
addEventListener("judgmentdeleted", () => {
  hide();
  closeForm();
});
