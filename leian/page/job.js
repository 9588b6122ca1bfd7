// One job: how far it is, what can be done with it, and what became of each row.

import { download, get, post, remove } from "./api.js";
import { button, h, table } from "./dom.js";
import { recall, remember } from "./drafts.js";
import { deleteJudgment, judgmentLink } from "./judgment.js";
import { ROW_OUTCOMES, STATES, count, particulars } from "./words.js";

const ROWS_A_PAGE = 100;

export const UNDER_WAY = ["reading", "running", "waiting"];

export function titleOf(job) {
  const named = job.file ?? (job.first_file && `${job.first_file} 等`) ?? job.questions[0];
  return named ?? (job.kind === "reparse" ? "按新版本重新解析" : `任务 ${job.job_id}`);
}

/** The rows that are shown have one `outcome` or any, and follow the last number in `pages`. */
export function jobView(screen, id, redraw) {
  const [path, kept] = [`jobs/${id}`, `job/${id}`];
  let shown = recall(kept) ?? { outcome: null, pages: [] };
  const show = (changes) => {
    remember(kept, (shown = { ...shown, ...changes }));
    return redraw();
  };
  return {
    async load() {
      const { outcome, pages } = shown;
      const query = new URLSearchParams({ after: pages.at(-1) ?? 0, limit: ROWS_A_PAGE + 1, ...(outcome && { outcome }) });
      // In this order, a job that is done has no row that is not.
      const job = await get(path);
      if (job.kind === "reparse" && !outcome) query.set("remarks_only", true);
      return { job, outcome, pages, rows: await get(`${path}/rows?${query}`) };
    },
    draw: ({ job, outcome, pages, rows }) => [
      heading(screen, job, redraw),
      job.error && h("p.banner.warning", job.error),
      progress(job, outcome, (outcome) => show({ outcome, pages: [] })),
      rows.length > 0 && rowsTable(job, rows.slice(0, ROWS_A_PAGE)),
      h("div.actions.pages",
        pages.length > 0 && button("button", "上一页", () => show({ pages: pages.slice(0, -1) })),
        rows.length > ROWS_A_PAGE && button("button", "下一页", () => show({ pages: [...pages, rows.at(-2).number] }))),
    ],
  };
}

function heading(screen, job, redraw) {
  const path = `jobs/${job.job_id}`;
  const act = (label, action) => button("button", label, () => post(`${path}/${action}`).then(redraw));
  const save = (name, label, format) => button(name, label, () =>
    download(`${titleOf(job).replace(/\.\w+( 等)?$/, "")}-结果.${format}`, `${path}/export?format=${format}`));
  const forget = async () => {
    const lost = job.kind === "batch" ? "其中的案情、结果、问答和已保存的检索都会从服务器上删除" : "已入库的文书不受影响，未处理的行将被丢弃";
    if (!confirm(`删除此任务？${lost}，无法恢复。`)) return;
    await remove(path);
    location.hash = `#/${screen}`;
  };
  // The rest of an upload that was cut off is not on the server.
  const resumable = job.state !== "done" && job.failure?.code !== "job_partly_read";
  return h("header.heading",
    h("h1", titleOf(job)),
    h(`span.tag.state.${job.state}`, STATES[job.state]),
    h("div.actions",
      UNDER_WAY.includes(job.state) ? act("取消任务", "cancel") : resumable && act("继续任务", "resume"),
      job.kind !== "reparse" && button("button", "删除任务", forget),
      save("button", "下载 CSV", "csv"),
      job.pending ? save("button", "下载已完成部分", "xlsx") : save("button.primary", "下载 Excel", "xlsx")));
}

/** A count, when pressed, narrows the rows to those that it counts. */
function progress(job, chosen, choose) {
  const counts = { ...job.outcomes, pending: job.pending };
  const choice = (outcome, ...label) => {
    const pressed = button(`button.${outcome ?? "all"}`, label, () => choose(outcome));
    pressed.ariaPressed = outcome === chosen;
    return pressed;
  };
  return h("div.card",
    h("progress.job", { value: job.total - job.pending, max: job.total || 1, "aria-label": "进度" }),
    h("p.counts", choice(null, "共 ", h("b", count(job.total)), job.kind === "batch" ? " 行" : " 份"),
      Object.entries(ROW_OUTCOMES).map(([outcome, label]) =>
        (counts[outcome] > 0 || outcome === chosen) && choice(outcome, `${label} `, h("b", count(counts[outcome] ?? 0))))),
    job.questions.length > 0 && h("ol.questions", job.questions.map((question) => h("li", question))));
}

function rowsTable(job, rows) {
  const isBatch = job.kind === "batch";
  const headings = isBatch ? ["文件", "编号", "结果", "类案"] : ["文件", "结果", "文书", ""];
  return h("div.grid.rows", table(headings, rows.map((row) => h("tr",
    h("td.file", row.file, row.row != null && h("small", ` 第 ${row.row} 行`)), isBatch && h("td", row.id),
    h(`td.short.${row.outcome}`, row.outcome === "pending" && row.search_id ? "正在作答" : ROW_OUTCOMES[row.outcome]),
    h("td",
      row.search_id && h("a", { href: `#/search/${row.search_id}` }, "查看类案"),
      stored(row),
      row.message && h("div", row.message)),
    !isBatch && h("td.end", row.judgment && row.outcome !== "duplicate" &&
      button("button.link", "删除", () => deleteJudgment(row.judgment)))))));
}

function stored({ judgment, deleted, outcome }) {
  if (deleted) return h("span.hint", "文书已删除");
  return judgment && [
    outcome === "duplicate" && h("span.hint", "库中已有："), judgmentLink(judgment), h("p.hint", particulars(judgment)),
  ];
}
