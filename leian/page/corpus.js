// The corpus screen: its causes, its uploads, and any judgment by its number.

import { empty, fail, h, onSubmit } from "./dom.js";
import { keepDraft } from "./drafts.js";
import { findAddress } from "./find-address.js";
import { follow } from "./jobs.js";
import { openJudgment } from "./judgment.js";
import { causeName, count } from "./words.js";

const lookup = keepDraft(onSubmit(h("form.lookup",
  h("label.field", "按案号打开文书", h("input", { name: "number", required: true, maxlength: 200, autocomplete: "off" })),
  h("button.primary", "打开")), ({ number }) => openJudgment(number.value.trim())), "corpus-number");

export function showCorpus(rest, signal) {
  const [, judgment] = rest?.match(/^judgment\/(.+)/) ?? [];
  if (judgment) openJudgment(decodeURIComponent(judgment)).catch(fail);
  return follow("corpus", ["ingest", "reparse"], rest, signal, overview);
}

function overview(causes) {
  if (!causes.length) return empty("文书库还是空的", "请先上传裁判文书。数量很大时，可请管理员在服务器上直接导入。");
  return [
    h("header.heading", h("h1", "文书库"), h("span.hint", `${count(causes.length)} 个案由`)),
    lookup,
    h("div.card.bars.causes", causes.map(({ name, judgments }) => [
      h("a", { href: findAddress({ causes: [name] }) }, causeName(name)),
      h("progress", { value: judgments, max: causes[0].judgments, "aria-hidden": "true" }),
      h("b", count(judgments)),
    ])),
  ];
}
