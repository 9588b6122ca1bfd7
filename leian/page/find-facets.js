// The counts over every match. A click on one leaves exactly that many.

import { h } from "./dom.js";
import { valueName } from "./emptiness.js";
import { findAddress } from "./find-address.js";
import { CONDITIONS, count } from "./words.js";

const SHOWN = 5;
const FACETS = [
  "cause", "year", "authority", "court_level", "province", "court", "instance", "document_type", "case_type", "outcome", "winner", "article",
];
const TITLES = { ...CONDITIONS, cause: "案由", year: "裁判年份", authority: "参考案例" };

function narrowed({ query, causes, filters, sort }, name, value) {
  const to = (changes) => ({ query, causes, filters, sort, ...changes });
  if (name === "cause") return to({ causes: [value] });
  if (name === "year") {
    const [first, last] = [`${value}-01-01`, `${value}-12-31`];
    const { date_from = first, date_to = last } = filters;
    return to({ filters: { ...filters, date_from: date_from > first ? date_from : first, date_to: date_to < last ? date_to : last } });
  }
  // The filter takes any of its articles, so one more that must be cited joins the keywords.
  if (name === "article" && filters.article?.length) {
    return to({ query: `${/or|[|｜]/i.test(query) ? `( ${query} )` : query} 法条:"${value}"`.trim() });
  }
  return to({ filters: { ...filters, [name]: [value] } });
}

function offered(asked, name, counts) {
  // Turning to a judgment's second cause would let in others that lack the first.
  if (name === "cause" && asked.causes.length) return counts.filter(({ value }) => asked.causes.includes(value));
  if (name === "authority") return counts.filter(({ value }) => ["guiding", "library"].includes(value));
  return name === "year" ? [...counts].sort((a, b) => b.value - a.value) : counts;
}

export function facets(asked, found) {
  return FACETS.map((name) => {
    const rows = offered(asked, name, found.facets[name]).map(({ value, count: matches }) => {
      const label = valueName(name === "cause" ? "causes" : name, String(value));
      const address = matches < found.total && findAddress(narrowed(asked, name, value));
      return h("a", { href: address, title: label }, h("span.line", label), " ", h("small", count(matches)));
    });
    return rows.length > 0 && h("section", { "aria-label": `按${TITLES[name]}` },
      h("h2", TITLES[name]),
      rows.slice(0, SHOWN),
      rows.length > SHOWN && h("details", h("summary", "更多"), rows.slice(SHOWN)));
  });
}
