// The case and one hit side by side, with elements, attention and quotations shaded.

import { get, getDocument } from "./api.js";
import { $, button, fail, fill, h } from "./dom.js";
import { held, heldMarks } from "./holdings.js";
import { grounds, otherInstances, reversal } from "./judgment.js";
import { Panes } from "./panes.js";
import { shade } from "./shading.js";
import {
  AUTHORITIES, OUTCOMES, VERDICTS, WINNERS, answerText, causeNames, nameOf, nuance, percent, source, values,
} from "./words.js";

const dialog = $("#reader");
const panes = new Panes(dialog);
let opening = 0;

export const outdatedTag = ({ outdated }) => outdated && h("span.tag.outdated", "已过时");

export function caption(hit, found) {
  return h("p.caption",
    outdatedTag(hit),
    hit.closeness != null && h(`span.tag${hit.close ? ".close" : ""}`, `相似度 ${hit.closeness.toFixed(2)}`),
    hit.authority && h(`span.tag.${hit.authority}`, AUTHORITIES[hit.authority]),
    hit.outcome && h("span.tag.outcome", OUTCOMES[hit.outcome]),
    hit.winner && h(`span.tag.winner.${hit.winner}`, WINNERS[hit.winner]),
    hit.group && h("span.tag", hit.group === hit.rank ? "系列案" : `系列案，同第 ${hit.group} 件`),
    [found.causes.length !== 1 && causeNames(hit.causes), hit.court, hit.case_number, hit.date ?? "日期不明"]
      .filter(Boolean).map((fact) => h("span", fact)),
    /^https?:\/\//i.test(hit.link) && h("a", { href: hit.link, target: "_blank" }, "来源"));
}

export function hitValues(element) {
  const remark = nuance(element);
  return [values(element.hit) || "—", remark && h("small.nuance", remark)];
}

export function warnings(hit) {
  return [
    reversal(hit),
    hit.notes.map((note) => h("p.caution", note)),
  ];
}

/** The judgment opens at the quotation that answers a `question`, or at the marks with a `key`. */
export async function openReader(view, place, question, key) {
  const { found } = view;
  const hit = found.hits[place];
  const turn = ++opening;
  let judgment;
  try {
    view.case ??= await get(`searches/${found.search_id}/case`);
    judgment = await getDocument(hit.id);
  } catch (error) {
    return fail(error);
  }
  if (turn !== opening) return;
  // What was read from another text or by another version has no place on this text.
  const checked = (one) => ({ ...one, outdated: one.outdated || one.revision !== judgment.revision });
  const { outdated } = checked(hit);
  const read = outdated ? { ...hit, elements: [], passages: [] } : hit;
  const answers = view.asked.flatMap(({ question, answers }) =>
    answers.filter((answer) => answer.id === hit.id).map((answer) => ({ ...checked(answer), question })));
  const step = (by) => found.hits[place + by] && openReader(view, place + by, question);
  const stepper = (by, label) =>
    h("button", { type: "button", disabled: !found.hits[place + by], onclick: () => step(by) }, label);

  fill(dialog,
    h("header",
      h("div", h("h2", `${hit.rank}. ${nameOf(hit)}`), caption(checked(hit), found)),
      h("div.actions",
        button("button", "以此案再检索", () => view.search({}, hit)),
        stepper(-1, "上一件"), stepper(1, "下一件"),
        h("button", { type: "button", onclick: () => dialog.close() }, "关闭"))),
    h("div.panes",
      h("aside",
        warnings(hit),
        outdated && h("p.caution", "此结果已过时：文书或解析程序、模型此后已更新。这里是现有文书，要素比对请重新检索。"),
        judgment.recognised && h("p.caution", "正文由图像识别，个别文字可能有误，请对照原件。"),
        findings(read, answers, judgment)),
      panes.text("query", h("b", "本案"), shade(view.case.text, marksOf(read, "query"))),
      panes.text("hit", [h("b", "类案"), panes.jumps(judgment)],
        shade(judgment.text, [...marksOf(read, "hit"), ...answers.flatMap(quotations), ...heldMarks(judgment)], judgment.sections))));
  dialog.onkeydown = ({ key, altKey }) => {
    if (!altKey && /^Arrow(Left|Right)$/.test(key)) step(key === "ArrowLeft" ? -1 : 1);
  };
  if (!dialog.open) dialog.showModal();
  $(".hit .text", dialog).focus();
  panes.jumpTo("facts");
  if (question) panes.focusOn(`answer-${answers.findIndex((answer) => answer.question === question)}`);
  if (key) panes.focusOn(key);
}

function marksOf(hit, side) {
  return [
    ...hit.elements.flatMap((element, place) => element[side].map((stated) =>
      ({ ...stated, kind: element.verdict, key: `element-${place}`, title: `${element.label}：${stated.display}` }))),
    ...hit.passages.map((passage, place) =>
      ({ ...passage[side], kind: "attended", key: `passage-${place}`, title: `对应语句 ${place + 1}`, weight: passage.weight })),
  ];
}

function quotations(answer, place) {
  if (answer.outdated) return [];
  const as = (kind) => (span) => ({ ...span, kind, key: `answer-${place}`, title: answer.question });
  return [...answer.spans.map(as("quoted")), ...answer.evidence.map(as("evidence"))];
}

function findings(hit, answers, judgment) {
  const { item } = panes;
  const elements = Object.entries(VERDICTS).map(([verdict, label]) => {
    const rows = hit.elements.map((element, place) => element.verdict === verdict &&
      item("button.element", `element-${place}`,
        h("i", element.label), h("span", values(element.query) || "—"), h("span", hitValues(element))));
    const title = verdict === "unstated" ? "仅在一案中识别到" : `要素${label}`;
    return rows.some(Boolean) && [h("h3.element", h(`mark.${verdict}`, title), h("small", "本案"), h("small", "类案")), rows];
  });
  const [agree, differ, unstated] = elements;
  return [
    answers.length > 0 && h("h3", h("mark.quoted", "问答")),
    answers.map((answer, place) =>
      item("button", `answer-${place}`, h("i", answer.question), h("span", outdatedTag(answer), answerText(answer), h("small", source(answer))))),
    held(judgment, item),
    otherInstances(judgment),
    differ, agree,
    hit.passages.length > 0 && h("h3", h("mark.attended", "对应语句"), h("small", "颜色越深，对应越强")),
    hit.passages.map((passage, place) =>
      item("button", `passage-${place}`, h("i", passage.query.text), h("span", passage.hit.text, h("small", percent(passage.weight))))),
    unstated,
    grounds(judgment),
  ];
}
