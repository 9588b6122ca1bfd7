// The look-up screen: keywords, filters and facets on the left, and every match on the right.

import { download, post } from "./api.js";
import { $, Problem, button, empty, fill, h, onSubmit, scrollToWork } from "./dom.js";
import { discard, keepDraft } from "./drafts.js";
import { conditionName, conditionsOf, without } from "./emptiness.js";
import { countFilters, filterFields, readFilters, writeFilters } from "./filters.js";
import { citingAddress, findAddress, readAddress } from "./find-address.js";
import { facets } from "./find-facets.js";
import { hitItem, pager } from "./find-hits.js";
import { startSearch } from "./recent.js";
import { loadCauses, splitCauses } from "./scope.js";
import { statsButton } from "./stats-address.js";
import { promptSave } from "./watches.js";
import { causeNames, count } from "./words.js";

const A_PAGE = 20;
// The most hits that a stored search has.
const MOST_KEPT = 1000;
const SORTS = { relevance: "按相关程度", date: "按日期，新的在前", oldest: "按日期，旧的在前", court_level: "按法院层级", cited: "按被引用次数" };

const form = $("#find-form");
const work = $("#find .work");
let sort = "relevance";

const matched = ({ query, causes, filters }) => ({ query, causes, filters });

function go(asked) {
  if (location.hash === findAddress(asked)) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = findAddress(asked);
}

/** Store the matches as a search, which can be asked and saved like any other. */
const keep = ({ query, causes, filters }) =>
  startSearch({ text: query, keywords: true, causes, any_cause: !causes.length, filters, k: MOST_KEPT });

async function ask(asked, { total }) {
  if (total > MOST_KEPT) throw new Problem(`共有 ${count(total)} 份文书：一次至多向 ${count(MOST_KEPT)} 份提问，请增加词语或筛选条件。`);
  location.hash = `#/search/${await keep(asked)}`;
}

async function save(asked, { total }) {
  if (total > MOST_KEPT && !confirm(`共有 ${count(total)} 份文书，每夜只跟踪其中裁判日期最新的 ${count(MOST_KEPT)} 份。仍要保存吗？`)) return;
  const id = await keep(asked);
  promptSave({ found: { search_id: Number(id), query: { text: asked.query } }, kept: `search/${id}` });
}

function heading(asked, found) {
  // Without words there is no relevance, and the server says that it ordered by date.
  const sorts = Object.entries(SORTS).filter(([value]) => value !== asked.sort || value === found.sort);
  return h("header.heading",
    h("h1", `共 ${count(found.total)} 份文书`),
    found.total > 1 && h("select.sort", { "aria-label": "排序", onchange: ({ target }) => go({ ...matched(asked), sort: target.value }) },
      sorts.map(([value, label]) => h("option", { value, selected: value === found.sort }, label))),
    h("div.actions",
      found.total > 0 && [
        statsButton("统计", matched(asked)),
        button("button", "向这些文书提问", () => ask(asked, found)),
        button("button", "导出 Excel", () => download("查找结果.xlsx", "find/export", { ...matched(asked), sort: asked.sort })),
      ],
      button("button", "保存检索", () => save(asked, found))));
}

function chosen(asked) {
  const conditions = conditionsOf(asked);
  return conditions.length > 0 && h("p.chosen", conditions.map((condition) =>
    h("a.tag", { href: findAddress({ ...matched(without(asked, [condition])), sort: asked.sort }), title: "去掉这个条件" },
      `${conditionName(condition)} ×`)));
}

function nothing(asked, found) {
  if (found.cited_by != null && !conditionsOf(asked).length) return empty("库中没有这份文书", "请核对案号；只记得一部分时，可输入“案号:民初1416”。");
  if (!asked.query && !conditionsOf(asked).length) return empty("文书库还是空的", h("a", { href: "#/corpus" }, "先上传裁判文书"));
  return empty("没有符合条件的文书", "每个词语都按原样连续匹配，标点也算在内。请缩短词语、用空格分开，或去掉一些条件。");
}

function results(asked, found) {
  return [
    heading(asked, found),
    chosen(asked),
    found.unread > 0 && h("p.banner.warning", `还有 ${count(found.unread)} 份文书尚未按新版本重新解析，数量可能变化。`),
    found.cited_by > 0 && !found.total &&
      h("p.banner", h("a", { href: citingAddress(found.query) }, `有 ${count(found.cited_by)} 份文书引用了它`)),
    found.total ? h("ol.card.found", found.hits.map((hit) => hitItem(hit, asked))) : nothing(asked, found),
    pager(asked, found),
  ];
}

export async function showFind(rest, signal) {
  const asked = readAddress(rest);
  ({ sort } = asked);
  form.elements.query.value = asked.query;
  form.elements.causes.value = causeNames(asked.causes);
  writeFilters(form, asked.filters);
  keepDraft(form, `find/${rest ?? ""}`);
  work.classList.add("stale");
  let found;
  try {
    [found] = await Promise.all([post("find", { ...asked, k: A_PAGE }), loadCauses()]);
  } finally {
    // What an earlier query found must not stand beside one that was refused.
    if (!signal.aborted) {
      work.classList.remove("stale");
      fill(work, found && results(asked, found));
      fill($("#facets"), found && facets(asked, found));
    }
  }
  if (signal.aborted) return;
  if (found.total && !found.hits.length && asked.page > 1) location.replace(findAddress({ ...asked, page: 1 }));
  if (rest) scrollToWork(work);
}

$(".scope", form).append(filterFields());
form.addEventListener("input", () => countFilters(form));
onSubmit(form, ({ query, causes }) => {
  discard("find");
  go({ query: query.value.trim(), causes: splitCauses(causes.value), filters: readFilters(form), sort });
});
