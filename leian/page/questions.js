// Questions put to every hit: a column for each, under its totals.

import { allowing, get, patiently, post, remove } from "./api.js";
import { $, Problem, button, fail, h, onSubmit, pause } from "./dom.js";
import { changed, keepDraft, recall, remember } from "./drafts.js";
import { openReader, outdatedTag } from "./reader.js";
import { ANSWERS, answerText, count, percent, source } from "./words.js";

const POLL_MILLISECONDS = 1000;
// The spaces in 2 件 and 是 4, at which a narrow column must not break.
const WITHIN_A_COUNT = /(?<=\d) (?=[件个])| (?=\d+(?:，|$))/g;

let turns = 0;

const pathOf = ({ found }) => `searches/${found.search_id}/questions`;

/** It also draws the columns, and takes up the questions that were under way at a reload. */
export function questionForm(view) {
  const input = h("input", {
    name: "question", required: true, maxlength: 200, autocomplete: "off", "aria-label": "问题",
    placeholder: "向全部类案提问，如：被告向原告借款多少元？是否有保证人？",
  });
  const form = keepDraft(h("form.ask", input, h("button.primary", "提问")), `${view.kept}/question`);
  const type = (value) => {
    input.value = value;
    changed(form);
  };
  const start = (question) => ask(view, question).catch((error) => {
    if (view.signal.aborted) return;
    if (!input.value) type(question);
    fail(error);
  });
  // Each question that is under way, with the id of its job if it has one.
  view.waiting = new Map(recall(`${view.kept}/waiting`));
  drawAnswers(view);
  for (const question of view.waiting.keys()) start(question);
  return onSubmit(form, () => {
    const question = input.value.trim().replace(/\s+/g, " ");
    type("");
    if (view.waiting.has(question)) return;
    setWaiting(view, question, null);
    view.grid.scrollLeft = view.grid.scrollWidth;
    start(question);
  });
}

/** With no `job`, not even null, the question is no longer under way. */
function setWaiting(view, question, job) {
  if (job === undefined) view.waiting.delete(question);
  else view.waiting.set(question, job);
  remember(`${view.kept}/waiting`, [...view.waiting]);
  drawAnswers(view);
}

/** Until the server has answered for every hit. Asking again repeats none of its work. */
async function answered(view, question) {
  const { signal, waiting } = view;
  let id = waiting.get(question);
  if (!id) {
    id = (await patiently(() => waiting.has(question) && post(pathOf(view), { question }), signal)).job_id;
    // It was removed while the request waited its turn, so the server had nothing to remove then.
    if (!waiting.has(question)) await removeStored(view, question);
    else if (id && !signal.aborted) setWaiting(view, question, id);
  }
  while (id && waiting.has(question)) {
    const job = await patiently(() => get(`jobs/${id}`), signal);
    if (job.state === "done") break;
    if (["stopped", "cancelled"].includes(job.state)) throw new Problem(job.error ?? "提问已取消。");
    await pause(POLL_MILLISECONDS);
  }
  return true;
}

/** The column fills as the answers are stored. */
async function ask(view, question) {
  const answering = answered(view, question);
  try {
    for (let over = false; !over; ) {
      over = await Promise.race([answering, pause(POLL_MILLISECONDS)]);
      await loadAnswers(view);
    }
  } catch (error) {
    if (view.waiting.has(question)) throw error; // or else it was removed, and its work with it
  } finally {
    if (!view.signal.aborted) setWaiting(view, question);
  }
}

async function loadAnswers(view) {
  const turn = ++turns;
  const asked = await patiently(() => get(pathOf(view)), view.signal);
  // A reply that a later one has overtaken may still hold a removed question.
  if (turn < view.answersTurn) return;
  Object.assign(view, { asked, answersTurn: turn });
  drawAnswers(view);
}

const removeStored = (view, question) =>
  remove(`${pathOf(view)}?${new URLSearchParams({ question })}`).catch(allowing("question_not_asked"));

async function removeQuestion(view, question) {
  if (!confirm(`删除问题“${question}”及其答案？`)) return;
  setWaiting(view, question);
  await removeStored(view, question);
  await loadAnswers(view);
}

function drawAnswers(view) {
  const { asked, waiting, found: { hits } } = view;
  const state = JSON.stringify([asked, [...waiting.keys()]]);
  if (state === view.answersDrawn) return;
  view.answersDrawn = state;
  const [header, ...rows] = $("table", view.grid).rows;
  const { scrollLeft } = view.grid;
  for (const cell of view.grid.querySelectorAll(".answer")) cell.remove();
  for (const question of new Set([...asked.map((one) => one.question), ...waiting.keys()])) {
    const { answers = [], summary } = asked.find((one) => one.question === question) ?? {};
    const byId = new Map(answers.map((answer) => [answer.id, answer]));
    const drop = button("button.link.remove", "×", () => removeQuestion(view, question));
    drop.ariaLabel = drop.title = `删除“${question}”`;
    header.append(h("th.answer", drop, question,
      summary && totals(summary, hits.filter((hit) => !byId.has(hit.id)).length).map((line) => h("small", line))));
    hits.forEach((hit, place) => rows[place].append(h("td.answer", byId.has(hit.id)
      ? answerButton(byId.get(hit.id), question, () => openReader(view, place, question))
      : h("span.hint", waiting.has(question) ? "正在阅读…" : "尚未作答"))));
  }
  view.grid.scrollLeft = scrollLeft;
}

/** 不确定 comes with the passage that is nearest, and is never to be taken for 未载明. */
function answerButton(answer, question, onclick) {
  const [nearest] = answer.unsure ? answer.evidence : [];
  const [sum, another] = answer.parsed;
  const inWords = sum?.kind === "amount" && sum.exact && !another && !/\d/.test(answerText(answer));
  const remarks = [inWords && `即 ${count(sum.value)}元`, source(answer), !answer.unsure && `把握 ${percent(answer.confidence)}`];
  return h(`button.${answer.unsure ? "unsure" : answer.kind}`, { type: "button", title: `${question}\n点击查看原文`, onclick },
    h("span", outdatedTag(answer), answerText(answer)),
    nearest && [h("small", "最接近的原文："), h("q", nearest.text)],
    h("small", remarks.filter(Boolean).join(" · ")));
}

function totals({ total, spread, outdated, unsure, superseded, ...counts }, unanswered) {
  const kinds = Object.entries({ span: "有答案", ...ANSWERS }).filter(([kind]) => counts[kind]);
  const leftOut = Object.entries({ 不确定: unsure, 已过时: outdated, 已被改判或属同案: superseded, 尚未作答: unanswered }).filter(([, number]) => number);
  const shown = (value) => ({ amount: `${count(value)}元`, rate: `年利率${count(value)}%` })[spread.kind] ?? value;
  return [
    total && `共 ${total} 件：${kinds.map(([kind, label]) => `${label} ${counts[kind]}`).join("，")}`,
    leftOut.length && `${total ? "另有 " : ""}${leftOut.map(([why, number]) => `${number} 件${why}`).join("、")}，未计入`,
    spread && `${spread.count} 个数值的中位数 ${shown(spread.median)}，范围 ${shown(spread.lowest)} 至 ${shown(spread.highest)}`,
    outdated && "再问一次即可更新",
  ].filter(Boolean).map((line) => line.replace(WITHIN_A_COUNT, "\u00a0"));
}
