// The server's HTTP API, as docs/api.md describes it. Whatever fails throws an ApiError.

import { authorization } from "./token.js";

export class ApiError extends Error {
  /** @param {string} message @param {number} status 0 if none came. @param {string | null} code */
  constructor(message, status = 0, code = null) {
    super(message);
    this.status = status;
    this.code = code;
  }

  /** The server writes its messages as clauses. */
  get sentence() {
    return this.message.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1)) + ".";
  }
}

/** @param {string} path @param {RequestInit} options */
async function request(path, options = {}) {
  const headers = { ...authorization(), ...options.headers };
  const response = await fetch(path, { ...options, headers, cache: "no-store" }).catch(() => {
    throw new ApiError("the server cannot be reached");
  });
  if (response.ok) return response;
  const error = (await response.json().catch(() => null))?.error; // a proxy's is not JSON
  const message = error?.message ?? `the server answered with status ${response.status}`;
  throw new ApiError(message, response.status, error?.code);
}

/** @param {string} path @returns {Promise<any>} */
export async function get(path) {
  const response = await request(path);
  return response.json().catch(() => {
    throw new ApiError("the server's answer is not JSON");
  });
}

/**
 * Starts a streamed chat completion.
 * @param {object} fields @param {string} id The request's, in the runtime's list and in the log.
 * @param {AbortSignal} signal
 */
export async function startChat(fields, id, signal) {
  const response = await request("v1/chat/completions", {
    method: "POST",
    headers: { "Content-Type": "application/json", "x-request-id": id },
    body: JSON.stringify({ ...fields, stream: true, stream_options: { include_usage: true } }),
    signal,
  });
  return { headers: response.headers, chunks: readChunks(response) };
}

/** The server writes each event's data on one line. @param {Response} response */
async function* readChunks(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const text = (await reader?.read().catch(() => null))?.value;
    if (text === undefined) throw new ApiError("the connection was lost before the reply ended");
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines.filter((each) => each.startsWith("data: "))) {
      if (line === "data: [DONE]") return;
      const chunk = JSON.parse(line.slice("data: ".length));
      if (chunk.error) throw new ApiError(chunk.error.message, 500, chunk.error.code);
      yield chunk;
    }
  }
}
