// The search form. What is typed beside a search stays with that search until it is sent.

import { upload } from "./api.js";
import { $, Problem, button, clearNotice, fail, fill, h } from "./dom.js";
import { changed, discard, readFields, recall, remember, writeFields } from "./drafts.js";
import { judgmentLink } from "./judgment.js";
import { addScope, readScope, refresh, writeScope } from "./scope.js";
import { causeNames, nameOf } from "./words.js";

const BLANK = { text: "", causes: [], any_cause: false, k: 10, filters: {} };
// Facts are still the same case if this share of the shorter text's phrases is in the other.
const SAME_CASE = 0.7;
const PHRASE_CHARACTERS = 3;
const FEWEST_PHRASES = 10;

export const form = $("#search-form");
const fields = form.elements;

let draft = null;
// `like` is a judgment that stands in for the facts, `searched` the text that the search was made
// with, and `chosen` the causes that were chosen for it, until the user chooses again.
let state = {};

const draftOf = (id) => `search/${id ?? "new"}/draft`;

export const likeInForm = () => state.like;

export function readQuery() {
  const facts = state.like ? { like: state.like.id } : { text: fields.text.value, keywords: Boolean(state.keywords) };
  return { ...facts, ...readScope(form) };
}

/** Turn to the form of a search, or with no `id` to that of a new one. */
export function openForm(id) {
  if (draft === draftOf(id)) return;
  draft = draftOf(id);
  const kept = recall(draft);
  if (!kept) return writeQuery(BLANK);
  state = kept.state;
  writeFields(form, kept.fields);
  draw();
}

/** Show what was searched, unless something has been typed since. `like` is the query's judgment. */
export function writeQuery(query, like) {
  if (recall(draft)) return;
  const { text, causes, any_cause, keywords } = query;
  const chosen = !keywords && (causes.length > 0 || any_cause) && { causes: causeNames(causes), any_cause, like: like?.id };
  state = { like: like && { id: like.id, name: nameOf(like) }, keywords, searched: text ?? "", chosen };
  fields.text.value = state.searched;
  writeScope(form, query);
  $("#appended").hidden = true;
  draw();
}

/** Await the id of a search that was made from the form. What is typed meanwhile moves on to it. */
export async function sending(search) {
  const [from, sent] = [draft, JSON.stringify(recall(draft))];
  const id = await search;
  if (JSON.stringify(recall(from)) !== sent) remember(draftOf(id), recall(from));
  discard(from);
  if (draft === from) draft = draftOf(id);
  return id;
}

export function closeForm() {
  draft = null;
}

function phrases(text) {
  const words = text.replace(/[^\p{L}]/gu, "");
  return new Set(Array.from({ length: words.length - PHRASE_CHARACTERS + 1 }, (_, at) => words.slice(at, at + PHRASE_CHARACTERS)));
}

function isSameCase() {
  if (state.like || state.chosen.like) return state.like?.id === state.chosen.like;
  if (fields.text.value === state.searched) return true;
  const [before, now] = [state.searched, fields.text.value].map(phrases);
  const shared = [...now].filter((phrase) => before.has(phrase)).length;
  return shared > 0 && shared >= SAME_CASE * Math.min(before.size, Math.max(now.size, FEWEST_PHRASES));
}

function draw() {
  const { like, keywords, chosen } = state;
  const toFacts = button("button.link", "改为输入案情", () => change({ like: null, keywords: false }));
  $("#like").hidden = !like && !keywords;
  fill($("#like"), like ? ["以此案为准：", h("b", judgmentLink(like))] : "以下按关键词查找，不比对案情。", toFacts);
  $("#facts").hidden = fields.text.disabled = Boolean(like);
  fields.text.required = !keywords;
  // A cause was chosen for one case, and would send the next to the wrong judgments.
  const isOther = Boolean(chosen) && !isSameCase();
  if (chosen) setCauses(isOther ? { causes: "", any_cause: false } : chosen);
  $("#unchosen").hidden = !isOther;
  fill($("#unchosen"), isOther && ["案情已换，案由将重新推断。", button("button.link", `仍用“${chosen.causes || "不限案由"}”`, () => {
    setCauses(chosen);
    change({ chosen: null });
  })]);
  refresh(form);
}

function setCauses({ causes, any_cause }) {
  fields.causes.value = causes;
  fields.any_cause.checked = any_cause;
}

function change(changes) {
  Object.assign(state, changes);
  changed(form);
}

let reading = Promise.resolve();

/** Files are read in turn. They replace facts that were searched, and follow any that were not. */
function readFiles(files) {
  clearNotice();
  const refused = [];
  for (const file of files) {
    reading = reading.then(async () => {
      $("#choose").setAttribute("aria-busy", "true");
      try {
        addFacts((await upload("parse", { file })).text, file.name);
      } catch (error) {
        refused.push(error.message);
        fail(error instanceof Problem ? new Problem(refused.join("\n")) : error);
      }
      $("#choose").removeAttribute("aria-busy");
    });
  }
}

function addFacts(text, name) {
  const typed = fields.text.value === state.searched ? "" : fields.text.value.trim();
  const put = (value) => {
    fields.text.value = value;
    change({ like: null, keywords: false });
  };
  put(typed && !typed.includes(text.trim()) ? `${typed}\n\n${text}` : typed || text);
  $("#appended").hidden = !typed;
  fill($("#appended"), `“${name}”已接在原有案情之后。`, button("button.link", "只用此文件", () => put(text)));
}

addScope(form);
form.addEventListener("input", ({ target }) => {
  if (target === $("#facts-file")) return;
  if (target === fields.causes || target === fields.any_cause) state.chosen = null;
  $("#appended").hidden = true;
  draw();
  remember(draft, { state, fields: readFields(form) });
});
fields.text.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
};
$("#choose").onclick = () => $("#facts-file").click();
$("#facts-file").onchange = ({ target }) => {
  readFiles([...target.files]);
  target.value = "";
};
$("#search").ondrop = (event) => readFiles([...event.dataTransfer.files]);
