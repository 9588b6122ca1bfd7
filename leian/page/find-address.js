// A look-up is wholly in its address, so Back undoes a click on a facet, and a link can be passed on.

import { Problem } from "./dom.js";

const EVERYTHING = { query: "", causes: [], filters: {}, sort: "relevance", page: 1 };

export const findAddress = (asked) => `#/find/${encodeURIComponent(JSON.stringify(asked))}`;

export function readAddress(rest) {
  try {
    return { ...EVERYTHING, ...JSON.parse(decodeURIComponent(rest ?? "{}")) };
  } catch {
    throw new Problem("这个链接不完整：请重新复制，或重新输入关键词。");
  }
}

/** Of the judgments that mention a case. */
export const citingAddress = (number) => findAddress({ query: `引用:"${number}"` });
