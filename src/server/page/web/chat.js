// The conversation, and what the user can do to it. One reply is asked for at a time.
//
// Nothing is lost to a failure: if a request brings no part of a reply, the conversation goes back
// to what it was, and the message goes back into the composer.

import { ApiError, startChat } from "./api.js";
import { Composer } from "./composer.js";
import { addChunk, awaitedCall, isEmpty, newReply, toRequest } from "./messages.js";
import { chosenModel } from "./models.js";
import { announce, hideNotice, showError, showNotice } from "./notice.js";
import { remarkOn } from "./reply-view.js";
import { followEnd } from "./scrolling.js";
import { settingsAreValid, withSettings } from "./settings.js";
import { askForToken } from "./token.js";
import { Transcript } from "./transcript.js";

/**
 * @typedef {import("./messages.js").Message} Message
 * @typedef {import("./messages.js").Reply} Reply
 */

export class Chat {
  composer = new Composer({ send: () => this.#send(), stop: () => this.stop() });
  transcript = new Transcript(() => this.#regenerate());
  /** @type {Message[]} */
  #messages = [];
  /** The one under way. @type {{abort: AbortController, undo: () => void} | null} */
  #request = null;
  #onRequest;

  /** @param {Message[]} messages @param {() => void} onRequest */
  constructor(messages, onRequest) {
    this.#onRequest = onRequest;
    this.#set(messages);
  }

  get messages() {
    return this.#messages;
  }

  get isBusy() {
    return this.#request !== null;
  }

  stop() {
    this.#end("stopped");
  }

  /** Whatever is in the composer stays there. */
  clear() {
    this.stop();
    const before = this.#messages;
    this.#set([]);
    this.composer.focus();
    if (before.length === 0) return;
    showNotice("Started a new chat.", { action: { label: "Undo", run: () => this.#set(before) } });
  }

  /** @param {Message[]} messages */
  #set(messages) {
    this.#messages = messages;
    this.transcript.show(messages);
    this.composer.setState(this.isBusy, awaitedCall(messages));
  }

  #send() {
    if (!settingsAreValid()) return;
    const before = this.#messages;
    const { draft } = this.composer;
    const call = awaitedCall(before);
    this.composer.draft = { text: "", images: [] };
    this.#set([...before, { ...draft, role: call ? "tool" : "user", call }]);
    if (awaitedCall(this.#messages)) return;
    this.#ask(this.#messages, () => {
      this.#set(before);
      this.composer.takeBack(draft);
    });
  }

  #regenerate() {
    if (this.isBusy || !settingsAreValid()) return;
    const before = this.#messages;
    this.#ask(before.slice(0, -1), () => this.#set(before));
    this.composer.focus();
  }

  /** @param {Message[]} history @param {() => void} undo */
  async #ask(history, undo) {
    const reply = newReply(chosenModel());
    const abort = new AbortController();
    this.#request = { abort, undo };
    this.#set([...history, reply]);
    hideNotice();
    followEnd();
    announce("Waiting for the reply");
    this.#onRequest();
    try {
      const fields = { model: reply.model, ...withSettings(history.map(toRequest)) };
      const { headers, chunks } = await startChat(fields, reply.id, abort.signal);
      if (headers.has("x-hf2q-truncated-tokens")) reply.history = "truncated";
      if (headers.has("x-hf2q-summarized-tokens")) reply.history = "summarized";
      for await (const chunk of chunks) {
        if (abort.signal.aborted) return;
        addChunk(reply, chunk);
        this.transcript.lastReply?.drawSoon();
      }
      if (!abort.signal.aborted) this.#end("stop");
    } catch (error) {
      if (abort.signal.aborted) return;
      this.#end("failed", error instanceof ApiError ? error : new ApiError(String(error)));
    }
  }

  /** @param {Reply["ending"]} ending Unless the server has given one. @param {ApiError} [error] */
  #end(ending, error) {
    if (!this.#request) return;
    const { abort, undo } = this.#request;
    const reply = /** @type {Reply} */ (this.#messages.at(-1));
    this.#request = null;
    abort.abort();
    if (!reply.ending && isEmpty(reply)) {
      undo();
      return error ? this.#explain(error) : announce("Stopped.");
    }
    reply.ending ??= ending;
    reply.error = error?.sentence;
    this.#set(this.#messages);
    const calls = reply.calls.map(({ name }) => `Calls ${name}.`);
    announce([this.transcript.lastReply?.spokenText, ...calls, remarkOn(reply)].join(" "));
  }

  /** @param {ApiError} error */
  #explain(error) {
    if (error.status === 401) return askForToken({ afterRefusal: true });
    const isTooLong = error.code === "context_length_exceeded" || error.status === 413;
    const couldBeHistory = isTooLong || error.code === "no_mmproj_loaded";
    const newChat = { label: "New chat", run: () => this.clear() };
    showError(error.sentence, couldBeHistory && this.#messages.length > 0 ? newChat : undefined);
  }
}
