// A text with its spans marked. The API's offsets count code points, where JavaScript counts
// UTF-16 units: one rare character in a name, such as 𠮷, would shift every mark after it.

import { h } from "./dom.js";
import { SECTIONS } from "./words.js";

/**
 * A mark is { start, end, text, kind, key, title, weight }. One whose `text` is not at its offsets
 * was made on an earlier revision of the judgment, and is left out.
 */
export function shade(text, marks, sections = []) {
  const characters = Array.from(text);
  const cut = (start, end) => characters.slice(start, end).join("");
  const valid = marks.filter((mark) => cut(mark.start, mark.end) === mark.text);
  const edges = [0, characters.length, ...[...valid, ...sections].flatMap((span) => [span.start, span.end])];
  const sorted = [...new Set(edges)].sort((a, b) => a - b);
  const parts = [];
  sorted.slice(1).forEach((end, place) => {
    const start = sorted[place];
    const section = sections.find((one) => one.start === start);
    if (section || !parts.length) {
      parts.push(h("section", { "data-name": section?.name, "data-label": SECTIONS[section?.name] }));
    }
    const over = valid.filter((mark) => mark.start <= start && end <= mark.end);
    parts.at(-1).append(over.length ? marked(cut(start, end), over) : cut(start, end));
  });
  return parts;
}

function marked(text, marks) {
  const all = (field) => [...new Set(marks.map((mark) => mark[field]))];
  const element = h("mark", { class: all("kind").join(" "), "data-keys": all("key").join(" "), title: all("title").join("\n") }, text);
  element.style.setProperty("--weight", Math.max(...marks.map((mark) => mark.weight ?? 0)));
  return element;
}
