// The fields that a search and a batch share: the cause, the number of hits, and the filters.

import { get } from "./api.js";
import { $, fill, h } from "./dom.js";
import { check, countFilters, field, filterFields, readFilters, writeFilters } from "./filters.js";
import { causeName, causeNames, causeOf, count } from "./words.js";

// 、 is part of some causes, such as 走私、贩卖、运输、制造毒品罪.
export const splitCauses = (text) => text.split(/[\s；;，,]+/).filter(Boolean).map(causeOf);

/** The corpus's causes, which every cause field then offers. */
export async function loadCauses() {
  const causes = await get("causes");
  fill($("#causes"), causes.map(({ name, judgments }) =>
    h("option", { value: causeName(name) }, `${count(judgments)} 份`)));
  return causes;
}

export function addScope(form) {
  fill($(".scope", form),
    h("div.pair.uneven",
      field("案由", { name: "causes", list: "causes", placeholder: "留空则自动推断", autocomplete: "off" }),
      field("件数", { name: "k", type: "number", min: 1, max: 1000, value: 10, required: true })),
    check("不限案由", { name: "any_cause" }),
    filterFields());
  form.addEventListener("input", () => refresh(form));
}

export function refresh(form) {
  countFilters(form);
  form.elements.causes.disabled = form.elements.any_cause.checked;
}

export function readScope(form) {
  const { causes, any_cause, k } = form.elements;
  return {
    causes: any_cause.checked ? [] : splitCauses(causes.value),
    any_cause: any_cause.checked,
    k: Number(k.value),
    filters: readFilters(form),
  };
}

export function writeScope(form, { causes, any_cause, k, filters }) {
  const fields = form.elements;
  fields.causes.value = causeNames(causes);
  fields.any_cause.checked = any_cause;
  fields.k.value = k;
  writeFilters(form, filters);
  refresh(form);
}
