// A conversation as plain data, and its translation to and from Chat Completions.

/**
 * @typedef {{name: string, url: string}} Picture The URL is a data URI.
 * @typedef {{text: string, images: Picture[]}} Draft
 * @typedef {{id: string, name: string, arguments: string}} Call
 * @typedef {Draft & {role: "user" | "tool", call?: Call}} Typed A tool's result names its call.
 *
 * @typedef {object} Reply
 * @property {"assistant"} role
 * @property {string} id The request's.
 * @property {string} model
 * @property {string} text
 * @property {string} reasoning
 * @property {Call[]} calls
 * @property {"stop" | "length" | "tool_calls" | "stopped" | "failed"} [ending] Once it has one.
 * @property {string} [error] Why it failed.
 * @property {"truncated" | "summarized"} [history] What the server did to make the chat fit.
 * @property {{tokens: number, perSecond: number, firstTokenMs: number}} [speed]
 *
 * @typedef {{before: Message[][], after: Message[][]}} Versions See versions.js.
 * @typedef {(Typed | Reply) & {versions?: Versions}} Message
 */

export const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @param {string} model @returns {Reply} */
export function newReply(model) {
  const id = `page-${randomId()}`;
  return { role: "assistant", id, model, text: "", reasoning: "", calls: [] };
}

/** @param {Reply} reply */
export const isEmpty = (reply) => !reply.text && !reply.reasoning && reply.calls.length === 0;

/** @param {Reply} reply @param {any} chunk */
export function addChunk(reply, { choices: [choice], usage, x_hf2q_timing: timing }) {
  const delta = choice?.delta ?? {};
  reply.text += delta.content ?? "";
  reply.reasoning += delta.reasoning_content ?? delta.reasoning ?? "";
  for (const { index, id, function: part } of delta.tool_calls ?? []) {
    reply.calls[index] ??= { id, name: part.name, arguments: "" };
    reply.calls[index].arguments += part.arguments ?? "";
  }
  if (choice?.finish_reason) reply.ending = choice.finish_reason;
  if (!usage) return;
  reply.speed = {
    tokens: usage.completion_tokens,
    perSecond: timing.decode_tokens_per_sec,
    firstTokenMs: timing.time_to_first_token_ms,
  };
}

/** Those of a reply that was cut off are shown, but not answered. @param {Reply} reply */
const finishedCalls = (reply) => (reply.ending === "tool_calls" ? reply.calls : []);

/** The call whose result is to be typed next, if any. @param {Message[]} messages */
export function awaitedCall(messages) {
  const index = messages.findLastIndex(({ role }) => role !== "tool");
  const reply = messages[index];
  return reply?.role === "assistant"
    ? finishedCalls(reply)[messages.length - 1 - index]
    : undefined;
}

/** @param {Message} message */
export function toRequest(message) {
  if (message.role === "assistant") {
    const calls = finishedCalls(message).map(({ id, ...rest }) => ({ id, function: rest }));
    const { role, text, reasoning } = message;
    return { role, content: text, reasoning_content: reasoning, tool_calls: calls };
  }
  const { role, text, images, call } = message;
  const parts = images.map(({ url }) => ({ type: "image_url", image_url: { url } }));
  const content = parts.length > 0 ? [...parts, { type: "text", text }] : text;
  return { role, content, tool_call_id: call?.id };
}
