// The searches that this browser made. Those of colleagues, batches and reports are not among them.

import { post } from "./api.js";
import { causeNames, moment, nameOf, opening } from "./words.js";

const KEPT = 12;

export const recent = () => JSON.parse(localStorage.getItem("recent")) ?? [];

const keep = (entries) => localStorage.setItem("recent", JSON.stringify(entries.slice(0, KEPT)));

export const unlist = (id) => keep(recent().filter((entry) => entry.id !== id));

/** `like` is the judgment that the query names, if it names one. */
export const titleOf = (query, like) => (query.like ? `与${nameOf(like)}相似的案件` : opening(query.text ?? "") || "按条件查找");

/** Search, and list the search. Gives its id. */
export async function startSearch(query, like) {
  const { search_id, causes, cause_inferred, created_at } = await post("searches", query);
  const detail = `${moment(created_at)} · ${causeNames(cause_inferred ? causes.slice(0, 1) : causes) || "不限案由"}`;
  keep([{ id: String(search_id), title: titleOf(query, like), detail }, ...recent()]);
  return String(search_id);
}

export async function searchLike(judgment) {
  location.hash = `#/search/${await startSearch({ like: judgment.id }, judgment)}`;
}
