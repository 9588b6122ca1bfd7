// How the API's fixed values read in Chinese.

export const {
  ANSWERS, AUTHORITIES, CASE_TYPES, CHECKED, CHECKS, DOCUMENT_TYPES, INSTANCES, OUTCOMES, ROW_OUTCOMES, SECTIONS, STANDINGS, STATUSES, VERDICTS, VOICES,
  CIRCUMSTANCES, CONDITIONS, CLAIM_KINDS, DISPOSITIONS, ELEMENTS, PERIODS, WINNERS,
  CIVIL_WAYS, CRIMINAL_WAYS, FATES, LEFT_OUT, LOSSES, MEASURES, NOTES, PENALTIES,
} = await (await fetch("page/labels.json")).json();

export const COURT_LEVELS = { supreme: "最高", high: "高级", intermediate: "中级", basic: "基层" };
export const STATES = {
  reading: "正在读取", running: "进行中", waiting: "等待服务恢复", stopped: "已中止", cancelled: "已取消", done: "已完成",
};

/** Figures are compared by ratio and lists by overlap, so agreeing is not always being equal. */
export function nuance({ verdict, query, hit }) {
  if (verdict === "unstated") return null;
  const [ours, theirs] = [query, hit].map((side) => new Set(side.map((one) => one.value)));
  const shared = [...ours].filter((value) => theirs.has(value)).length;
  if (shared === ours.size && shared === theirs.size) return null;
  if (typeof hit[0].value === "number") return verdict === "agree" ? "相近" : null;
  return shared ? "部分相同" : null;
}

export function articleName({ law, article, parts = [] }) {
  const [number, inserted] = article.split("-");
  const named = parts.map((part) => part.replace(/^\d+/, "第$&款").replace(/\.(\d+)/, "第$1项"));
  return `《${law}》第${number}条${inserted ? `之${"一二三四五六七八九"[inserted - 1]}` : ""}${named.join("、")}`;
}

export const editionName = ({ edition, adopted_only }) => `${edition} ${adopted_only ? "通过" : "施行"}`;

export const causeName = (cause) => (cause === "unknown" ? "案由不明" : cause);
export const causeOf = (name) => (name === causeName("unknown") ? "unknown" : name);
export const causeNames = (causes) => causes.map(causeName).join("；");
export const opening = (text) => Array.from(text.trim().slice(0, 200).replace(/\s+/g, " ")).slice(0, 30).join("");
export const nameOf = ({ name, title, case_number, snippet, text }) =>
  name || title || case_number || opening(snippet ?? text ?? "") || "无标题的文书";
export const values = (stated) => [...new Set(stated.map((one) => one.display))].join("、");
export const answerText = (answer) =>
  answer.unsure ? "不确定" : ANSWERS[answer.kind] ?? answer.spans.map((span) => span.text).join("；");
export const source = ({ voice, section, lower_court }) =>
  (VOICES[voice] ?? SECTIONS[section] ?? "") + (lower_court ? "（原审）" : "");
export const count = (number) => number.toLocaleString("zh-CN");
export const percent = (share) => `${Math.round(share * 100)}%`;
export const particulars = ({ name, court, case_number, date }) => [court, case_number !== name && case_number, date].filter(Boolean).join("　");
export const moment = (iso) => new Date(iso).toLocaleString("zh-CN", { dateStyle: "medium", timeStyle: "short" });
