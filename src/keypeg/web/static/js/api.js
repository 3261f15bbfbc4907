// Requests to the server. A failure is an ApiError, which is a sentence fit to show.

import { capitalized } from "./dom.js";
import { withTimes } from "./pegs.js";

export class ApiError extends Error {
  /** `status` is 0 when no reply came. `parts` are the typed parts of `text`, if it has any. */
  constructor(text, status, parts = null) {
    const stop = /[.!?]$/.test(text) ? "" : ".";
    const [first, ...rest] = parts?.length ? parts : [{ kind: "text", text }];
    const opening = first.kind === "code" ? first : { ...first, text: capitalized(first.text) };
    const all = [opening, ...rest, { kind: "text", text: stop }];
    super(withTimes(all.map((part) => part.text).join("")));
    Object.assign(this, { status, text: this.message, parts: all });
  }
}

/** For `.catch`: a failed request becomes a value, and any other error stays an error. */
export function failure(error) {
  if (error instanceof ApiError) return error;
  throw error;
}

export function get(path, parameters = {}, { signal } = {}) {
  const given = Object.entries(parameters).filter(([, value]) => value !== null && value !== undefined);
  return request(given.length ? `${path}?${new URLSearchParams(given)}` : path, { signal });
}

export function post(path, body = {}, { signal } = {}) {
  const headers = { "content-type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body), signal });
}

async function request(path, options) {
  let response, text;
  try {
    response = await fetch(path, options);
    text = await response.text();
  } catch {
    throw new ApiError("Keypeg is not answering. Check that it is running, then try again", 0);
  }
  const body = parsed(text);
  if (response.ok && body !== null) return body;
  const detail = typeof body?.detail === "string" ? body.detail : "something went wrong in Keypeg";
  throw new ApiError(detail, response.status, body?.parts);
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
