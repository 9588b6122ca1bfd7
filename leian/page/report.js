// The dialog that asks for a search report.

import { download } from "./api.js";
import { $, fill, h, onSubmit } from "./dom.js";
import { keepDraft } from "./drafts.js";
import { recent } from "./recent.js";

const SEARCHES_OFFERED = 5;
const SIDES = { "": "不指定", plaintiff: "原告方（刑事案件为控方）", defendant: "被告方（刑事案件为辩方）" };

const field = (label, name, more) => h("label.field", label, h("input", { name, maxlength: 200, ...more }));
const check = (label, more) => h("label.check", h("input", { type: "checkbox", ...more }), label);

const others = h("fieldset");
const form = h("form",
  h("h2", "类案检索报告"),
  h("p.hint"),
  field("审理本案的法院", "court", { required: true, placeholder: "法院全称" }),
  field("上一级法院", "higher", { placeholder: "留空则自动判断" }),
  field("检索人", "author"),
  h("label.field", "争议焦点",
    h("textarea", { name: "issues", rows: 3, placeholder: "每行一个，如：保证人应否承担保证责任。留空则由系统拟出" })),
  h("label.field", "我方（按一审诉讼地位）",
    h("select", { name: "side" }, Object.entries(SIDES).map(([value, name]) => h("option", { value }, name)))),
  others,
  check("附上所引文书的全文", { name: "full" }),
  check("隐去身份证号、电话和账号", { name: "mask", checked: true }),
  h("footer",
    h("button.close", { type: "button", onclick: () => dialog.close() }, "取消"),
    h("button.primary", "生成报告")));
const dialog = h("dialog.prompt", { id: "report", "aria-label": "类案检索报告" }, form);
document.body.append(dialog);

/** One case's court, issues and side must not pass into another's report. The author stays. */
function startAfresh(id) {
  const author = form.elements.author.value;
  form.reset();
  form.elements.author.value = author;
  const offered = recent().filter((one) => Number(one.id) !== id);
  fill(others, h("legend", "合并最近的其他检索（须是同一案件的）"),
    offered.slice(0, SEARCHES_OFFERED).map((one) => check(`第 ${one.id} 号：${one.title}`, { name: "also", value: one.id })));
  others.hidden = !offered.length;
}

export function promptReport({ found, ticked, kept }) {
  startAfresh(found.search_id);
  keepDraft(form, `${kept}/report`);
  $(".hint", dialog).textContent = "报告按四个顺位分别检索，" +
    (ticked.size ? `详列已勾选的 ${ticked.size} 件类案` : "详列各顺位最相似的案件（也可以先在结果中勾选）") +
    "，并就每个争议焦点列出正反案例和初步结论。";
  onSubmit(form, async ({ court, higher, author, issues, side, full, mask }) => {
    const body = {
      court: court.value.trim(),
      higher_court: higher.value.trim() || null,
      author: author.value.trim() || null,
      hits: ticked.size ? [...ticked] : null,
      issues: issues.value.split("\n").filter((line) => line.trim()),
      side: side.value || null,
      also: [...others.querySelectorAll(":checked")].map((box) => Number(box.value)),
      full_text: full.checked,
      mask: mask.checked,
    };
    await download(`类案检索报告-${found.search_id}.docx`, `searches/${found.search_id}/report`, body);
    dialog.close();
  });
  dialog.showModal();
}
