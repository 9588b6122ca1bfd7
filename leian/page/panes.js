// A reading dialog's panes: findings at the side, and texts whose marks they light.

import { $, button, h } from "./dom.js";

const JUMPS = { facts: "事实", reasoning: "理由", ruling: "主文" };

export class Panes {
  constructor(dialog) {
    this.dialog = dialog;
  }

  /** `side` is `query` or `hit`. */
  text(side, title, shaded) {
    const onclick = ({ target }) => target.dataset.keys && this.focusOn(target.dataset.keys.split(" ")[0], side);
    return h(`article.${side}`, h("header", title), h("div.text", { tabindex: 0, onclick }, shaded));
  }

  /** A button that lights the marks with a key. */
  item = (name, key, ...contents) =>
    h(name, { type: "button", "data-keys": key, onclick: () => this.focusOn(key) }, contents);

  jumps(judgment) {
    return Object.entries(JUMPS)
      .filter(([name]) => judgment.sections.some((section) => section.name === name))
      .map(([name, label]) => button("button.link", label, () => this.jumpTo(name)));
  }

  jumpTo(section) {
    $(`.hit [data-name=${section}]`, this.dialog)?.scrollIntoView();
  }

  /** Light one element, passage or answer wherever it is. The side that was clicked stays still. */
  focusOn(key, clicked) {
    for (const lit of this.dialog.querySelectorAll(".focus")) lit.classList.remove("focus");
    for (const part of $(".panes", this.dialog).children) {
      const marks = part.querySelectorAll(`[data-keys~="${key}"]`);
      for (const mark of marks) mark.classList.add("focus");
      if (!part.classList.contains(clicked)) {
        const first = $(".focus.quoted", part) ?? marks[0];
        first?.scrollIntoView({ block: part.tagName === "ASIDE" ? "nearest" : "center" });
      }
    }
  }
}
