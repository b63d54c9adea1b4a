// The conversation, and what the user can do to it. One reply is asked for at a time.
//
// Nothing is lost to a failure: if a request brings no part of a reply, the conversation goes back
// to what it was, and the message goes back into the composer.

import { ApiError, startChat } from "./api.js";
import { Composer } from "./composer.js";
import { addChunk, awaitedCall, isEmpty, newReply, toRequest } from "./messages.js";
import { chosenModel } from "./models.js";
import { announce, hideNotice, showError } from "./notice.js";
import { remarkOn } from "./reply-view.js";
import { followEnd } from "./scrolling.js";
import { settingsAreValid, withSettings } from "./settings.js";
import { askForToken } from "./token.js";
import { Transcript } from "./transcript.js";
import { fork, withVersion } from "./versions.js";

/**
 * @typedef {import("./messages.js").Draft} Draft
 * @typedef {import("./messages.js").Message} Message
 * @typedef {import("./messages.js").Reply} Reply
 */

export class Chat {
  composer = new Composer({ send: () => this.#send(), stop: () => this.stop() });
  transcript = new Transcript({
    edit: (index, text) => this.#edit(index, text),
    regenerate: (index) => this.#regenerate(index),
    choose: (index, number) => this.isBusy || this.#set(withVersion(this.#messages, index, number)),
  });
  /** @type {Message[]} */
  #messages = [];
  /** The one under way. @type {{abort: AbortController, undo: () => void} | null} */
  #request = null;
  #page;

  /** @param {{onRequest: () => void, onChange: () => void, startNew: () => void}} page */
  constructor(page) {
    this.#page = page;
  }

  get messages() {
    return this.#messages;
  }

  get isBusy() {
    return this.#request !== null;
  }

  /** Whether showing other messages would lose something. */
  get isInUse() {
    return this.isBusy || this.transcript.isEditing;
  }

  stop() {
    this.#end("stopped");
  }

  /** This is no change to report. @param {Message[]} messages */
  show(messages) {
    this.#messages = messages;
    this.transcript.show(messages);
    this.composer.setState(this.isBusy, awaitedCall(messages));
  }

  /** @param {Message[]} messages */
  #set(messages) {
    this.show(messages);
    this.#page.onChange();
  }

  #send() {
    if (!settingsAreValid()) return;
    const { draft } = this.composer;
    this.composer.draft = { text: "", images: [] };
    this.#say(this.#messages.length, draft);
  }

  /** @param {number} index @param {string} text */
  #edit(index, text) {
    if (this.isBusy || !settingsAreValid()) return;
    const { images } = /** @type {Draft} */ (this.#messages[index]);
    this.#say(index, { text, images });
    this.composer.focus();
  }

  /** @param {number} index Where the message goes. @param {Draft} draft */
  #say(index, draft) {
    const before = this.#messages;
    const call = awaitedCall(before.slice(0, index));
    const after = fork(before, index, { ...draft, role: call ? "tool" : "user", call });
    if (awaitedCall(after)) return this.#set(after);
    this.#ask(after, after.length, () => {
      this.#set(before);
      this.composer.takeBack(draft);
    });
  }

  /** @param {number} index */
  #regenerate(index) {
    if (this.isBusy || !settingsAreValid()) return;
    const before = this.#messages;
    this.#ask(before, index, () => this.#set(before));
    this.composer.focus();
  }

  /** @param {Message[]} messages @param {number} index Of the reply. @param {() => void} undo */
  async #ask(messages, index, undo) {
    const history = messages.slice(0, index);
    const reply = newReply(chosenModel());
    const abort = new AbortController();
    this.#request = { abort, undo };
    this.#set(fork(messages, index, reply));
    hideNotice();
    followEnd();
    announce("Waiting for the reply");
    this.#page.onRequest();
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
    const newChat = { label: "New chat", run: this.#page.startNew };
    showError(error.sentence, couldBeHistory && this.#messages.length > 0 ? newChat : undefined);
  }
}
