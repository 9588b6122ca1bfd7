// A search's results: what was searched, what can be done with it, and the hits.

import { download } from "./api.js";
import { articleLink } from "./article.js";
import { charts } from "./charts.js";
import { busy, button, fill, h } from "./dom.js";
import { recall } from "./drafts.js";
import { whyEmpty, without } from "./emptiness.js";
import { findAddress } from "./find-address.js";
import { drawHits } from "./hits.js";
import { readQuery } from "./query.js";
import { questionForm } from "./questions.js";
import { promptReport } from "./report.js";
import { statsButton } from "./stats-address.js";
import { promptSave } from "./watches.js";
import { STANDINGS, articleName, causeName, causeNames, count, editionName } from "./words.js";

/**
 * `search` runs what is in the form with some changes, and goes to the results. `signal` tells that
 * these results have made way for others.
 */
export function showResults(place, { found, like, asked, causes, search, signal }) {
  const kept = `search/${found.search_id}`;
  const ticked = new Set(recall(`${kept}/ticks`)?.filter((id) => found.hits.some((hit) => hit.id === id)));
  const view = { found, like, asked, search, signal, kept, ticked, grid: h("div.grid") };
  if (!found.hits.length) {
    const drop = (conditions) => search(without(readQuery(), conditions));
    return fill(place, heading(view, causes), remarks(view), whyEmpty(found.emptied_by, drop));
  }
  drawHits(view);
  fill(place,
    heading(view, causes),
    remarks(view),
    found.hits.every((hit) => hit.close === false) &&
      h("p.banner.warning", "没有高度相似的案件，以下只是库中最接近的。"),
    found.outdated && h("p.banner.warning.outdated",
      "检索之后，文书或解析程序、模型已更新。标“已过时”的结果保持原样，不计入统计。",
      button("button.link", "重新检索", () => search())),
    charts(found.hits.filter((hit) => !hit.outdated)),
    articles(found.articles),
    questionForm(view),
    view.grid);
}

/** The likely causes to choose from, and what the hits lack. */
function remarks({ found, search }) {
  const choice = (cause, note) => button("button.link", `${causeName(cause)}（${note}）`, () =>
    search({ causes: [cause], any_cause: false }));
  const offered = found.cause_candidates.filter(({ cause }) =>
    found.causes.includes(cause) && cause !== found.absent_cause);
  return h("div.remarks",
    found.looked_up && h("p.banner.looked-up", lookedUp(found)),
    found.causes.length > 1 && offered.length > 0 && h("p.causes",
      found.cause_doubtful ? "案由存疑，可只看：" : "可只看：",
      offered.map(({ cause, probability }) => choice(cause, `${Math.round(probability * 100)}%`))),
    found.elsewhere.length > 0 && h("p.causes", "其他案由下也有相近案件：",
      found.elsewhere.map((one) => choice(one.cause, `${one.count} 件`))),
    found.absent_cause && h("p.banner.warning",
      `案由很可能是“${found.absent_cause}”，但库中没有这一案由的文书。`),
    found.missing_facts.length > 0 && h("p.banner.warning",
      `以下案件都没有提到：${found.missing_facts.join("、")}。`));
}

function lookedUp({ looked_up: { kind, name, total }, hits: { length: shown }, query: { causes, filters } }) {
  const which = { number: `案号或编号为“${name}”`, article: `引用${name}`, keywords: name ? `符合“${name}”` : "符合条件" }[kind];
  const query = { number: `案号:"${name}"`, article: `法条:"${name}"`, keywords: name }[kind];
  const set = Object.entries(filters).filter(([, value]) => value !== null && value !== false && value.length !== 0);
  return h("span", `${which}的文书共 ${count(total)} 份${shown < total ? `，以下是最新的 ${shown} 份` : ""}。`,
    total > 1 && h("a", { href: findAddress({ query, causes, filters: Object.fromEntries(set) }) }, "查看全部并筛选"));
}

function articles(cited) {
  return cited.length > 0 && h("details.articles",
    h("summary", "常引法条", h("small", cited.slice(0, 3).map(articleName).join("、"))),
    cited.map((one) => h("div",
      h("b", articleLink(one)),
      h("span.tag", `${one.cited_by.length} 件引用`),
      h("span.hint", [one.edition && editionName(one), STANDINGS[one.standing]].filter(Boolean).join("，")),
      one.text && h("p", one.text))));
}

function heading(view, causes) {
  const { found } = view;
  const change = ({ target }) => busy(target, () =>
    view.search({ causes: target.value === "*" ? [] : [target.value], any_cause: target.value === "*" })
      .finally(() => { target.value = ""; }));
  return h("header.heading",
    h("h1", causeNames(found.cause_inferred ? found.causes.slice(0, 1) : found.causes) || "不限案由"),
    found.cause_inferred && h("span.tag.accent", "案由系推断"),
    found.cause_inferred && found.causes.length > 1 &&
      h("span.hint", { title: causeNames(found.causes.slice(1)) }, `兼查另 ${found.causes.length - 1} 个案由`),
    h("select.change", { "aria-label": "更改案由", onchange: change },
      h("option", { value: "", hidden: true }, "更改案由"),
      h("option", { value: "*" }, "不限案由"),
      causes.map(({ name, judgments }) => h("option", { value: name }, `${causeName(name)}（${count(judgments)}）`))),
    h("span.hint", `${found.hits.length} ${found.looked_up ? "份文书" : "件类案"}`),
    h("div.actions",
      found.hits.length > 0 && !found.looked_up && [
        statsButton("正反类案", { search: found.search_id, side: "plaintiff" }),
        statsButton("统计", { search: found.search_id }),
      ],
      button("button", "保存检索", () => promptSave(view)),
      found.hits.length > 0 && [
        button("button", "导出 Excel", () =>
          download(`类案检索-${found.search_id}.xlsx`, `searches/${found.search_id}/export`)),
        !found.query.keywords && button("button", "检索报告", () => promptReport(view)),
      ]));
}
