// What is counted is wholly in the address: a search's close cases, or all that match.

import { Problem, h } from "./dom.js";

const EVERYTHING = { query: "", causes: [], filters: {}, circumstances: [], without: [], every_suit: false };

export const statsAddress = (asked) => `#/stats/${encodeURIComponent(JSON.stringify(asked))}`;

/** With a `side`, it leads to the cases for and against. */
export const statsButton = (label, asked) =>
  h("button", { type: "button", onclick: () => { location.hash = statsAddress(asked); } }, label);

export function readAddress(rest) {
  try {
    return { ...EVERYTHING, ...JSON.parse(decodeURIComponent(rest ?? "{}")) };
  } catch {
    throw new Problem("这个链接不完整：请重新复制，或重新统计。");
  }
}
