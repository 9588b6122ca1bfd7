// The table of hits, with a box to tick beside each. The questions add their columns to it.

import { fill, h } from "./dom.js";
import { recall, remember } from "./drafts.js";
import { heldInBrief } from "./holdings.js";
import { caption, hitValues, openReader, warnings } from "./reader.js";
import { VERDICTS, nameOf, values } from "./words.js";

const ELEMENTS_SHOWN = 5;

export function drawHits(view) {
  const { found: { hits }, ticked, kept } = view;
  const tick = (label, some) => h("input", {
    type: "checkbox", "aria-label": label,
    onchange: ({ target }) => {
      for (const hit of some) ticked[target.checked ? "add" : "delete"](hit.id);
      remember(`${kept}/ticks`, [...ticked]);
      showTicks();
    },
  });
  const all = tick("全选", hits);
  const boxes = hits.map((hit) => tick(`选入报告：第 ${hit.rank} 件`, [hit]));
  const showTicks = () => {
    boxes.forEach((box, place) => { box.checked = ticked.has(hits[place].id); });
    all.checked = ticked.size === hits.length;
    all.indeterminate = !all.checked && ticked.size > 0;
  };
  showTicks();
  const fresh = recall(`${kept}/new`) ?? [];
  fill(view.grid, h("table.hits",
    h("thead", h("tr", h("th.rank", all), h("th.case", view.found.looked_up ? "文书" : "类案，及与本案的要素异同"))),
    h("tbody", hits.map((hit, place) => h("tr",
      h("td.rank", h("label", boxes[place], h("b", hit.rank))),
      caseCell(view, hit, place, fresh))))));
}

function caseCell(view, hit, place, fresh) {
  const about = h("div.about",
    fresh.includes(hit.id) && h("span.tag.fresh", "新"),
    h("button.title", { type: "button", onclick: () => openReader(view, place) }, nameOf(hit)),
    caption(hit, view.found),
    h("p.snippet", hit.snippet),
    hit.holding && h("p.snippet.holding", h("b", "说理："), hit.holding.text),
    hit.citable === false && h("span.tag", "缺案号或裁判结果，不能引用"),
    heldInBrief(hit, (key) => openReader(view, place, null, key)),
    warnings(hit));
  return h("td.case", h("div", about, !view.found.looked_up && elements(hit)));
}

function elements(hit) {
  const group = (verdict) => {
    const some = hit.elements.filter((element) => element.verdict === verdict);
    return some.length > 0 && h(`div.chips.${verdict}`,
      h("b", VERDICTS[verdict]),
      h("div",
        some.slice(0, ELEMENTS_SHOWN).map((element) =>
          h("span.chip", { title: `本案：${values(element.query)}` }, h("i", element.label), hitValues(element))),
        some.length > ELEMENTS_SHOWN && h("small", `等 ${some.length} 项`)));
  };
  const groups = [group("agree"), group("differ")];
  return h("div.elements", groups.some(Boolean) ? groups : h("span.hint", "未识别到两案共有的要素"));
}
