// Keeps every chat across visits, and the open one and its draft across a reload.
//
// A tab follows what other tabs write to its chat while it has no change of its own under way. If
// two tabs change one chat at once, both results are kept.

import { showChats, uncoverConversation } from "./chat-list.js";
import { listChats, readChat, writeChat } from "./database.js";
import { randomId } from "./messages.js";
import { hideNotice, showError, showNotice } from "./notice.js";
import { followEnd } from "./scrolling.js";
import { load, store } from "./storage.js";

/**
 * @typedef {import("./messages.js").Message} Message
 * @typedef {object} Entry What a tab knows of a chat's record.
 * @property {string} id
 * @property {string[]} stamps Of the last writes that it made or read.
 * @property {boolean} isStored Whether the record has all that the tab shows.
 */

const TITLE_LENGTH = 80;
const KNOWN_STAMPS = 16;

/** @returns {Entry} */
const newEntry = () => ({ id: randomId(), stamps: [], isStored: true });

/** @param {Message[]} messages */
function titleOf([first]) {
  const image = first && "images" in first ? first.images[0] : undefined;
  const text = first?.text.trim() || image?.name || "Chat";
  return [...text.slice(0, 4 * TITLE_LENGTH).replace(/\s+/g, " ")].slice(0, TITLE_LENGTH).join("");
}

/** A reply that is under way is kept as if it had been stopped. @param {Message[]} messages */
const asEnded = (messages) =>
  messages.map((each) => (each.role === "assistant" ? { ending: "stopped", ...each } : each));

export class SavedChats {
  #chat;
  #entry;
  #otherTabs = new BroadcastChannel("hf2q.chats");
  /** Reads and writes run in turn. */
  #queue = Promise.resolve();

  /** @param {import("./chat.js").Chat} chat */
  constructor(chat) {
    this.#chat = chat;
    const tab = load("sessionStorage", "chat", { messages: [], draft: { text: "", images: [] } });
    this.#entry = tab.entry ?? { ...newEntry(), isStored: tab.messages.length === 0 };
    chat.show(tab.messages);
    chat.composer.draft = tab.draft;
    if (!this.#entry.isStored) this.save();
    this.#otherTabs.onmessage = () => this.#catchUp();
    this.#catchUp();
  }

  save() {
    const entry = this.#entry;
    const messages = asEnded(this.#chat.messages);
    const known = entry.stamps;
    const stamp = randomId();
    entry.stamps = [...known.slice(-KNOWN_STAMPS), stamp];
    entry.isStored = false;
    this.#inTurn("The browser could not store this chat", async () => {
      const summary = { id: entry.id, title: titleOf(messages), updated: Date.now(), stamp };
      entry.id = await writeChat(summary, messages, known);
      entry.isStored = entry.stamps.at(-1) === stamp;
      await this.#publish();
    });
  }

  /** For when the page may go. Says whether a reload would lose nothing. */
  saveTab() {
    if (this.#chat.isBusy) this.save();
    const { messages, composer } = this.#chat;
    const entry = this.#entry;
    const tab = { entry, messages: asEnded(messages), draft: composer.draft };
    if (store("sessionStorage", "chat", tab)) return true;
    // Images may be too large for that place. With no stamp, the record will be read again.
    const rest = { entry: { id: entry.id, stamps: [], isStored: true }, messages: [] };
    return store("sessionStorage", "chat", { ...tab, ...rest }) && entry.isStored;
  }

  /** Whatever is in the composer stays there. */
  startNew() {
    this.#switchTo(newEntry(), []);
  }

  /** @param {Entry} entry @param {Message[]} messages */
  #switchTo(entry, messages) {
    this.#chat.stop();
    const [left, leftMessages] = [this.#entry, this.#chat.messages];
    this.#entry = entry;
    this.#chat.show(messages);
    hideNotice();
    uncoverConversation();
    followEnd();
    this.#chat.composer.focus();
    this.#inTurn("", async () => {
      if (!left.isStored && leftMessages.length > 0) {
        const run = () => this.#switchTo(left, leftMessages);
        showError("The chat that you left could not be stored.", { label: "Go back", run });
      }
      await this.#list();
    });
  }

  /** @param {string} id */
  #open(id) {
    this.#inTurn("The browser could not read that chat", async () => {
      if (id === this.#entry.id) return uncoverConversation();
      const { summary, messages } = await readChat(id);
      this.#switchTo({ id, stamps: summary ? [summary.stamp] : [], isStored: true }, messages);
    });
  }

  /** @param {string} id */
  #remove(id) {
    if (id === this.#entry.id) this.startNew();
    this.#inTurn("The browser could not delete that chat", async () => {
      const { summary, messages } = await readChat(id);
      if (!summary) return;
      await writeChat(summary, [], [summary.stamp]);
      await this.#publish();
      const run = () =>
        this.#inTurn("The browser could not store that chat", async () => {
          await writeChat(summary, messages, []);
          await this.#publish();
        });
      showNotice(`Deleted “${summary.title}”.`, { action: { label: "Undo", run } });
    });
  }

  #catchUp() {
    this.#inTurn("", async () => {
      const entry = this.#entry;
      const { summary, messages } = await readChat(entry.id);
      const isAtRest = entry === this.#entry && entry.isStored && !this.#chat.isInUse;
      if (isAtRest && summary && !entry.stamps.includes(summary.stamp)) {
        entry.stamps = [summary.stamp];
        this.#chat.show(messages);
      }
      await this.#list();
    });
  }

  #publish() {
    this.#otherTabs.postMessage(null);
    return this.#list();
  }

  async #list() {
    const actions = { open: this.#open.bind(this), remove: this.#remove.bind(this) };
    showChats(await listChats(), this.#entry.id, actions);
  }

  /** @param {string} failure Empty if it loses nothing. @param {() => Promise<void>} work */
  #inTurn(failure, work) {
    this.#queue = this.#queue.then(work).catch((error) => {
      if (failure) showError(`${failure}: ${error?.message || error?.name}`);
    });
  }
}
