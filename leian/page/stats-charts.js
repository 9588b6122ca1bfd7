// Distributions, and the sum at stake against what came of it, drawn by Chart.js.

import { fail, h } from "./dom.js";
import { openJudgment } from "./judgment.js";
import { figuresOf, openFigure } from "./stats-cases.js";
import { bandName, kindMeasure, measureName, roundSum, unitOf, valueOf } from "./stats-words.js";
import { CLAIM_KINDS, count } from "./words.js";

const [THEIRS, SUSPENDED, REFUSED, OURS] = ["#5b7ba6", "#2f9e68", "#e0801f", "#9b2226"];

let drawn = [];

/** It is fetched when it is first needed, and sets a global. */
export const loadCharts = () => import("./vendor/chart.umd.min.js");

export function clearCharts() {
  for (const chart of drawn) chart.destroy();
  drawn = [];
}

/** `open` is given the bar or point that was clicked, as its data set's place and its own. */
function chart(caption, description, { options, ...config }, open) {
  const canvas = h("canvas", { role: "img", "aria-label": description });
  const figure = h("figure", h("figcaption", caption), h("div.canvas", canvas));
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  drawn.push(new Chart(canvas, {
    ...config,
    options: {
      ...options,
      animation: false,
      maintainAspectRatio: false,
      onHover: (_, under) => { canvas.style.cursor = under.length ? "pointer" : ""; },
      onClick: (_, [under]) => under && open(under.datasetIndex, under.index).catch(fail),
    },
  }));
  return figure;
}

function distribution({ measure, bins }, { kind, ours, criminal }, counting) {
  const title = ["awarded", "share_awarded"].includes(measure) ? kindMeasure(measure, kind) : measureName(measure);
  // Where our claim would fall, if it were granted in full.
  const isOurs = ({ low, high }) => measure === "awarded" && !criminal && ours > (low ?? 0) && ours <= (high ?? Infinity);
  const labels = bins.map((bin) => (isOurs(bin) ? "（本案）" : "") + bandName(measure, bin));
  const total = bins.reduce((sum, bin) => sum + bin.count, 0);
  return chart(
    [title, h("small", `${count(total)} ${unitOf(measure)}`)],
    `${title}：${bins.map((bin, place) => `${labels[place]} ${bin.count} ${unitOf(measure)}`).join("，")}`,
    {
      type: "bar",
      data: {
        labels,
        datasets: [{ data: bins.map((bin) => bin.count), backgroundColor: bins.map((bin) => (isOurs(bin) ? OURS : THEIRS)), maxBarThickness: 26 }],
      },
      options: {
        indexAxis: "y",
        interaction: { mode: "index", axis: "y", intersect: false },
        plugins: { legend: { display: false }, tooltip: { callbacks: { label: ({ raw }) => `${count(raw)} ${unitOf(measure)}` } } },
        scales: {
          x: { ticks: { precision: 0 } },
          y: { grid: { display: false }, ticks: { autoSkip: false, color: ({ index }) => (bins[index] && isOurs(bins[index]) ? OURS : "#454b54") } },
        },
      },
    },
    async (_, place) => bins[place].count &&
      openFigure(counting, `distributions/${measure}/${place}`, `${title}：${bandName(measure, bins[place])}`, measure));
}

/** From one power of ten to another, around the sums. */
function sumsAxis(text, sums) {
  const powers = sums.filter(Boolean).map(Math.log10);
  const [low, high] = powers.length ? [Math.ceil(Math.min(...powers)) - 1, Math.floor(Math.max(...powers)) + 1] : [0, 1];
  return {
    type: "logarithmic",
    min: 10 ** low,
    max: 10 ** high,
    title: { display: true, text },
    afterBuildTicks: (axis) => { axis.ticks = Array.from({ length: high - low + 1 }, (_, step) => ({ value: 10 ** (low + step) })); },
    ticks: { callback: roundSum },
  };
}

function scatter({ measure, points, count: total }, { kind, ours }, counting) {
  const isTerm = measure === "months";
  const [across, up] = isTerm ? ["涉案金额", "刑期"] : [`${CLAIM_KINDS[kind]}请求金额`, measureName(measure, kind)];
  const heights = points.map(({ y }) => y);
  const y = isTerm
    ? { min: 0, max: 6 * Math.floor(Math.max(...heights) / 6 + 1), title: { display: true, text: "刑期（月）" }, ticks: { precision: 0 } }
    : sumsAxis(`${up}（元）`, heights);
  const groups = isTerm
    ? [["实刑", THEIRS, (one) => !one.suspended], ["缓刑", SUSPENDED, (one) => one.suspended]]
    : [["获支持", THEIRS, (one) => one.y], ["驳回（画在底边）", REFUSED, (one) => !one.y]];
  const datasets = groups.map(([label, colour, within]) => ({
    label, backgroundColor: `${colour}cc`, pointRadius: 4.5, pointHoverRadius: 7, clip: false,
    data: points.filter(within).map((one) => ({ x: one.x, y: one.y || y.min, one })),
  })).filter(({ data }) => data.length);
  if (ours) {
    datasets.push({
      label: `本案 ${valueOf("awarded", ours)}`, data: [y.min, y.max].map((end) => ({ x: ours, y: end })),
      showLine: true, borderColor: OURS, borderDash: [5, 4], borderWidth: 2, pointStyle: "line", pointRadius: 0, pointHitRadius: 0, pointHoverRadius: 0,
    });
  }
  const title = `${across}与${up}`;
  const sample = points.length < total ? `，等距抽取 ${count(points.length)} 个点` : "";
  const label = ({ raw: { one } }) => `${across} ${valueOf("awarded", one.x)}，${up} ${valueOf(measure, one.y)}`;
  return chart(
    [title, h("small", figuresOf(counting)(total, `scatters/${measure}`, title, { label: `${count(total)} ${unitOf(measure)}` }), sample)],
    `${title}${ours ? `，本案 ${valueOf("awarded", ours)}` : ""}`,
    {
      type: "scatter",
      data: { datasets },
      options: {
        interaction: { mode: "nearest", intersect: true },
        plugins: {
          legend: { position: "bottom", labels: { usePointStyle: true, boxHeight: 7 } },
          tooltip: { filter: ({ raw }) => raw.one, callbacks: { label } },
        },
        scales: { x: sumsAxis(`${across}（元）`, [ours, ...points.map(({ x }) => x)]), y },
      },
    },
    async (set, place) => {
      const { one } = datasets[set].data[place];
      if (one) await openJudgment(one.id, [], `${isTerm ? "conviction" : one.y ? "award" : "claim"}-${one.place}`);
    });
}

/** Of the sentences or of the claims, as `measures` say. */
export function pictures(found, measures, counting) {
  const wanted = ({ measure }) => measures.includes(measure);
  const figures = [
    ...found.scatters.filter(wanted).map((one) => scatter(one, found, counting)),
    ...found.distributions.filter(wanted).map((one) => distribution(one, found, counting)),
  ];
  return figures.length > 0 && h("div.pictures", figures);
}
