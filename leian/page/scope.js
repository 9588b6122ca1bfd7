// The fields that a search and a batch share: the cause, the number of hits, and the filters.

import { get } from "./api.js";
import { $, fill, h } from "./dom.js";
import { CASE_TYPES, COURT_LEVELS, DOCUMENT_TYPES, INSTANCES, OUTCOMES, WINNERS, causeName, causeNames, causeOf, count } from "./words.js";

const CHOICES = {
  court_level: ["法院层级", COURT_LEVELS],
  instance: ["审理程序", INSTANCES],
  case_type: ["案件类型", CASE_TYPES],
  document_type: ["文书类型", DOCUMENT_TYPES],
  outcome: ["裁判结果", OUTCOMES],
  winner: ["胜诉方", WINNERS],
};
const LISTS = {
  province: ["省份", "浙江 江苏"],
  court: ["法院", "法院全称"],
  article: ["引用法条", "民法典第680条"],
  must: ["须含词语", "连带责任"],
  must_not: ["不含词语", "公告送达"],
};
const DATES = { date_from: "裁判日期自", date_to: "至" };

// 、 is part of some causes, such as 走私、贩卖、运输、制造毒品罪.
export const splitCauses = (text) => text.split(/[\s；;，,]+/).filter(Boolean).map(causeOf);
// Quotation marks keep a phrase whole, and the comma in 10,000 parts nothing.
const PHRASE = /["“]([^"“”]+)["”]|(?:(?<=\d),(?=\d{3}(?!\d))|[^\s，,、；;"“”])+/g;
const splitPhrases = (text) => [...text.matchAll(PHRASE)].map(([whole, quoted]) => quoted ?? whole);
const quote = (phrase) => (splitPhrases(phrase).length > 1 ? `“${phrase}”` : phrase);
const isPhrases = (name) => name.startsWith("must");

/** The server cuts the lists of names, since it knows which of them hold a space or 、. */
function splitList(name, text) {
  return isPhrases(name) ? splitPhrases(text) : text.split(/[；;]/).map((one) => one.trim()).filter(Boolean);
}

const DATE = /^(\d{4})(?:(\d\d)(\d\d)|(?:[-/.。年 ]+(\d\d?)(?:[-/.。月 ]+(\d\d?))?)?[年月日号]?)$/;

/** A year or a month means its first day, or its `last`. What is no date is left for the server to refuse. */
function readDate(typed, last) {
  const [whole, year, solidMonth, solidDay, month = solidMonth, day = solidDay] = typed.normalize("NFKC").trim().match(DATE) ?? [];
  if (!whole) return typed.trim();
  const inMonth = month ?? (last ? 12 : 1);
  const onDay = day ?? (last ? new Date(year, inMonth, 0).getDate() : 1);
  return [year, inMonth, onDay].map((part) => String(part).padStart(2, "0")).join("-");
}

/** The corpus's causes, which every cause field then offers. */
export async function loadCauses() {
  const causes = await get("causes");
  fill($("#causes"), causes.map(({ name, judgments }) =>
    h("option", { value: causeName(name) }, `${count(judgments)} 份`)));
  return causes;
}

export function addScope(form) {
  const field = (label, attributes) => h("label.field", label, h("input", attributes));
  const check = (label, attributes) => h("label.check", h("input", { type: "checkbox", ...attributes }), label);
  fill($(".scope", form),
    h("div.pair.uneven",
      field("案由", { name: "causes", list: "causes", placeholder: "留空则自动推断", autocomplete: "off" }),
      field("件数", { name: "k", type: "number", min: 1, max: 1000, value: 10, required: true })),
    check("不限案由", { name: "any_cause" }),
    h("details.filters",
      h("summary", "筛选", h("span.tag.accent", { hidden: true })),
      h("div.pair", Object.entries(DATES).map(([name, label]) =>
        field(label, { name, placeholder: "年-月-日", autocomplete: "off" }))),
      Object.entries(CHOICES).map(([name, [legend, options]]) =>
        h("fieldset", h("legend", legend),
          Object.entries(options).map(([value, label]) => check(label, { name, value })))),
      check("只看可引用的（有案号和裁判结果）", { name: "citable" }),
      Object.entries(LISTS).map(([name, [label, placeholder]]) => field(label, { name, placeholder })),
      h("p.hint", "日期可以只写年份或年月。一栏有多项时，用空格、顿号或逗号分开。词语本身带标点的，请加引号。")));
  form.addEventListener("input", () => refresh(form));
}

export function refresh(form) {
  const set = Object.keys(readScope(form).filters).length;
  Object.assign($(".filters .tag", form), { textContent: `${set} 项`, hidden: !set });
  form.elements.causes.disabled = form.elements.any_cause.checked;
}

export function readScope(form) {
  const data = new FormData(form);
  const filters = [
    ...Object.keys(DATES).map((name) => [name, readDate(data.get(name), name === "date_to")]),
    ...Object.keys(CHOICES).map((name) => [name, data.getAll(name)]),
    ...Object.keys(LISTS).map((name) => [name, splitList(name, data.get(name))]),
  ];
  const anyCause = data.has("any_cause");
  return {
    causes: anyCause ? [] : splitCauses(form.elements.causes.value),
    any_cause: anyCause,
    k: Number(data.get("k")),
    filters: {
      ...Object.fromEntries(filters.filter(([, value]) => value.length)),
      ...(data.has("citable") && { citable: true }),
    },
  };
}

export function writeScope(form, { causes, any_cause, k, filters }) {
  const fields = form.elements;
  fields.causes.value = causeNames(causes);
  fields.any_cause.checked = any_cause;
  fields.k.value = k;
  fields.citable.checked = Boolean(filters.citable);
  for (const name in DATES) fields[name].value = filters[name] ?? "";
  for (const name in LISTS) {
    const values = filters[name] ?? [];
    fields[name].value = isPhrases(name) ? values.map(quote).join(" ") : values.join("；");
  }
  for (const name in CHOICES) {
    for (const box of fields[name]) box.checked = (filters[name] ?? []).includes(box.value);
  }
  refresh(form);
}
