// How the API's fixed values and commonest messages read in Chinese.

export const {
  ANSWERS, AUTHORITIES, CASE_TYPES, DOCUMENT_TYPES, INSTANCES, OUTCOMES, ROW_OUTCOMES, SECTIONS, STANDINGS, VERDICTS, VOICES,
} = await (await fetch("page/labels.json")).json();

export const COURT_LEVELS = { supreme: "最高", high: "高级", intermediate: "中级", basic: "基层" };
export const STATES = {
  reading: "正在读取", running: "进行中", waiting: "等待服务恢复", stopped: "已中止", cancelled: "已取消", done: "已完成",
};

// Any other message is shown as the server words it.
const MESSAGES = [
  [/^there are no judgments in .*/, "文书库还是空的：请先在“文书库”上传裁判文书。"],
  [/^the query is empty.*/, "案情是空的：请写明案件事实。"],
  [/^no judgment shares any wording.*/, "库中没有文字相近的文书，无法推断案由：请补充案情，或填写案由。"],
  [/^no judgment has the cause (.*): (?:try|the commonest are) (.*);.*/, "库中没有“$1”的文书。可改用：$2；或勾选“不限案由”。"],
  [/^text: String should have at most (\d+).*/, "案情超过 $1 字：请只保留事实部分。"],
  [/^the question is empty.*/, "问题是空的。"],
  [/^the question has (\d+) characters: shorten it to (\d+)/, "问题有 $1 字：请缩短到 $2 字以内。"],
  [/^unknown province '(.*)'.*/, "无法识别省份“$1”：请写作浙江、北京市或内蒙古。"],
  [/^the dates run backwards.*/, "起始日期晚于截止日期：请对调。"],
  [/^the request is over (\d+) MB.*/, "文件超过 $1 MB：请拆分后再上传。"],
  [/^the (server is|models were) busy.*/, "服务器正忙，请稍后再试。"],
  [/^this key may only read.*/, "当前密钥只能检索和查看；此操作需要写入密钥。"],
  [/^(an API key is needed|the API key is wrong).*/, "需要有效的访问密钥：请刷新页面后输入。"],
  [/^there is no (?:search|job) (\d+)/, "找不到第 $1 号记录。"],
  [/^the judgment (.*) was deleted/, "文书 $1 已被删除。"],
  [/^no text; fill it in.*/, "此行没有正文：请补写，或删去此行。"],
  [/^the court withheld the \w+ \((.*)\).*/, "法院未公开正文（$1）。"],
  [/the file is empty.*/, "文件是空的：请重新保存。"],
  [/an image; run OCR.*/, "这是图片：请先识别成文字（OCR）。"],
  [/a binary Word file.*/, "这是旧版 Word 文件（.doc）：请另存为 .docx。"],
  [/^(.*) holds several documents.*/, "$1 含有多份文书：请改用“批量检索”。"],
];

export function explain(message) {
  const known = MESSAGES.find(([pattern]) => pattern.test(message));
  return known ? message.replace(...known) : message;
}

/** Figures are compared by band and lists by overlap, so agreeing is not always being equal. */
export function nuance({ verdict, query, hit }) {
  if (verdict === "unstated") return null;
  const [ours, theirs] = [query, hit].map((side) => new Set(side.map((one) => one.value)));
  const shared = [...ours].filter((value) => theirs.has(value)).length;
  if (shared === ours.size && shared === theirs.size) return null;
  if (typeof hit[0].value === "number") return verdict === "agree" ? "同档" : null;
  return shared ? "部分相同" : null;
}

export function articleName({ law, article }) {
  const [number, inserted] = article.split("-");
  return `《${law}》第${number}条${inserted ? `之${"一二三四五六七八九"[inserted - 1]}` : ""}`;
}

export const causeName = (cause) => (cause === "unknown" ? "案由不明" : cause);
export const causeNames = (causes) => causes.map(causeName).join("；");
export const nameOf = (judgment) => judgment.title ?? judgment.case_number ?? judgment.id;
export const values = (stated) => [...new Set(stated.map((one) => one.display))].join("、");
export const answerText = (answer) => ANSWERS[answer.kind] ?? answer.spans.map((span) => span.text).join("；");
export const source = ({ voice, section, lower_court }) =>
  (VOICES[voice] ?? SECTIONS[section] ?? "") + (lower_court ? "（原审）" : "");
export const count = (number) => number.toLocaleString("zh-CN");
export const percent = (share) => `${Math.round(share * 100)}%`;
export const moment = (iso) => new Date(iso).toLocaleString("zh-CN", { dateStyle: "medium", timeStyle: "short" });
