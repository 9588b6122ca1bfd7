// The cases behind a figure, each with the words that it was counted for.

import { post } from "./api.js";
import { $, button, fill, h } from "./dom.js";
import { openJudgment } from "./judgment.js";
import { valueOf } from "./stats-words.js";
import { WINNERS, count, nameOf, particulars } from "./words.js";

const A_PAGE = 20;

const dialog = h("dialog.reader.behind", { id: "behind", "aria-label": "数字背后的案件" });
document.body.append(dialog);

export const quotedMarks = (spans) => spans.filter(Boolean).map((span) => ({ ...span, kind: "quoted", key: "counted" }));

function item(one, measure) {
  const open = () => openJudgment(one.id, quotedMarks(one.quotations));
  return h("li",
    button("button.title", nameOf(one), open),
    h("p.caption",
      measure && one.value != null && h("b.value", valueOf(measure, one.value)),
      one.defendant && h("span.tag", `被告人${one.defendant}`),
      one.winner && h("span.tag", WINNERS[one.winner]),
      h("span", particulars({ ...one, name: nameOf(one) }))),
    one.quotations.map(({ text }) => h("blockquote", text)));
}

/** `counting` is the request that gave the figure. Those of a spread have a value in its `measure`. */
export async function openFigure(counting, figure, title, measure, page = 1) {
  const { total, cases } = await post("stats/cases", { ...counting, figure, page, k: A_PAGE });
  const turn = (label, to) => button("button", label, () => openFigure(counting, figure, title, measure, to));
  fill(dialog,
    h("header",
      h("div", h("h2", title), h("p.caption", `共 ${count(total)} 项${measure ? "，从低到高" : ""}`)),
      h("div.actions",
        page > 1 && turn("上一页", page - 1),
        page * A_PAGE < total && turn("下一页", page + 1),
        h("button", { type: "button", onclick: () => dialog.close() }, "关闭"))),
    h("ol", { start: (page - 1) * A_PAGE + 1, tabindex: -1 }, cases.map((one) => item(one, measure))));
  if (!dialog.open) dialog.showModal();
  $("ol", dialog).focus();
}

/** Gives a maker of figures that open their cases. A figure of no cases is plain text. */
export const figuresOf = (counting) => (number, figure, title, { label = count(number), measure } = {}) => {
  if (!number) return h("span.hint", label);
  const link = button("button.link.figure", label, () => openFigure(counting, figure, title, measure));
  link.title = `查看案件：${title}`;
  return link;
};
