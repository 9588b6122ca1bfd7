// One page of the matches, with the words marked.

import { button, fail, h } from "./dom.js";
import { citingAddress, findAddress } from "./find-address.js";
import { heldInBrief } from "./holdings.js";
import { openJudgment, reversal } from "./judgment.js";
import { caption } from "./reader.js";
import { count, nameOf } from "./words.js";

const PAGES_EACH_SIDE = 2;

/** Offsets count code points. */
function marked({ text, start, marks }) {
  const characters = Array.from(text);
  let done = 0;
  const upTo = (end) => characters.slice(done, (done = end - start)).join("");
  return [marks.map((mark) => [upTo(mark.start), h("mark.quoted", upTo(mark.end))]), upTo(Infinity)];
}

export function hitItem(hit, asked) {
  const marks = hit.excerpts.flatMap((excerpt) => excerpt.marks).map((mark) => ({ ...mark, kind: "quoted", key: "match" }));
  const people = Object.entries({ 审判人员: hit.judges, 律师: hit.lawyers }).filter(([, names]) => names.length);
  return h("li", { value: hit.rank },
    button("button.title", nameOf(hit), () => openJudgment(hit.id, marks)),
    caption(hit, asked),
    hit.excerpts.map((excerpt) => h("p.excerpt", marked(excerpt))),
    heldInBrief(hit, (key) => openJudgment(hit.id, marks, key).catch(fail)),
    h("p.caption",
      !hit.citable && h("span.tag", "缺案号或裁判结果，不能引用"),
      hit.cited_by > 0 && h("a", { href: citingAddress(hit.cited_as) }, `被 ${count(hit.cited_by)} 份文书引用`),
      people.map(([role, names]) => h("span", `${role}：${names.join("、")}`))),
    reversal(hit));
}

export function pager(asked, { total, k, page }) {
  const last = Math.ceil(total / k);
  const link = (to, label) => h("a", { href: findAddress({ ...asked, page: to }), "aria-current": to === page && "page" }, label);
  const near = Array.from({ length: 2 * PAGES_EACH_SIDE + 1 }, (_, step) => page - PAGES_EACH_SIDE + step);
  const pages = [1, ...near.filter((one) => 1 < one && one < last), last];
  return last > 1 && h("p.pager",
    page > 1 && link(page - 1, "上一页"),
    pages.map((one, place) => [one - pages[place - 1] > 1 && h("span", "…"), link(one, count(one))]),
    page < last && link(page + 1, "下一页"));
}
