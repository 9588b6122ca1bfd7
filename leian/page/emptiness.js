// Which conditions left a search with no hits.

import { button, empty, h } from "./dom.js";
import { CHOICES, elementName } from "./filters.js";
import { CONDITIONS, causeName, count } from "./words.js";

// Each value of these is a condition of its own.
const ALL_OF = ["must", "must_not", "element"];

export function valueName(name, value) {
  if (name === "causes") return causeName(value);
  return name === "element" ? elementName(value) : CHOICES[name]?.[value] ?? value;
}

export const conditionName = ({ name, values }) =>
  `${CONDITIONS[name]}${values.length ? "：" : ""}${values.map((value) => valueName(name, value)).join("、")}`;

const named = (condition) => `“${conditionName(condition)}”`;

/** Each cause and filter of a query that can be dropped alone. */
export function conditionsOf({ causes, filters }) {
  return Object.entries({ causes, ...filters }).flatMap(([name, value]) => {
    if (ALL_OF.includes(name)) return value.map((one) => ({ name, values: [one] }));
    return value.length === 0 ? [] : { name, values: value === true ? [] : [value].flat() };
  });
}

/** `drop` searches again without some conditions. */
export function whyEmpty(obstacles, drop) {
  if (!obstacles.length) return empty("没有符合条件的文书", "库中没有与之相近的文书。请换一种说法，或补充案情。");
  return empty("没有符合条件的文书", ...obstacles.map(({ conditions, count: passing }) => h("span.obstacle",
    `去掉${conditions.map(named).join("和")}，有 ${count(passing)} 份文书符合其余条件。`,
    button("button.link", "去掉并重新检索", () => drop(conditions)))));
}

/** A query without some of its conditions. */
export function without(query, conditions) {
  const loosened = { ...query, filters: { ...query.filters } };
  for (const { name, values } of conditions) {
    const stays = (value) => values.every((one) => valueName(name, one) !== valueName(name, value));
    const left = ALL_OF.includes(name) && loosened.filters[name]?.filter(stays);
    if (name === "causes") Object.assign(loosened, { causes: [], any_cause: true });
    else if (left) loosened.filters[name] = left;
    else delete loosened.filters[name];
  }
  return loosened;
}
