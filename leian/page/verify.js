// A draft's case numbers, articles and quotations, checked against the corpus.

import { post, upload } from "./api.js";
import { $, busy, button, empty, fill, h, onSubmit, say, scrollToWork, table } from "./dom.js";
import { changed, keepDraft } from "./drafts.js";
import { openJudgment } from "./judgment.js";
import { CHECKED, CHECKS, particulars } from "./words.js";

const work = $("#verify .work");
const draft = h("textarea", {
  id: "draft", name: "draft", rows: 22, required: true,
  placeholder: "粘贴代理词、检索报告或 AI 助手写的文字，或把文件（Word、PDF、文本）拖到这里。",
  oninput: () => work.classList.add("stale"),
});
const picker = h("input", { type: "file", "aria-label": "文稿文件", hidden: true });
const submit = h("button.primary.wide", "核对");

fill($("#verify aside"), onSubmit(
  h("form",
    h("div.field",
      h("div.spread", h("label", { for: "draft" }, "文稿"), button("button.link", "从文件读取", () => picker.click()), picker),
      draft),
    submit),
  async () => show(await post("verify", { text: draft.value }))));
keepDraft(draft.form, "verify");
fill(work, empty("核对引用", "逐一核对文稿中的案号、法条和引号内的引文：已找到、不一致，或库中没有。", "文稿不会存到服务器上。"));

// The text of the last file, which is not lost if another replaces it.
let fromFile = "";

function checkFile([file, another]) {
  if (!file) return;
  if (another || submit.disabled) return say("一次只能核对一份文稿：请逐份拖入。", "failed");
  if (draft.value.trim() && draft.value !== fromFile && !confirm(`用“${file.name}”替换已输入的文稿？`)) return;
  busy(submit, async () => {
    work.classList.add("stale");
    const result = await upload("verify/file", { file });
    draft.value = result.text;
    fromFile = draft.value;
    changed(draft.form);
    show(result);
  });
}

picker.onchange = () => {
  checkFile(picker.files);
  picker.value = "";
};
$("#verify").ondrop = (event) => checkFile(event.dataTransfer.files);

export const showVerify = () => draft.focus({ preventScroll: true });

function show(result) {
  work.classList.remove("stale");
  if (!result.items.length) return fill(work, empty("没有可核对的内容", "未在文稿中识别出案号、法条或引文。"));
  const order = ["differing", "not_in_corpus", "found"];
  const items = order.flatMap((status) => result.items.filter((item) => item.status === status));
  fill(work,
    h("header.heading", h("h1", "核对结果"),
      order.map((status) => h(`span.tag.${status}`, `${CHECKS[status]} ${result[status]} 处`))),
    h("p.hint", "“库中没有”的可能是真的，也可能是编造的，请到别处查证。“已找到”不表示它支持文稿的论点。"),
    h("div.grid", table(["结果", "文稿", "文书库"], items.map((item) => row(item, result.text)))));
  scrollToWork(work);
}

function row(item, text) {
  // Offsets count code points, and a selection counts UTF-16 units with no carriage returns.
  const place = (offset) => Array.from(text).slice(0, offset).join("").replace(/\r\n/g, "\n").length;
  const select = () => {
    draft.setSelectionRange(place(item.start), place(item.end));
    draft.focus();
  };
  return h("tr",
    h("td", h(`span.tag.${item.status}`, CHECKS[item.status]), h("br"), h("small", CHECKED[item.kind])),
    h("td", h("p", (item.kind === "article" && item.name) || item.text), button("button.link", `第 ${item.line} 行`, select)),
    h("td", item.notes.map((note) => h("p.caution", note)), item.sources.map(source)));
}

function source(one) {
  const marks = one.passage ? [{ ...one.passage, kind: "quoted" }] : [];
  return h("div",
    one.id ? button("button.link", one.title ?? one.name, () => openJudgment(one.id, marks)) : h("b", one.name),
    h("small", one.id ? particulars({ ...one, name: one.title ?? one.name, case_number: one.name }) : `${one.date} 的版本`),
    one.passage && h("p.original", one.passage.text));
}
