// What a reload must not lose. The browser keeps it until the tab is closed.

import { say } from "./dom.js";

export const recall = (key) => JSON.parse(sessionStorage.getItem(key));

export function remember(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    say("浏览器存不下这么多内容：刷新页面会丢失尚未提交的输入。", "failed");
  }
}

/** Drop a key, and those under it: `search/1` takes `search/1/ticks` with it. */
export function discard(key) {
  for (const other of Object.keys(sessionStorage)) {
    if (`${other}/`.startsWith(`${key}/`)) sessionStorage.removeItem(other);
  }
}

const isBox = ({ type }) => type === "checkbox" || type === "radio";
const typedIn = (form) => [...form.elements].filter(({ name, type }) => name && !["file", "password"].includes(type));
const keyOf = (field) => (isBox(field) ? `${field.name}=${field.value}` : field.name);

export const readFields = (form) =>
  Object.fromEntries(typedIn(form).map((field) => [keyOf(field), isBox(field) ? field.checked : field.value]));

export function writeFields(form, values) {
  for (const field of typedIn(form)) {
    if (keyOf(field) in values) field[isBox(field) ? "checked" : "value"] = values[keyOf(field)];
  }
}

/** Tell a form's listeners that a script has changed its fields. */
export const changed = (form) => form.dispatchEvent(new Event("input"));

/** Fill a form as it was left under `key`, and keep what is typed in it from now on. */
export function keepDraft(form, key) {
  form.oninput = null;
  if (recall(key)) {
    writeFields(form, recall(key));
    changed(form);
  }
  form.oninput = () => remember(key, readFields(form));
  return form;
}
