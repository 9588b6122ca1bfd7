// The closest cases for and against a side, and the elements that go with winning.

import { button, fail, h, table } from "./dom.js";
import { heldInBrief } from "./holdings.js";
import { openJudgment } from "./judgment.js";
import { statsAddress } from "./stats-address.js";
import { figuresOf, quotedMarks } from "./stats-cases.js";
import { leftOut, opponent, sideName, wayName } from "./stats-words.js";
import { NOTES, count, nameOf, particulars, values } from "./words.js";

const MORE = 10;

function card(one) {
  const passage = one.deciding ?? one.ruling;
  const marks = quotedMarks([passage]);
  return h("article.card",
    !one.close && h("p.caution", "不够相近，只是库中最接近的一件"),
    button("button.title", nameOf(one), () => openJudgment(one.id, marks)),
    h("p.caption",
      h(`span.tag${one.close ? ".close" : ""}`, `相似度 ${one.closeness.toFixed(2)}`),
      one.series > 1 && h("span.tag", `同一原告的系列案 ${one.series} 件`),
      !one.citable && h("span.tag", "缺案号或裁判结果，不能引用"),
      h("span", particulars({ ...one, name: nameOf(one) }))),
    heldInBrief(one, (key) => openJudgment(one.id, marks, key).catch(fail)),
    passage && h("blockquote", h("i", one.deciding ? "裁判理由　" : "判项　"), passage.text),
    one.differences.length
      ? h("div.chips.differ", h("b", "不同"), h("div", one.differences.map(({ label, hit, query }) =>
        h("span.chip", h("i", label), values(hit), h("small.nuance", `本案：${values(query)}`)))))
      : h("p.hint", "两案都载明的要素中，没有不同的。"));
}

function column(found, name, figure, asked) {
  const { side, criminal } = found;
  const { count: cases, cases: shown } = found[name];
  const winning = name === "favourable" ? side : opponent(side);
  const title = `对${sideName(side, criminal)}${name === "favourable" ? "有利" : "不利"}`;
  const none = shown.length ? "相近案件中没有这样判的。" : `${NOTES.none_found}。这不等于不会这样判。`;
  return h(`section.${name}`, { "aria-label": title },
    h("h2", title, " ", figure(cases, `favoured/${winning}`, title, { label: `${count(cases)} 件` }), h("small", wayName(winning, criminal))),
    !cases && h("p.banner", none),
    shown.map(card),
    cases > shown.length && h("a.more", { href: statsAddress({ ...asked, k: shown.length + MORE }) }, "显示更多"));
}

function separators({ separators: found, side, criminal }, figure) {
  const ours = `对${sideName(side, criminal)}有利`;
  const record = (one, name, word) => {
    const [{ won, count: cases }, path, title] = [one[name], `${one.figure}/${name}`, `${one.label}：${word}`];
    return h("td",
      figure(cases, path, title), " 件中 ", figure(won, `${path}/${side}`, `${title}，${ours}`), " 件",
      h("progress", { value: won, max: cases, "aria-hidden": "true" }));
  };
  return h("section.separators", { "aria-label": "胜负与什么有关" },
    h("h2", "胜负与什么有关"),
    found.length > 0 && h("div.grid", table(["要素", `有：${ours}`, `无：${ours}`, "本案"], found.map((one) =>
      h("tr", h("td", one.label), record(one, "present", "有"), record(one, "absent", "无"),
        h("td", { true: "有", false: "无", null: "未提到" }[one.ours]))))),
    h("p.hint", found.length ? NOTES.separators : NOTES.no_separators));
}

export function forAndAgainst(found, asked) {
  const figure = figuresOf({ search: found.search_id });
  const other = (way, number) => [`${wayName(way, found.criminal)} `, figure(number, `favoured/${way}`, wayName(way, found.criminal)), " 件"];
  const uncounted = leftOut(found.left_out).map(({ words }) => words);
  return [
    h("p.tally",
      `比对了最接近的 ${count(found.compared)} 份文书，相近且有实体裁判的 `, figure(found.total, "total", "相近且有实体裁判的案件"), " 件，其中",
      other("divided", found.divided), "，", other("unread", found.unread), "。",
      uncounted.length > 0 && `未计入：${uncounted.join("，")}。`),
    h("p.hint.caveat", NOTES.caveat, NOTES.reading),
    separators(found, figure),
    h("div.sides", ["favourable", "adverse"].map((name) => column(found, name, figure, asked))),
    h("p.hint", found.criminal ? NOTES.criminal : NOTES.civil, NOTES.counting),
  ];
}
