// A screen of jobs: the list of them on the left, and one of them, followed as it runs, on the right.

import { allowing, get, patiently } from "./api.js";
import { $, button, empty, fill, h, pause, scrollToWork } from "./dom.js";
import { UNDER_WAY, jobView, titleOf } from "./job.js";
import { loadCauses } from "./scope.js";
import { STATES, count, moment } from "./words.js";

const POLL_MILLISECONDS = 1000;
const JOBS_A_PAGE = 20;

export function showBatch(id, signal) {
  const overview = () => empty("一张表，成批检索",
    "上传案情表，每一行各得一组类案；列出的问题会逐一向每件类案提出。",
    "任务在服务器上进行，关闭页面也不会中断。完成后可下载 Excel。");
  return follow("batch", ["batch"], id, signal, overview);
}

// For each screen, the ids before which its later pages of jobs begin.
const turned = {};

/** Draw the screen, and again whenever its jobs have moved on, until it is left. */
export async function follow(screen, kinds, rest, signal, overview) {
  const id = rest?.match(/^\d+/)?.[0];
  const place = $(`#${screen} .work`);
  // Another job's buttons must not stand under this address while it loads.
  if (place.dataset.job !== (id ?? "")) fill(place).dataset.job = id ?? "";
  const pages = (turned[screen] ??= []);
  const job = id && jobView(screen, id, () => draw());
  const list = part(`#${screen} .list`, signal, () => {
    const query = [...kinds.map((kind) => ["kind", kind]), ["limit", JOBS_A_PAGE + 1], ...pages.slice(-1).map((id) => ["before", id])];
    return get(`jobs?${new URLSearchParams(query)}`);
  }, (jobs) => [
    jobs.length > 0 && h("h2", pages.length ? "更早的任务" : "最近的任务"),
    jobs.slice(0, JOBS_A_PAGE).map((one) => link(screen, one, id)),
    h("p.hint.spread",
      pages.length > 0 && button("button.link", "较新的任务", () => list(pages.pop())),
      jobs.length > JOBS_A_PAGE && button("button.link", "更早的任务", () => list(pages.push(jobs.at(-2).job_id)))),
  ]);
  const work = id
    ? part(`#${screen} .work`, signal, () => job.load().catch(allowing("job_not_found")),
      (loaded) => (loaded ? job.draw(loaded) : empty("找不到这项任务", "它可能已被删除，或者是用别的密钥提交的。")))
    : part(`#${screen} .work`, signal, loadCauses, overview);
  const draw = () => Promise.all([list(), work()]);
  if (id) await patiently(loadCauses, signal);
  for (let first = true; !signal.aborted; first = false) {
    const [jobs, loaded] = await patiently(draw, signal);
    if (first && id && !signal.aborted) scrollToWork(place);
    const moving = [...jobs, loaded?.job].some((one) => UNDER_WAY.includes(one?.state));
    await pause(POLL_MILLISECONDS * (moving ? 1 : 5));
  }
}

/** A function that loads a part of the screen, and draws it if it has changed. */
function part(selector, signal, load, draw) {
  let drawn, turns = 0;
  return async () => {
    const turn = ++turns;
    const loaded = await load();
    const state = JSON.stringify(loaded);
    // A button that is replaced while it is held down loses its click.
    if (!signal.aborted && turn === turns && state !== drawn && !$(`${selector} :is(a, button:enabled):active`)) {
      drawn = state;
      fill($(selector), draw(loaded));
    }
    return loaded;
  };
}

function link(screen, job, current) {
  return h("a", { href: `#/${screen}/${job.job_id}`, "aria-current": String(job.job_id) === current && "true" },
    h("span.line", titleOf(job)),
    h("small.line", `${moment(job.created_at)} · ${STATES[job.state]} ${count(job.total - job.pending)}/${count(job.total)}`));
}
