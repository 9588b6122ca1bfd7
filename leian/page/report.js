// The dialog that asks for a search report.

import { download } from "./api.js";
import { $, h, onSubmit } from "./dom.js";

const field = (label, name, more) => h("label.field", label, h("input", { name, maxlength: 200, ...more }));

const dialog = h("dialog.prompt", { id: "report", "aria-label": "类案检索报告" },
  h("form",
    h("h2", "类案检索报告"),
    h("p.hint"),
    field("审理本案的法院", "court", { required: true, placeholder: "法院全称" }),
    field("上一级法院", "higher", { placeholder: "留空则自动判断" }),
    field("检索人", "author"),
    h("label.check", h("input", { name: "mask", type: "checkbox", checked: true }), "隐去身份证号、电话和账号"),
    h("footer",
      h("button.close", { type: "button", onclick: () => dialog.close() }, "取消"),
      h("button.primary", "生成报告"))));
document.body.append(dialog);

export function promptReport({ found, ticked }) {
  $(".hint", dialog).textContent = "报告按四个顺位分别检索，" +
    (ticked.size ? `详列已勾选的 ${ticked.size} 件类案` : "详列各顺位最相似的案件（也可以先在结果中勾选）") +
    "；分析意见留待检索人填写。";
  onSubmit($("form", dialog), async ({ court, higher, author, mask }) => {
    const body = {
      court: court.value.trim(),
      higher_court: higher.value.trim() || null,
      author: author.value.trim() || null,
      hits: ticked.size ? [...ticked] : null,
      mask: mask.checked,
    };
    await download(`类案检索报告-${found.search_id}.docx`, `searches/${found.search_id}/report`, body);
    dialog.close();
  });
  dialog.showModal();
}
