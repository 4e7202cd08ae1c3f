// Calls to the server.

import { $ } from "./dom.js";
import { set } from "./store.js";
import { word } from "./words.js";

const TIMEOUT_MS = 30000, RETRY_MS = 3000, NOTICE_MS = 10000;
let noticeTimer = 0;

export function notice(text) {
  Object.assign($("notice"), { textContent: text, hidden: !text });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => ($("notice").hidden = true), NOTICE_MS);
}

// A call that fails at once is tried again under its key. None is sent late: it could move the robot.
export async function send(method, path, body, timeout = TIMEOUT_MS) {
  const json = body !== undefined && !(body instanceof Blob);
  const headers = { "Idempotency-Key": crypto.randomUUID(), ...(json && { "Content-Type": "application/json" }) };
  const options = { method, headers, body: json ? JSON.stringify(body) : body };
  const began = performance.now();
  const attempt = () => fetch(`api/${path}`, { ...options, signal: AbortSignal.timeout(timeout) });
  const response = await attempt().catch((error) =>
    method === "POST" && performance.now() - began < RETRY_MS ? attempt() : Promise.reject(error));
  if (response.status === 401 && !(method === "POST" && path === "session")) set("me", null);
  return response;
}

// Gives the reply, or null once it has told the person why not.
export async function call(method, path, body, timeout) {
  try {
    const response = await send(method, path, body, timeout);
    const reply = await response.json().catch(() => ({ message: response.statusText }));
    if (response.ok) return reply;
    notice(reply.message);
  } catch {
    notice(word("notSent"));
  }
  return null;
}

export async function read(path) {
  try {
    const response = await send("GET", path);
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

export function command(path, body) {
  notice("");
  return call("POST", path, body);
}
