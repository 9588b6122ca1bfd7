// The key, if the server wants one. It is kept until the tab is closed.

import { $, onSubmit } from "./dom.js";

const dialog = $("#key");
let asking = null;

export const heldKey = () => sessionStorage.getItem("key");

export function keyHeaders() {
  const [key, second] = [heldKey(), sessionStorage.getItem("second")];
  return { ...(key && { Authorization: `Bearer ${key}` }), ...(second && { "Leian-Second-Key": second }) };
}

/**
 * Whether a key was entered that the server `knows`: no other replaces the one that is held.
 * Requests that are refused together share one dialog.
 */
export function askForKey(toWrite, knows) {
  asking ??= new Promise((resolve) => {
    const hint = $(".hint", dialog);
    hint.textContent = toWrite ? "此操作需要写入密钥。" : heldKey() ? "密钥已失效，请重新输入。" : "此服务器需要访问密钥，请向管理员索取。";
    dialog.returnValue = "";
    const form = onSubmit($("form", dialog), async (fields) => {
      // A Chinese input method may type full-width letters.
      const key = fields.key.value.normalize("NFKC").trim();
      if (!/^[!-~]+$/.test(key) || !(await knows(key))) {
        hint.textContent = "密钥不正确，请重新输入。";
        return fields.key.select();
      }
      // A read key is kept beside the write key that follows it, since its searches are its own.
      if (toWrite && !sessionStorage.getItem("second")) sessionStorage.setItem("second", heldKey());
      sessionStorage.setItem("key", key);
      dialog.close("entered");
    });
    dialog.onclose = () => {
      form.reset();
      asking = null;
      resolve(dialog.returnValue === "entered");
    };
    dialog.showModal();
  });
  return asking;
}
