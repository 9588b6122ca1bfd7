// Elements are built, never parsed from strings, so users' text is only ever text.

export const $ = (selector, within = document) => within.querySelector(selector);

/** A failure that is worded for the user. It is `passing` if trying again may help. */
export class Problem extends Error {
  constructor(message, { code, passing = false } = {}) {
    super(message);
    Object.assign(this, { code, passing });
  }
}

/** h("p.hint", { title: "…", onclick }, "text", child, [more], absent && "skipped") */
export function h(name, ...contents) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = contents[0]?.constructor === Object ? contents.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, contents);
}

export function fill(element, ...contents) {
  const children = document.createDocumentFragment();
  for (const child of contents.flat(Infinity)) if (child !== false && child != null) children.append(child);
  element.replaceChildren(children);
  return element;
}

export function table(headings, rows) {
  return h("table", h("thead", h("tr", headings.map((heading) => h("th", heading)))), h("tbody", rows));
}

export const empty = (title, ...lines) => h("div.empty", h("h2", title), lines.map((line) => h("p", line)));

export function button(name, label, action) {
  return h(name, { type: "button", onclick: (event) => busy(event.currentTarget, action) }, label);
}

/** In place of the browser's own message, which is in the browser's language. */
function refuse(field) {
  const label = field.ariaLabel ?? field.labels[0]?.firstChild.textContent.trim() ?? "";
  field.closest("details")?.setAttribute("open", "");
  field.focus();
  const number = field.max ? ` ${field.min} 至 ${field.max} 的整数` : "不带单位的数字，如 100000";
  const wanted = field.type === "number" ? number : "有效的内容";
  say(field.validity.valueMissing && !field.validity.badInput ? `请填写“${label}”。` : `“${label}”请填写${wanted}。`, "failed");
}

export function onSubmit(form, action) {
  form.noValidate = true;
  form.onsubmit = (event) => {
    event.preventDefault();
    const invalid = [...form.elements].find((field) => field.willValidate && !field.validity.valid);
    if (invalid) return refuse(invalid);
    const submit = $("button.primary", form);
    if (!submit.disabled) busy(submit, () => action(form.elements));
  };
  return form;
}

/** Run `action` with `control` out of use, and show why if it fails. */
export async function busy(control, action) {
  clearNotice();
  control.disabled = true;
  control.setAttribute("aria-busy", "true");
  try {
    await action();
  } catch (error) {
    fail(error);
  } finally {
    control.disabled = false;
    control.removeAttribute("aria-busy");
  }
}

const notice = $("#notice");

export function clearNotice() {
  notice.hidden = true;
}

export function say(text, kind = "done") {
  // An open dialog covers everything that is not inside it.
  ($("#key[open]") ?? $("dialog[open]") ?? document.body).append(notice);
  notice.className = kind;
  notice.hidden = false;
  fill(notice, h("span", text), h("button.link", { type: "button", onclick: clearNotice }, "知道了"));
}

export function fail(error) {
  if (error instanceof Problem) return say(error.message, "failed");
  say("页面出错了：请刷新后再试，已输入的内容不会丢失。", "failed");
  reportError(error);
}

/** To the top of a screen's results, which in a narrow window are below its form. */
export const scrollToWork = (work) => scrollTo(0, work.offsetTop > work.closest("main").offsetTop ? work.offsetTop : 0);

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
