// How statistics read in Chinese.

import { CIVIL_WAYS, CLAIM_KINDS, CRIMINAL_WAYS, LEFT_OUT, LOSSES, MEASURES, count } from "./words.js";

const SIDES = { plaintiff: ["原告", "控方"], defendant: ["被告", "辩方"] };

export const sideName = (side, criminal) => SIDES[side][Number(criminal)];
export const opponent = (side) => (side === "plaintiff" ? "defendant" : "plaintiff");
export const wayName = (way, criminal) => (criminal ? CRIMINAL_WAYS : CIVIL_WAYS)[way];
export const unitOf = (measure) => (["months", "fine"].includes(measure) ? "人" : "件");

/** A head of loss is allowed (认定), and only a share of it may have to be paid. */
export const measureName = (measure, kind) => (kind in LOSSES ? MEASURES[measure].replace("判付", "认定") : MEASURES[measure]);
export const kindMeasure = (measure, kind) => (CLAIM_KINDS[kind] ?? "") + measureName(measure, kind);

export function valueOf(measure, value) {
  const rounded = (number, digits) => number.toLocaleString("zh-CN", { maximumFractionDigits: digits });
  if (measure === "share_awarded") return `${rounded(value * 100, 1)}%`;
  return rounded(value, 2) + ({ rate: "%", months: "个月" }[measure] ?? "元");
}

export const roundSum = (sum) => (sum >= 1e8 ? `${sum / 1e8}亿` : sum >= 1e4 ? `${sum / 1e4}万` : `${sum}`);

function edge(measure, value) {
  if (measure === "months" && value >= 12) return `${value / 12}年`;
  if (measure === "share_awarded") return `${Math.round(value * 100)}%`;
  return ["awarded", "fine"].includes(measure) ? `${roundSum(value)}元` : valueOf(measure, value);
}

export function bandName(measure, { low, high }) {
  if (measure === "share_awarded" && (low == null || high == null)) return high == null ? "全部支持" : "驳回";
  if (low == null) return `${edge(measure, high)}以下`;
  return high == null ? `超过${edge(measure, low)}` : `${edge(measure, low)}至${edge(measure, high)}`;
}

export const leftOut = (counts) =>
  Object.entries(counts).filter(([, number]) => number).map(([why, number]) => ({ why, words: `${LEFT_OUT[why]} ${count(number)} 份` }));
