// An article: its text by edition, what replaced it, and the judgments that cite it.

import { get } from "./api.js";
import { $, button, empty, fill, h, onSubmit, table } from "./dom.js";
import { discard, keepDraft } from "./drafts.js";
import { judgmentLink } from "./judgment.js";
import { searchLike } from "./recent.js";
import { STANDINGS, STATUSES, articleName, count, editionName } from "./words.js";

const LISTED = 50;

const address = (name) => `#/article/${encodeURIComponent(name)}`;

export const articleLink = (cited) =>
  h("a", { href: address(articleName({ ...cited, parts: [] })) }, articleName(cited));

export async function showArticle(id, signal) {
  const typed = decodeURIComponent(id ?? "");
  const draft = `article/${id ?? ""}`;
  const form = onSubmit(h("form.lookup",
    h("label.field", "法条", h("input", { name: "typed", value: typed, placeholder: "合同法第206条", required: true, maxlength: 200 })),
    h("button.primary", "查看")), (fields) => {
    discard(draft);
    location.hash = address(fields.typed.value);
  });
  keepDraft(form, draft);
  const work = fill($("#article .work"), form, !typed && empty("查看法条", "输入法律名称和条号，查看各版本的条文、民法典的对应条文和引用它的文书。"));
  if (!typed) return;
  const found = await get(`articles?${new URLSearchParams({ article: typed, k: LISTED })}`);
  signal.throwIfAborted();
  work.append(...found.map(article));
}

function article(found) {
  return h("section.articles",
    h("header.heading", h("h1", found.name), found.repealed_on && h("span.tag.accent", `该法自 ${found.repealed_on} 起废止`)),
    found.editions.map(edition),
    found.editions.length === 0 && h("p.hint", "库中没有此条的文本：请管理员导入这部法律。"),
    found.counterparts.map((other) => [
      h("h3", other.relation === "successor" ? "民法典的对应条文：" : "此前的对应条文：",
        articleLink(other), h("span.tag", `${count(other.cited)} 件引用`)),
      other.latest && edition(other.latest),
    ]),
    found.counterparts.length > 0 && h("p.hint", `对应条文的内容可能已有改动。检索时在“引用法条”中写“${found.name}+”，可同时检索新旧条文。`),
    h("h3", `${count(found.cited)} 件文书引用`, found.cited > found.judgments.length && h("span.hint", `以下是最近的 ${found.judgments.length} 件`)),
    found.cited > 0 && h("section.grid", table(["文书", "法院", "裁判日期", "引用", "该条当时", ""], found.judgments.map(judgment))));
}

function edition(one) {
  return h("div",
    h("b", editionName(one), one.until && `，至 ${one.until}`), h("span.tag", STATUSES[one.status]),
    h("p", one.text));
}

function judgment(one) {
  return h("tr",
    h("td", judgmentLink(one)),
    h("td", one.court), h("td", one.date ?? "日期不明"),
    h("td", one.basis ? "裁判依据" : "文中提及"), h("td", STANDINGS[one.standing]),
    h("td.end", button("button.link", "找类案", () => searchLike(one))));
}
