// One judgment, read alone, and deleting it.

import { get, getDocument, remove } from "./api.js";
import { articleLink } from "./article.js";
import { $, button, fail, fill, h, say } from "./dom.js";
import { citingAddress } from "./find-address.js";
import { held, heldMarks } from "./holdings.js";
import { Panes } from "./panes.js";
import { searchLike } from "./recent.js";
import { shade } from "./shading.js";
import { AUTHORITIES, DOCUMENT_TYPES, INSTANCES, OUTCOMES, WINNERS, causeNames, nameOf, particulars } from "./words.js";

const dialog = $("#judgment");
const panes = new Panes(dialog);

/** A plain click opens it over the screen. Its address serves a new tab, or a colleague. */
export function judgmentLink(judgment, label = nameOf(judgment)) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    openJudgment(judgment.id).catch(fail);
  };
  return h("a", { href: `#/corpus/judgment/${encodeURIComponent(judgment.id)}`, onclick }, label);
}

/** By its id or its case number. It opens at the marks with `key`, or else the first of `marks`, as `shade` takes them. */
export async function openJudgment(id, marks = [], key = null) {
  const judgment = await getDocument(id);
  const { authority, outcome, winner, sections, text } = judgment;
  const { item } = panes;
  const number = judgment.guiding_number ? `指导案例${judgment.guiding_number}号` : judgment.library_number ?? judgment.case_number;
  const findings = [
    reversal(judgment),
    judgment.retired && h("p.caution.reversed", "最高人民法院已通知不再参照此案例。"),
    judgment.incomplete && h("p.caution", "正文似不完整，请对照原件。"),
    judgment.recognised && h("p.caution", "正文由图像识别，个别文字可能有误，请对照原件。"),
    held(judgment, item), otherInstances(judgment), grounds(judgment),
  ].flat(Infinity).filter(Boolean);
  fill(dialog,
    h("header",
      h("div", h("h2", nameOf(judgment)), h("p.caption",
        authority && h(`span.tag.${authority}`, AUTHORITIES[authority]),
        outcome && h("span.tag.outcome", OUTCOMES[outcome]),
        winner && h("span.tag", WINNERS[winner]),
        h("span", causeNames(judgment.causes)), h("span", particulars(judgment)))),
      h("div.actions",
        button("button", "找类案", () => searchLike(judgment)),
        number && button("button", "引用此案的文书", () => { location.hash = citingAddress(number); }),
        button("button", "删除此文书", () => deleteJudgment(judgment)),
        h("button", { type: "button", onclick: () => dialog.close() }, "关闭"))),
    h("div.panes.alone",
      h("aside", findings.length ? findings : h("p.hint", "未从此文书中识别出诉请、判项或裁判依据。")),
      panes.text("hit", [h("b", "全文"), panes.jumps(judgment)], shade(text, [...marks, ...heldMarks(judgment)], sections))));
  if (!dialog.open) dialog.showModal();
  $(".text", dialog).focus();
  $(".text mark.quoted", dialog)?.scrollIntoView({ block: "center" });
  if (key) panes.focusOn(key);
}

export const reversal = ({ reversed_by }) =>
  reversed_by && h("p.caution.reversed", "此案已被改判或发回重审：", judgmentLink({ id: reversed_by }, "查看后一裁判"));

export function otherInstances({ history }) {
  const kind = (other) => (INSTANCES[other.instance] ?? "") + (DOCUMENT_TYPES[other.document_type] ?? "文书");
  return history.length > 0 && [
    h("h3", "其他审级"),
    history.map((other) => h("p", judgmentLink(other, kind(other)), " ",
      [particulars(other), OUTCOMES[other.outcome], !other.direct && "（同案，非直接上下审）"].filter(Boolean).join(" "))),
  ];
}

export function grounds({ holding, citations }) {
  const basis = citations.filter((citation) => citation.basis);
  return [
    holding && [h("h3", "裁判要点"), h("p", holding)],
    basis.length > 0 && h("h3", "裁判依据"),
    basis.map((citation) => h("p", articleLink(citation))),
  ];
}

/** It first names the saved searches that would go with the judgment. */
export async function deleteJudgment(judgment) {
  const { saved_searches: own, of_others } = await get(`dependents?${new URLSearchParams({ id: judgment.id })}`);
  const lost = [...own.map(({ name }) => `“${name ?? "未命名的检索"}”`), of_others && `其他用户的 ${of_others} 项`].filter(Boolean);
  const warning = [
    `从文书库中删除“${nameOf(judgment)}”？它会从所有检索结果和问答中去掉，无法撤销。`,
    lost.length && `以下已保存的检索以此案为准，会一并删除：${lost.join("、")}。`,
  ];
  if (!confirm(warning.filter(Boolean).join("\n\n"))) return;
  await remove(`documents/${encodeURIComponent(judgment.id)}`);
  for (const open of document.querySelectorAll("dialog.reader")) open.close();
  if (location.hash.startsWith("#/corpus/judgment/")) history.replaceState(null, "", "#/corpus");
  dispatchEvent(new Event("judgmentdeleted"));
  say(`已删除“${nameOf(judgment)}”。`);
}
