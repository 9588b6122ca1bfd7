// The saved searches: what is new in each since it was last looked at, and its history.

import { allowing, get, post, remove } from "./api.js";
import { $, button, empty, fail, fill, h, onSubmit, pause, say, table } from "./dom.js";
import { keepDraft, recall, remember } from "./drafts.js";
import { UNDER_WAY } from "./job.js";
import { judgmentLink } from "./judgment.js";
import { titleOf } from "./recent.js";
import { STATES, count, moment, particulars } from "./words.js";

const POLL_MILLISECONDS = 1000;

export function promptSave({ found, like, kept }) {
  const dialog = $("#save");
  const form = $("form", dialog);
  form.elements.name.value = titleOf(found.query, like).slice(0, form.elements.name.maxLength);
  onSubmit(keepDraft(form, `${kept}/name`), async ({ name }) => {
    const before = await get("watches");
    const watch = await post("watches", { search_id: found.search_id, name: name.value });
    dialog.close();
    say(before.some(({ id }) => id === watch.id)
      ? `这项检索此前已保存，没有重复保存。它的名称是“${watch.name}”。`
      : "已保存。新出现的类案见“已保存的检索”。");
  });
  dialog.showModal();
  form.elements.name.select();
}

function showNewsCount(watches) {
  const fresh = watches.reduce((sum, watch) => sum + watch.new.length, 0);
  Object.assign($("#news"), { textContent: `${count(fresh)} 件新案`, hidden: !fresh });
}

/** Count the new cases on the tab, now and whenever the user comes back to the page. */
export function announceNews() {
  // The screen that is open reports a server that is away.
  const look = () => document.hidden || get("watches", { quiet: true }).then(showNewsCount, () => {});
  document.addEventListener("visibilitychange", look);
  addEventListener("focus", look);
  $("#key").addEventListener("close", look);
  addEventListener("judgmentdeleted", look);
  look();
}

/** #/watches/3 leads on to the latest results of that saved search. */
export async function showWatches(id, signal) {
  // In this order, a night that is done has all its news in the list.
  const night = await get("nightly");
  const watches = await get("watches");
  signal.throwIfAborted();
  const opened = watches.find((watch) => String(watch.id) === id);
  if (opened) return open(opened, watches);
  showNewsCount(watches);
  const errors = new Map(night?.searches.map(({ watch_id, error }) => [watch_id, error]));
  const news = (watch) => (errors.get(watch.id) ? Number.MAX_SAFE_INTEGER : watch.new.length);
  const redraw = () => showWatches(null, signal);
  fill($("#watches .work"), watches.length
    ? [
      h("header.heading", h("h1", "已保存的检索"),
        h("span.hint", night ? `${night.date} 的夜间更新${STATES[night.state]}` : "夜间更新尚未运行过"),
        h("div.actions", button("button", "立即更新", () => updateNow(night, signal)))),
      h("div.grid", table(["检索", "上次查看以来的新案", ""],
        watches.reverse().sort((a, b) => news(b) - news(a)).map((watch) => row(watch, errors.get(watch.id), redraw)))),
    ]
    : empty("还没有保存的检索", "在检索结果中点“保存检索”。文书库有变化时，系统每夜重新检索，并在这里列出新出现的类案。"));
}

/** For a server that was off at night. */
async function updateNow(last, signal) {
  let night = await post("nightly");
  if (night.job_id === last?.job_id && last.state === "done") return say("今天已经更新过。此后入库的文书，将在下一次夜间更新时检索。");
  while (UNDER_WAY.includes(night.state) && !signal.aborted) {
    await pause(POLL_MILLISECONDS);
    night = await get(`jobs/${night.job_id}`);
  }
  if (!signal.aborted) await showWatches(null, signal);
}

/** Only the run that is shown counts as seen, should a later one have ended meanwhile. */
const markSeen = (watch, options) => post(`watches/${watch.id}/seen?search_id=${watch.search_id}`, undefined, options);

async function open(watch, watches) {
  const key = `search/${watch.search_id}/new`;
  if (watch.new.length) remember(key, [...(recall(key) ?? []), ...watch.new.map(({ judgment }) => judgment.id)]);
  const seen = await markSeen(watch, { quiet: true }).catch(allowing("read_only_key"));
  showNewsCount(watches.map((other) => (other === watch && seen) || other));
  location.replace(`#/search/${watch.search_id}`);
}

function row(watch, error, redraw) {
  const unwatch = async () => {
    if (!confirm("不再跟踪这项检索？已有的检索结果仍会保留。")) return;
    await remove(`watches/${watch.id}`);
    await redraw();
  };
  return h("tr",
    h("td.watch",
      h("a.title", { href: `#/watches/${watch.id}` }, watch.name ?? "未命名的检索"),
      h("p.hint", `保存于 ${moment(watch.created_at)}`),
      watch.seen_at && h("p.hint", `上次查看 ${moment(watch.seen_at)}`),
      watch.questions.map((question) => h("p.hint", `问：${question}`))),
    h("td.change",
      error && h("p.caution", `最近一夜未能更新：${error}`),
      watch.new.length ? watch.new.map((move) => moved(move, "span.tag.fresh", `新进第 ${move.after} 位`)) : h("p.hint", "没有新案"),
      history(watch)),
    h("td.end",
      watch.new.length > 0 && h("p", button("button.link", "标为已读", () => markSeen(watch).then(redraw))),
      h("p", button("button.link", "不再跟踪", unwatch))));
}

function moved({ judgment }, tag, what) {
  return h("p", h(tag, what), judgment ? [judgmentLink(judgment), h("small", particulars(judgment))] : h("span.hint", "文书已删除"));
}

function history(watch) {
  const nights = h("div");
  const load = async () => {
    const found = await get(`watches/${watch.id}/history`);
    fill(nights, found.length ? found.map(night) : h("p.hint", "保存以来，结果没有变动过。"));
  };
  return h("details.history", { ontoggle: ({ target }) => target.open && load().catch(fail) }, h("summary", "历次变动"), nights);
}

function night({ date, error, entered, left, moved: others }) {
  return h("section",
    h("h3", date),
    error && h("p.caution", error),
    entered.map((move) => moved(move, "span.tag.close", `进入第 ${move.after} 位`)),
    left.map((move) => moved(move, "span.tag", `退出，原第 ${move.before} 位`)),
    others.length > 0 && h("p.hint", `${others.length} 件名次变动`));
}
