// The statistics screen: what to count on the left; the figures, or the cases each way, on the right.

import { download, get, post } from "./api.js";
import { $, button, empty, fill, h, onSubmit, scrollToWork } from "./dom.js";
import { discard, keepDraft } from "./drafts.js";
import { check, countFilters, filterFields, readFilters, writeFilters } from "./filters.js";
import { loadCauses, splitCauses } from "./scope.js";
import { readAddress, statsAddress } from "./stats-address.js";
import { clearCharts, loadCharts } from "./stats-charts.js";
import { figures } from "./stats-figures.js";
import { forAndAgainst } from "./stats-sides.js";
import { sideName } from "./stats-words.js";
import { CIRCUMSTANCES, causeNames, count } from "./words.js";

const CASES_EACH_WAY = 5;
// With fewer close cases, the whole cause is offered.
const FEW = 20;
// A crime's sum is set among those from half of it to twice it.
const NEAR_SUM = 2;
const TICKED = { circumstances: "法院认定了", without: "法院没有认定" };

const form = $("#stats-form");
const work = $("#stats .work");
let shown = { asked: {}, rest: "" };

function write(asked) {
  const { query, causes, ours, every_suit } = form.elements;
  query.value = asked.query;
  causes.value = causeNames(asked.causes);
  ours.value = asked.ours ?? "";
  every_suit.checked = asked.every_suit;
  for (const name in TICKED) {
    for (const box of form.elements[name]) box.checked = asked[name].includes(box.value);
  }
  writeFilters(form, asked.filters);
}

function read() {
  const data = new FormData(form);
  const [query, causes] = [data.get("query").trim(), splitCauses(data.get("causes"))];
  const { asked } = shown;
  return {
    search: asked.search,
    query,
    causes,
    filters: readFilters(form),
    circumstances: data.getAll("circumstances"),
    without: data.getAll("without"),
    // Other words or another cause may be about another claim.
    kind: query === asked.query && `${causes}` === `${asked.causes}` ? asked.kind : undefined,
    ours: data.get("ours").trim() || undefined,
    every_suit: data.has("every_suit"),
  };
}

function views({ search, side }, criminal) {
  const link = (label, to) => h("a", { href: statsAddress({ search, side: to }), "aria-current": to === side && "true" }, label);
  return h("p.views",
    ["plaintiff", "defendant"].map((to) => link(`站在${sideName(to, criminal)}一方`, to)),
    link(criminal ? "量刑统计" : "判付统计"));
}

/** From a search's few close cases to all of its cause, with its sum and circumstances. */
function widening({ total, criminal, kind, ours, our_circumstances, sentences }, search) {
  const causes = criminal ? sentences.terms.charges : search.causes.slice(0, 1);
  const filters = criminal && ours ? { amount_from: ours / NEAR_SUM, amount_to: ours * NEAR_SUM } : {};
  const wider = { causes, filters, circumstances: our_circumstances, kind: kind ?? undefined, ours: ours ?? undefined };
  return causes.length > 0 && h(`p.banner${total < FEW ? ".warning" : ""}`,
    total < FEW && (total ? `相近的案件只有 ${count(total)} 件。` : "库中没有足够相近的案件。"),
    h("a", { href: statsAddress(wider) }, criminal ? "按本案的罪名、金额和情节，统计库中全部判决" : `统计库中全部${causeNames(causes)}`));
}

function heading(asked, criminal, counting) {
  const title = asked.search ? (asked.side ? "正反类案" : "相近案件的统计") : [causeNames(asked.causes), asked.query].filter(Boolean).join("：");
  return h("header.heading",
    h("h1", title || "全部文书"),
    asked.search && views(asked, criminal),
    h("div.actions", button("button", "导出 Excel", () => download("类案统计.xlsx", "stats/export", counting))));
}

async function screen(asked, signal) {
  const { side, k = CASES_EACH_WAY, ...counting } = asked;
  const path = `searches/${encodeURIComponent(asked.search)}`;
  const [found, search] = await Promise.all([
    side ? get(`${path}/sides?${new URLSearchParams({ side, k })}`) : post("stats", counting),
    asked.search && get(path),
    asked.search && get(`${path}/case`).then(({ text }) => signal.aborted || fill($("#ours blockquote"), text)),
    side || loadCharts(),
    loadCauses(),
  ]);
  signal.throwIfAborted();
  clearCharts();
  const top = heading(asked, found.criminal, counting);
  if (side) return [top, forAndAgainst(found, { search: asked.search, side })];
  if (found.criminal) $(".circumstances", form).open = true;
  const nothing = !found.matched && !found.no_amount;
  return [top, search && widening(found, search), nothing ? empty("没有可统计的案件", search ? "可以改为统计同案由的全部案件，或减少条件。" : "请减少词语或条件。") : figures(found, asked, counting)];
}

export async function showStats(rest, signal) {
  const asked = readAddress(rest);
  const stays = asked.search === shown.asked.search && asked.side === shown.asked.side && Boolean(asked.side);
  shown = { asked, rest: rest ?? "" };
  write(asked);
  keepDraft(form, `stats/${shown.rest}`);
  form.hidden = Boolean(asked.side);
  $("#ours").hidden = !asked.search;
  $("#ours a.back").href = `#/search/${encodeURIComponent(asked.search)}`;
  fill($("#ours blockquote"));
  if (!rest) {
    clearCharts();
    await loadCauses();
    return fill(work, empty("法院怎样判",
      "按案由、罪名或关键词，统计库中案件的胜负、判付金额和量刑。每个数字都可以点开，看它背后的案件和原文。",
      "要看与本案相近的正反两方案件，请先检索，再点“正反类案”。"));
  }
  work.classList.add("stale");
  let contents;
  try {
    contents = await screen(asked, signal);
  } finally {
    // Earlier figures must not stand beside conditions that were refused.
    if (!signal.aborted) {
      work.classList.remove("stale");
      fill(work, contents);
    }
  }
  if (!stays) scrollToWork(work);
}

$(".scope", form).append(filterFields());
// A range of sums is asked for too often to be folded away with the other filters.
$(".circumstances", form).before(form.elements.amount_from.closest(".pair"));
$(".circumstances", form).append(...Object.entries(TICKED).map(([name, legend]) =>
  h("fieldset", h("legend", legend), Object.entries(CIRCUMSTANCES).map(([value, label]) => check(label, { name, value })))));
form.addEventListener("input", () => countFilters(form));
onSubmit(form, () => {
  const address = statsAddress(read());
  discard(`stats/${shown.rest}`);
  if (location.hash === address) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = address;
});
