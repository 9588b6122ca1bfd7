// The HTTP API.

import { $, Problem, h, pause } from "./dom.js";
import { askForKey, heldKey, keyHeaders } from "./keys.js";

const RETRY_MILLISECONDS = 2000;
// Too many requests, and what a proxy answers while the server is away.
const PASSING = [429, 502, 504];

const unreachable = () => Promise.reject(new Problem("连不上服务器：请检查网络，或请管理员查看服务是否在运行。", { passing: true }));
const send = (path, options) => fetch(`api/v1/${path}`, options).catch(unreachable);
const knows = async (key) => (await send("jobs?limit=1", { headers: { Authorization: `Bearer ${key}` } })).status !== 401;

/** A `quiet` request fails rather than ask for a key. */
async function request(method, path, body, { quiet = false } = {}) {
  const key = heldKey();
  const isJson = body !== undefined && !(body instanceof FormData);
  const headers = { "Accept-Language": "zh", ...keyHeaders(), ...(isJson && { "Content-Type": "application/json" }) };
  const response = await send(path, { method, headers, body: isJson ? JSON.stringify(body) : body });
  if (response.ok) return response;
  const { status } = response;
  const { code, detail } = await response.json().catch(() => ({}));
  const toWrite = code === "read_only_key";
  if ((status === 401 || toWrite) && !quiet && (key !== heldKey() || (await askForKey(toWrite, knows)))) {
    return request(method, path, body);
  }
  const passing = PASSING.includes(status) || (method === "GET" && status >= 500);
  throw new Problem(code ? detail : `服务器没有正常应答（${status}），请稍后再试。`, { code, passing });
}

export const get = async (path, options) => (await request("GET", path, undefined, options)).json().catch(unreachable);
export const post = async (path, body, options) => (await request("POST", path, body, options)).json().catch(unreachable);
export const remove = (path) => request("DELETE", path);
export const getDocument = (id) => get(`documents/${encodeURIComponent(id)}`);

/** For `catch`: a failure with one of these codes is none. */
export const allowing = (...codes) => (error) => (codes.includes(error.code) ? null : Promise.reject(error));

/** Try `action` until the server answers or `signal` ends it. Meanwhile the page says so. */
export async function patiently(action, signal) {
  const offline = $("#offline");
  try {
    for (;;) {
      signal.throwIfAborted();
      try {
        return await action();
      } catch (error) {
        if (!error.passing) throw error;
        Object.assign(offline, { textContent: `正在重试。${error.message}`, hidden: false });
      }
      await pause(RETRY_MILLISECONDS);
    }
  } finally {
    offline.hidden = true;
  }
}

/** A list is a field repeated, an object is JSON, and an empty value is left out. */
export async function upload(path, fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    for (const one of [value].flat()) {
      if (one instanceof File) await checkReadable(one);
      if (one !== "" && one != null) form.append(name, one.constructor === Object ? JSON.stringify(one) : one);
    }
  }
  return post(path, form);
}

/** The browser reports a file that it cannot send as a failure of the network. */
const checkReadable = (file) => file.stream().getReader().read().catch(() =>
  Promise.reject(new Problem(`读不了“${file.name}”：文件夹请先压缩成 zip；选定后改动过的文件请重新选择。`)));

export async function download(name, path, body) {
  const response = await request(body ? "POST" : "GET", path, body);
  const href = URL.createObjectURL(await response.blob().catch(unreachable));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
