// Which conditions left a search with no hits.

import { button, empty, h } from "./dom.js";
import {
  AUTHORITIES, CASE_TYPES, CONDITIONS, COURT_LEVELS, DOCUMENT_TYPES, INSTANCES, OUTCOMES, WINNERS, causeName, count,
} from "./words.js";

const CHOICES = {
  authority: AUTHORITIES, case_type: CASE_TYPES, court_level: COURT_LEVELS, document_type: DOCUMENT_TYPES,
  instance: INSTANCES, outcome: OUTCOMES, winner: WINNERS,
};
// Each value of these is a condition of its own.
const ALL_OF = ["must", "must_not", "element"];

function named({ name, values }) {
  const shown = values.map((value) => (name === "causes" ? causeName(value) : CHOICES[name]?.[value] ?? value));
  return `“${CONDITIONS[name]}${shown.length ? "：" : ""}${shown.join("、")}”`;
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
    const left = ALL_OF.includes(name) && loosened.filters[name]?.filter((value) => !values.includes(value));
    if (name === "causes") Object.assign(loosened, { causes: [], any_cause: true });
    else if (left) loosened.filters[name] = left;
    else delete loosened.filters[name];
  }
  return loosened;
}
