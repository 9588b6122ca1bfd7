// Outcomes, years and amounts among the hits. What is not known of a judgment is counted apart.

import { h } from "./dom.js";
import { OUTCOMES } from "./words.js";

const MOST_BARS = 5;
// Where amounts are cut into bands, in yuan. A band includes its upper edge.
const EDGES = [0, 1e3, 3e3, 1e4, 3e4, 1e5, 3e5, 1e6, 3e6, 1e7, 3e7, 1e8, Infinity];

const yuan = (sum) => (sum >= 1e8 ? `${sum / 1e8}亿` : sum >= 1e4 ? `${sum / 1e4}万` : `${sum}`);

export function charts(hits) {
  const drawn = [outcomes, years, amounts].map((chart) => chart(hits)).filter(([, bars]) => bars.length);
  return drawn.length > 0 && h("div.charts", drawn.map((chart) => figure(hits.length, ...chart)));
}

function figure(total, title, bars) {
  const unknown = total - bars.reduce((sum, bar) => sum + bar.count, 0);
  return h("figure",
    h("figcaption", title, unknown > 0 && h("small", `${unknown} 件不详`)),
    h("div.bars", bars.map(({ label, count, own }) => [
      h("span", label, own && h("span.tag.accent", "本案")),
      h("progress", { value: count, max: total, "aria-hidden": "true" }),
      h("b", count),
    ])));
}

function outcomes(hits) {
  const bars = Object.entries(OUTCOMES)
    .map(([outcome, label]) => ({ label, count: hits.filter((hit) => hit.outcome === outcome).length }));
  return ["裁判结果", bars.filter((bar) => bar.count).sort((a, b) => b.count - a.count)];
}

/** The bands from `first` to `last`, joined into at most MOST_BARS runs. */
function runs(first, last) {
  const step = Math.ceil((last - first + 1) / MOST_BARS);
  const found = [];
  for (let from = first; from <= last; from += step) found.push([from, Math.min(from + step - 1, last)]);
  return found;
}

function years(hits) {
  const known = hits.filter((hit) => hit.date).map((hit) => Number(hit.date.slice(0, 4)));
  return ["裁判年份", runs(Math.min(...known), Math.max(...known)).reverse().map(([from, to]) => ({
    label: from === to ? `${from}` : `${from}–${to}`,
    count: known.filter((year) => from <= year && year <= to).length,
  }))];
}

/** Of the elements that are sums of money, the one that most hits state. */
function amounts(hits) {
  const isSum = (stated) => typeof stated?.value === "number" && stated.display.endsWith("元");
  const sums = hits.flatMap((hit) => hit.elements).filter((element) => isSum(element.hit[0]));
  const named = [...new Set(sums.map((element) => element.name))]
    .map((name) => sums.filter((element) => element.name === name));
  const [commonest] = named.sort((a, b) => b[0].query.length - a[0].query.length || b.length - a.length);
  if (!commonest) return ["金额", []];
  const band = (stated) => EDGES.findLastIndex((edge) => !edge || edge < stated.value);
  const bands = commonest.map((element) => band(element.hit[0]));
  const own = commonest[0].query.map(band);
  return [`${commonest[0].label}（元）`, runs(Math.min(...bands, ...own), Math.max(...bands, ...own)).map(([from, to]) => {
    const within = (one) => from <= one && one <= to;
    const [low, high] = [EDGES[from], EDGES[to + 1]];
    return {
      label: high === Infinity ? `超过${yuan(low)}` : `${yuan(low)}–${yuan(high)}`,
      count: bands.filter(within).length,
      own: own.some(within),
    };
  })];
}
