// The fields of the filters, which a search, a batch and a look-up share.

import { $, fill, h } from "./dom.js";
import {
  AUTHORITIES, CASE_TYPES, CONDITIONS, COURT_LEVELS, DOCUMENT_TYPES, ELEMENTS, INSTANCES, OUTCOMES, WINNERS,
} from "./words.js";

export const CHOICES = {
  court_level: COURT_LEVELS,
  instance: INSTANCES,
  case_type: CASE_TYPES,
  document_type: DOCUMENT_TYPES,
  outcome: OUTCOMES,
  winner: WINNERS,
  authority: AUTHORITIES,
};
// Each with an example.
const LISTS = {
  province: "浙江 江苏",
  court: "法院全称",
  article: "民法典第680条",
  element: "保证人=有 约定利率>24",
  must: "连带责任",
  must_not: "公告送达",
};
const DATES = { date_from: "裁判日期自", date_to: "至" };
const SUMS = { amount_from: "金额不低于（元）", amount_to: "不高于（元）" };

// Phrases are cut as the server cuts them, so that each can be dropped alone.
const PHRASE = /["“][^"“”]+["”](?![^\s，,、；;])|(?:(?<=\d),(?=\d{3}(?!\d))|[^\s，,、；;])+/g;
const splitPhrases = (text) => text.match(PHRASE) ?? [];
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

/** A stored filter on an element, such as guarantor=true, as a lawyer would type it. */
export const elementName = (test) => ELEMENTS[test] ?? test.replace(/^[^<>=]+/, (name) => ELEMENTS[name] ?? name);

export const field = (label, attributes) => h("label.field", label, h("input", attributes));
export const check = (label, attributes) => h("label.check", h("input", { type: "checkbox", ...attributes }), label);

export function filterFields() {
  const pair = (labels, attributes) =>
    h("div.pair", Object.entries(labels).map(([name, label]) => field(label, { name, ...attributes })));
  return h("details.filters",
    h("summary", "筛选", h("span.tag.accent", { hidden: true })),
    pair(DATES, { placeholder: "年-月-日", autocomplete: "off" }),
    Object.entries(CHOICES).map(([name, options]) =>
      h("fieldset", h("legend", CONDITIONS[name]),
        Object.entries(options).map(([value, label]) => check(label, { name, value })))),
    check("只看可引用的（有案号和裁判结果）", { name: "citable" }),
    pair(SUMS, { type: "number", min: 0, step: "any", title: "诉请的金额合计，或犯罪数额" }),
    Object.entries(LISTS).map(([name, placeholder]) =>
      field(CONDITIONS[name], { name, placeholder, list: name === "element" && "elements" })),
    h("p.hint", "日期可以只写年份或年月。一栏有多项时，用空格、顿号或逗号分开。词语本身带标点的，请加引号。"));
}

export function countFilters(form) {
  const set = Object.keys(readFilters(form)).length;
  Object.assign($(".filters .tag", form), { textContent: `${set} 项`, hidden: !set });
}

export function readFilters(form) {
  const data = new FormData(form);
  const filters = [
    ...Object.keys(DATES).map((name) => [name, readDate(data.get(name), name === "date_to")]),
    ...Object.keys(SUMS).map((name) => [name, data.get(name)]),
    ...Object.keys(CHOICES).map((name) => [name, data.getAll(name)]),
    ...Object.keys(LISTS).map((name) => [name, splitList(name, data.get(name))]),
  ];
  return {
    ...Object.fromEntries(filters.filter(([, value]) => value.length)
      .map(([name, value]) => [name, name in SUMS ? Number(value) : value])),
    ...(data.has("citable") && { citable: true }),
  };
}

export function writeFilters(form, filters) {
  const fields = form.elements;
  fields.citable.checked = Boolean(filters.citable);
  for (const name in { ...DATES, ...SUMS }) fields[name].value = filters[name] ?? "";
  for (const name in LISTS) {
    const values = (filters[name] ?? []).map((value) => (name === "element" ? elementName(value) : value));
    fields[name].value = isPhrases(name) ? values.map(quote).join(" ") : values.join("；");
  }
  for (const name in CHOICES) {
    for (const box of fields[name]) box.checked = (filters[name] ?? []).includes(box.value);
  }
  countFilters(form);
}

fill($("#elements"), [...new Set(Object.values(ELEMENTS))].map((value) => h("option", { value })));
