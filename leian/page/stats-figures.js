// Who won, what was awarded and the sentences. Each figure opens its cases.

import { h, table } from "./dom.js";
import { statsAddress } from "./stats-address.js";
import { figuresOf } from "./stats-cases.js";
import { pictures } from "./stats-charts.js";
import { kindMeasure, leftOut, measureName, unitOf, valueOf, wayName } from "./stats-words.js";
import { CIRCUMSTANCES, CLAIM_KINDS, FATES, LEFT_OUT, LOSSES, NOTES, PENALTIES, WINNERS, causeName, count } from "./words.js";

// Under this many values, a median is told to be read with care.
const FEW = 10;
const KINDS_SHOWN = 8;
const CLAIM_MEASURES = ["awarded", "share_awarded", "monthly", "rate"];
const BREAKDOWNS = { by_year: "年份", by_province: "省份", by_court: "法院" };

const joined = (parts, mark = "，") => parts.filter(Boolean).flatMap((part, place) => (place ? [mark, part] : [part]));
const section = (title, ...contents) => h("section.figures", { "aria-label": title }, h("h2", title), contents);

/** 名称 3, where the number opens its cases; nothing for none. */
const tally = (figure, name, number, path, about = "") =>
  number > 0 && h("span.tallied", `${name} `, figure(number, path, about + name));

function spread(figure, measure, found, path, title) {
  if (!found.count) return null;
  const [lowest, q1, median, q3, highest] = ["lowest", "q1", "median", "q3", "highest"].map((name) => valueOf(measure, found[name]));
  return [
    found.count > 1 && "中位数 ", h("b", median),
    "（", figure(found.count, path, title, { label: `${count(found.count)} ${unitOf(measure)}`, measure }), "）",
    lowest !== highest && h("small", found.count < FEW ? `${lowest}至${highest}` : `中间一半 ${q1}至${q3}，全部 ${lowest}至${highest}`),
  ];
}

function counted(found, figure) {
  const reasons = leftOut(found.left_out).map(({ why, words }) =>
    (why === "awaiting" ? words : figure(found.left_out[why], `left_out/${why}`, LEFT_OUT[why], { label: words })));
  if (found.no_amount) reasons.push(`金额未识别、无法按金额筛选 ${count(found.no_amount)} 份`);
  return h("p.tally",
    `${found.search_id ? "相近且有实体裁判" : "符合条件"}的文书 ${count(found.matched)} 份，计入 `, figure(found.total, "total", "计入的案件"), " 件",
    found.undecided > 0 && ["，其中没有实体裁判的 ", figure(found.undecided, "undecided", "没有实体裁判的案件"), " 件"], "。",
    reasons.length > 0 && ["未计入：", joined(reasons), "。"]);
}

function results({ winners, unread, favoured, criminal }, figure) {
  const bars = (title, rows) => {
    const total = rows.reduce((sum, [, number]) => sum + number, 0);
    return total > 0 && h("figure", h("figcaption", title, h("small", `${count(total)} 件`)),
      h("div.bars", rows.filter(([, number]) => number).map(([name, number, path]) =>
        [h("span", name), h("progress", { value: number, max: total, "aria-hidden": "true" }), figure(number, path, name)])));
  };
  const shown = [
    bars("民事、行政案件的胜负", [...winners.map((one) => [WINNERS[one.value], one.count, `winners/${one.value}`]), ["胜负未识别", unread, "unread"]]),
    bars(criminal ? "刑事案件的结果" : "按主要请求", favoured.map((one) => [wayName(one.value, criminal), one.count, `favoured/${one.value}`])),
  ].filter(Boolean);
  return shown.length > 0 && section("结果", h("div.charts", shown));
}

function claimRow(one, figure, asked, drawn) {
  const [path, name] = [`claims/${one.kind}`, CLAIM_KINDS[one.kind]];
  const about = `${name}：`;
  const drawable = one.awarded.count || one.share_awarded.count;
  return h("tr", { "aria-current": one.kind === drawn && "true" },
    h("td", h("b", name), drawable > 0 && one.kind !== drawn && h("a.draw", { href: statsAddress({ ...asked, kind: one.kind }) }, "作图")),
    h("td", figure(one.count, `${path}/count`, name)),
    h("td.fates", Object.entries(FATES).map(([fate, label]) => tally(figure, label, one[fate], `${path}/${fate}`, about))),
    h("td",
      CLAIM_MEASURES.map((measure) => one[measure].count > 0 && h("p.spread-line",
        h("i", `${measureName(measure, one.kind)}　`), spread(figure, measure, one[measure], `${path}/${measure}`, kindMeasure(measure, one.kind)))),
      h("p.hint", joined([
        tally(figure, "按基准利率或市场报价利率计", one.benchmark, `${path}/benchmark`, about),
        tally(figure, "获支持而金额未识别", one.sum_unread, `${path}/sum_unread`, about),
      ]))));
}

function claims(found, figure, asked, counting) {
  const { kind } = found;
  const silent = found.total - (found.claims.find((one) => one.kind === kind)?.count ?? 0);
  const ordered = [...found.claims].sort((a, b) => (b.kind === kind) - (a.kind === kind));
  const rows = (some) => h("div.grid.claims",
    table(["诉请", "件数", "裁判", "金额和利率"], some.map((one) => claimRow(one, figure, asked, kind))));
  return ordered.length > 0 && section("诉请与判付",
    kind && silent > 0 && h("p.hint", `计入的案件中，有 ${count(silent)} 件没有“${CLAIM_KINDS[kind]}”这项诉请，或未能识别。`),
    pictures(found, ["awarded", "share_awarded", "rate"], counting),
    rows(ordered.slice(0, KINDS_SHOWN)),
    ordered.length > KINDS_SHOWN && h("details", h("summary", `其余 ${ordered.length - KINDS_SHOWN} 种诉请`), rows(ordered.slice(KINDS_SHOWN))),
    ordered.some((one) => one.kind in LOSSES) && h("p.hint", NOTES.losses));
}

function termsName({ charges, amount_from, amount_to, circumstances, without }) {
  const names = (some) => some.map((name) => CIRCUMSTANCES[name]).join("、");
  return [
    charges.join("、") || "全部罪名",
    amount_from != null && `金额不低于${valueOf("fine", amount_from)}`,
    amount_to != null && `金额不高于${valueOf("fine", amount_to)}`,
    circumstances.length > 0 && `认定${names(circumstances)}`,
    without.length > 0 && `未认定${names(without)}`,
  ].filter(Boolean).join("，");
}

function byCircumstance(rows, figure) {
  return rows.length > 1 && [
    h("div.grid.rows.circumstances", table(["情节", "人数", "缓刑", "刑期"], rows.map((one) => {
      const [path, name] = [`sentences/by_circumstance/${one.value}`, CIRCUMSTANCES[one.value] ?? "不论情节"];
      return h("tr", h("td", name),
        h("td", figure(one.count, `${path}/count`, name)),
        h("td", figure(one.suspended, `${path}/suspended`, `${name}：缓刑`)),
        h("td.spread-line", spread(figure, "months", one.months, `${path}/months`, `${name}：刑期`)));
    }))),
    h("p.hint", NOTES.circumstances),
  ];
}

function sentences(found, figure, counting) {
  const own = found.sentences;
  const part = (name, path) => tally(figure, name, own[path], `sentences/${path}`);
  const listed = (path, nameOf) => joined(own[path].map((one) => tally(figure, nameOf(one.value), one.count, `sentences/${path}/${one.value}`)));
  const apart = joined([part("数罪并罚", "combined"), part("本人涉案金额未识别", "amount_unread"), part("定罪量刑未识别的案件", "cases_unread")]);
  if (!(own.count || own.by_circumstance.length || apart.length)) return null;
  const rows = own.count ? {
    被告人: [figure(own.count, "sentences/count", "被告人"), " 人", own.unread > 0 && ["，其中", part("刑罚未识别", "unread")]],
    刑种: listed("penalties", (name) => PENALTIES[name]),
    刑期: spread(figure, "months", own.months, "sentences/months", "刑期"),
    缓刑: own.share_suspended != null && [figure(own.suspended, "sentences/suspended", "缓刑"), ` 人，占 ${valueOf("share_awarded", own.share_suspended)}`],
    罚金: (own.fine.count > 0 || own.fine_unread > 0) && [spread(figure, "fine", own.fine, "sentences/fine", "罚金"), " ", part("数额未识别", "fine_unread")],
    罪名: own.charges.length > 1 && listed("charges", causeName).slice(0, 2 * KINDS_SHOWN - 1),
  } : { 被告人: "没有同时符合这些条件的被告人。请放宽金额范围，或少选一项情节。" };
  return section("量刑",
    h("dl.card.sentences",
      Object.entries({ 条件: termsName(own.terms), ...rows, 未计入: apart.length > 0 && apart }).map(([name, said]) =>
        said && [h("dt", name), h("dd.spread-line", said)])),
    own.count > 0 && own.count < FEW && h("p.banner.warning", `只有 ${own.count} 名被告人，太少：请逐案阅读，不宜看中位数。`),
    h("p.hint", NOTES.sentences),
    pictures(found, ["months", "fine"], counting),
    byCircumstance(own.by_circumstance, figure));
}

function breakdown(found, path, figure) {
  const { groups, others, unread } = found[path];
  const has = (measure) => groups.some((one) => one[measure].count);
  const measures = Object.entries({ awarded: found.kind && kindMeasure("awarded", found.kind), months: "刑期" }).filter(([measure]) => has(measure));
  const hasWinners = groups.some((one) => one.winners.length);
  const row = (one) => h("tr",
    h("td", one.value),
    h("td", figure(one.count, `${path}/${one.value}/count`, one.value)),
    hasWinners && h("td.fates", one.winners.map((won) =>
      tally(figure, WINNERS[won.value], won.count, `${path}/${one.value}/winners/${won.value}`, `${one.value}：`))),
    measures.map(([measure, title]) =>
      h("td.spread-line", spread(figure, measure, one[measure], `${path}/${one.value}/${measure}`, `${one.value}：${title}`))));
  const name = BREAKDOWNS[path];
  return groups.length > 0 && h("details", { open: path === "by_year" },
    h("summary", `按${name}`),
    h("div.grid.rows", table([name, "件数", hasWinners && "胜负", ...measures.map(([, title]) => title)].filter(Boolean), groups.map(row))),
    h("p.hint", joined([tally(figure, `其他${name}`, others, `${path}/others`), tally(figure, `${name}未识别`, unread, `${path}/unread`)])));
}

/** `counting` is the request that gave them, and `asked` the address. */
export function figures(found, asked, counting) {
  const figure = figuresOf(counting);
  const parts = [() => claims(found, figure, asked, counting), () => sentences(found, figure, counting)];
  const groups = Object.keys(BREAKDOWNS).map((path) => breakdown(found, path, figure)).filter(Boolean);
  const [first, second] = (found.criminal ? parts.reverse() : parts).map((part) => part());
  return [
    counted(found, figure),
    h("p.hint.caveat", NOTES.caveat, NOTES.reading, "点数字可看案件和原文。"),
    found.criminal ? [first, results(found, figure)] : [results(found, figure), first],
    second,
    groups.length > 0 && section("分组", groups),
    h("p.hint", found.criminal ? NOTES.criminal : NOTES.civil, NOTES.counting),
  ];
}
