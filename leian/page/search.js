// The search screen: the facts on the left, and the hits on the right.

import { get, getDocument, post, upload } from "./api.js";
import { $, busy, button, empty, fill, h, onSubmit } from "./dom.js";
import { showResults } from "./results.js";
import { addScope, loadCauses, readScope, writeScope } from "./scope.js";
import { causeNames, moment, nameOf } from "./words.js";

const form = $("#search-form");
const text = form.elements.text;
let like = null;

function setLike(judgment) {
  like = judgment?.id;
  $("#like").hidden = !judgment;
  $("#facts").hidden = text.disabled = Boolean(judgment);
  if (judgment) {
    fill($("#like"), "以此案为准：", h("b", nameOf(judgment)), button("button.link", "改为输入案情", () => setLike(null)));
  }
}

async function search(query) {
  $("#results").classList.add("stale");
  try {
    location.hash = `#/search/${(await post("searches", query)).search_id}`;
  } finally {
    $("#results").classList.remove("stale");
  }
}

function readFile(file) {
  if (!file) return;
  busy($("#choose"), async () => {
    const read = await upload("parse", { file });
    setLike(null);
    text.value = read.text;
    $("#facts-file").value = "";
  });
}

addScope(form);
onSubmit(form, () => search({ ...(like ? { like } : { text: text.value }), ...readScope(form) }));
text.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
};
$("#choose").onclick = () => $("#facts-file").click();
$("#facts-file").onchange = (event) => readFile(event.target.files[0]);
$("#search").ondrop = (event) => readFile(event.dataTransfer.files[0]);

function showRecent(searches, current) {
  fill($("#recent"), searches.length > 0 && h("h2", "最近的检索"), searches.map((one) =>
    h("a", { href: `#/search/${one.search_id}`, "aria-current": String(one.search_id) === current && "true" },
      h("span.line", one.opening ?? `与 ${one.like} 相似的案件`),
      h("small.line", `${moment(one.created_at)} · ${causeNames(one.causes) || "不限案由"}`))));
}

function welcome(causes) {
  return causes.length
    ? empty("从案情出发，找到最相近的裁判",
      "在左侧粘贴案情或拖入文件。系统先确定案由，再在同案由的文书中逐案比对事实。",
      "找到之后，可以并排对照、向全部类案提问，并导出表格或类案检索报告。")
    : empty("文书库还是空的", h("a", { href: "#/corpus" }, "先上传裁判文书"));
}

export async function showSearch(id, signal) {
  const [causes, recent] = await Promise.all([loadCauses(), get("searches?limit=8")]);
  signal.throwIfAborted();
  showRecent(recent, id);
  fill($("#results"), !id && welcome(causes));
  if (!id) return;
  const [found, asked] = await Promise.all([get(`searches/${id}`), get(`searches/${id}/questions`)]);
  const model = found.query.like && (await getDocument(found.query.like));
  signal.throwIfAborted();
  setLike(model);
  text.value = found.query.text ?? text.value;
  writeScope(form, found.query);
  showResults($("#results"), found, asked, causes, search);
  scrollTo(0, 0);
}
