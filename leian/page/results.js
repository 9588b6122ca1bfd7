// A search's hits: a row for each, and a column for each question.

import { articleLink } from "./article.js";
import { download, get, post } from "./api.js";
import { charts } from "./charts.js";
import { $, busy, button, empty, fill, h, onSubmit, pause, say } from "./dom.js";
import { heldInBrief } from "./holdings.js";
import { caption, hitValues, openReader, outdatedTag, warnings } from "./reader.js";
import { promptReport } from "./report.js";
import {
  ANSWERS, STANDINGS, VERDICTS, answerText, articleName, causeName, causeNames, count, editionName, nameOf, percent, source, values,
} from "./words.js";

const ELEMENTS_SHOWN = 5;
const POLL_MILLISECONDS = 1000;

/** `search` runs another query, and goes to its results. */
export function showResults(place, found, asked, causes, search) {
  const view = { found, asked, search, ticked: new Set(), waiting: new Set(), grid: h("div.grid") };
  if (!found.hits.length) {
    return fill(place, heading(view, causes), remarks(view), empty("没有符合条件的文书", "请放宽筛选条件，或更改案由。"));
  }
  drawGrid(view);
  fill(place,
    heading(view, causes),
    remarks(view),
    found.hits.every((hit) => hit.close === false) &&
      h("p.banner.warning", "没有高度相似的案件，以下只是库中最接近的。"),
    found.outdated && h("p.banner.warning.outdated",
      "检索之后，文书或解析程序、模型已更新。标“已过时”的结果保持原样，不计入统计。",
      button("button.link", "重新检索", () => search(found.query))),
    charts(found.hits.filter((hit) => !hit.outdated)),
    articles(found.articles),
    questionForm(view),
    view.grid);
}

/** The likely causes to choose from, and what the hits lack. */
function remarks({ found, search }) {
  const choice = (cause, note) => button("button.link", `${causeName(cause)}（${note}）`, () =>
    search({ ...found.query, causes: [cause], any_cause: false }));
  const offered = found.cause_candidates.filter(({ cause }) =>
    found.causes.includes(cause) && cause !== found.absent_cause);
  return h("div.remarks",
    found.looked_up && h("p.banner.looked-up", lookedUp(found.looked_up, found.hits.length)),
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

function lookedUp({ kind, name, total }, shown) {
  const which = kind === "number" ? `案号或编号为“${name}”` : `引用${name}`;
  return `${which}的文书共 ${count(total)} 份${shown < total ? `，以下是最新的 ${shown} 份` : ""}。`;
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
    view.search({ ...found.query, causes: target.value === "*" ? [] : [target.value], any_cause: target.value === "*" })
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
      button("button", "保存检索", () => promptSave(found)),
      found.hits.length > 0 && [
        button("button", "导出 Excel", () =>
          download(`类案检索-${found.search_id}.xlsx`, `searches/${found.search_id}/export`)),
        button("button", "检索报告", () => promptReport(view)),
      ]));
}

function promptSave(found) {
  const dialog = $("#save");
  onSubmit($("form", dialog), async ({ name }) => {
    await post("watches", { search_id: found.search_id, name: name.value });
    dialog.close();
    say("已保存。每夜的变化见“已保存的检索”。");
  }).reset();
  dialog.showModal();
}

function questionForm(view) {
  const form = h("form.ask",
    h("input", {
      name: "question", required: true, maxlength: 200, autocomplete: "off", "aria-label": "问题",
      placeholder: "向全部类案提问，如：被告向原告借款多少元？是否有保证人？",
    }),
    h("button.primary", "提问"));
  return onSubmit(form, async ({ question }) => {
    const typed = question.value;
    await ask(view, typed.trim().replace(/\s+/g, " "));
    if (question.value === typed) question.value = "";
  });
}

/** The column appears at once, and fills as the answers are stored. */
async function ask(view, question) {
  const path = `searches/${view.found.search_id}/questions`;
  view.waiting.add(question);
  drawGrid(view);
  view.grid.scrollLeft = view.grid.scrollWidth;
  const answering = post(path, { question }).then(async (job) => {
    while (job.job_id && job.state !== "done") {
      if (["stopped", "cancelled"].includes(job.state)) throw new Error(job.error ?? "提问已取消。");
      await pause(POLL_MILLISECONDS);
      job = await get(`jobs/${job.job_id}`);
    }
    return true;
  });
  try {
    for (let over = false; !over && view.grid.isConnected; drawAnswers(view)) {
      over = await Promise.race([answering, pause(POLL_MILLISECONDS)]);
      view.asked = await get(path);
    }
  } finally {
    view.waiting.delete(question);
    drawAnswers(view);
  }
}

function drawGrid(view) {
  const { found: { hits }, ticked } = view;
  const tick = (label, some) => h("input", {
    type: "checkbox", "aria-label": label,
    onchange: ({ target }) => {
      for (const hit of some) ticked[target.checked ? "add" : "delete"](hit.id);
      showTicks();
    },
  });
  const all = tick("全选", hits);
  const boxes = hits.map((hit) => tick(`选入报告：第 ${hit.rank} 件`, [hit]));
  const showTicks = () => {
    boxes.forEach((box, place) => { box.checked = ticked.has(hits[place].id); });
    all.checked = ticked.size === hits.length;
    all.indeterminate = !all.checked && ticked.size > 0;
  };
  showTicks();
  fill(view.grid, h("table.hits",
    h("thead", h("tr", h("th.rank", all), h("th.case", "类案"), h("th.elements", "与本案的要素异同"))),
    h("tbody", hits.map((hit, place) => h("tr",
      h("td.rank", h("label", boxes[place], h("b", hit.rank))),
      caseCell(view, hit, place),
      elementsCell(hit))))));
  drawAnswers(view);
}

function caseCell(view, hit, place) {
  return h("td.case",
    h("button.title", { type: "button", onclick: () => openReader(view, place) }, nameOf(hit)),
    caption(hit, view.found),
    h("p.snippet", hit.snippet),
    hit.holding && h("p.snippet.holding", h("b", "说理："), hit.holding.text),
    hit.citable === false && h("span.tag", "缺案号或裁判结果，不能引用"),
    heldInBrief(hit, (key) => openReader(view, place, null, key)),
    warnings(hit));
}

function elementsCell(hit) {
  const group = (verdict) => {
    const some = hit.elements.filter((element) => element.verdict === verdict);
    return some.length > 0 && h(`div.chips.${verdict}`,
      h("b", VERDICTS[verdict]),
      h("div",
        some.slice(0, ELEMENTS_SHOWN).map((element) =>
          h("span.chip", { title: `本案：${values(element.query)}` }, h("i", element.label), hitValues(element))),
        some.length > ELEMENTS_SHOWN && h("small", `等 ${some.length} 项`)));
  };
  const groups = [group("agree"), group("differ")];
  return h("td.elements", groups.some(Boolean) ? groups : h("span.hint", "没有两案均载明的要素"));
}

function drawAnswers(view) {
  const [header, ...rows] = $("table", view.grid).rows;
  for (const cell of view.grid.querySelectorAll(".answer")) cell.remove();
  for (const question of new Set([...view.asked.map((one) => one.question), ...view.waiting])) {
    const { answers = [], summary } = view.asked.find((one) => one.question === question) ?? {};
    const byId = new Map(answers.map((answer) => [answer.id, answer]));
    header.append(h("th.answer", question, summary && tally(summary).map((line) => h("small", line))));
    view.found.hits.forEach((hit, place) => {
      const answer = byId.get(hit.id);
      rows[place].append(h("td.answer", answer
        ? h(`button.${answer.kind}`, { type: "button", title: "查看原文", onclick: () => openReader(view, place, question) },
          h("span", outdatedTag(answer), answerText(answer)),
          h("small", [source(answer), answer.unsure ? answer.evidence.length > 0 && "点击查看最接近的原文" : `把握 ${percent(answer.confidence)}`].filter(Boolean).join(" · ")))
        : h("span.hint", view.waiting.has(question) ? "正在阅读…" : "尚未作答")));
    });
  }
}

function tally({ total, spread, outdated, unsure, ...counts }) {
  const kinds = Object.entries({ span: "有答案", ...ANSWERS }).filter(([kind]) => counts[kind]);
  const lines = [
    total && `共 ${total} 件：${kinds.map(([kind, label]) => `${label} ${counts[kind]}`).join(" · ")}`,
    unsure && `${unsure} 件不确定，未计入`,
    outdated && `${outdated} 件已过时，未计入：请重新提问`,
  ].filter(Boolean);
  if (!spread) return lines;
  const shown = (value) => ({ amount: `${count(value)}元`, rate: `年${value}%` })[spread.kind] ?? value;
  return [...lines, `${spread.count} 个数值的中位数 ${shown(spread.median)}，${shown(spread.lowest)} 至 ${shown(spread.highest)}`];
}
