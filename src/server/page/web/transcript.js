// Shows a list of messages, each as an article that stays for as long as its message does.

import { copy } from "./clipboard.js";
import { byId, element } from "./dom.js";
import { ReplyView } from "./reply-view.js";
import { typedArticle } from "./typed-view.js";

/**
 * @typedef {import("./messages.js").Message} Message
 * @typedef {object} Actions Each is given the index of its message.
 * @property {(index: number, text: string) => void} edit
 * @property {(index: number) => void} regenerate
 * @property {(index: number, version: number) => void} choose
 */

const list = byId("transcript", HTMLElement);

export class Transcript {
  /** @type {{message: Message, article: HTMLElement, view?: ReplyView}[]} */
  #shown = [];
  #actions;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
    list.onclick = ({ target }) => {
      if (!(target instanceof HTMLElement) || !target.matches(".copy-code")) return;
      copy(target.closest("figure")?.querySelector("code")?.textContent ?? "", target);
    };
  }

  /** The last message's view, if that is a reply. */
  get lastReply() {
    return this.#shown.at(-1)?.view;
  }

  get isEditing() {
    return list.querySelector(".editor") !== null;
  }

  /** @param {Message[]} messages */
  show(messages) {
    const kept = this.#shown.findLastIndex(({ message }, index) => message === messages[index]) + 1;
    for (const { article } of this.#shown.splice(kept)) article.remove();
    for (const message of messages.slice(kept)) {
      const shown = this.#present(message, this.#shown.length);
      this.#shown.push(shown);
      list.append(shown.article);
    }
    this.lastReply?.draw();
  }

  /** @param {Message} message @param {number} index */
  #present(message, index) {
    const versions = this.#versionPicker(message, index);
    if (message.role !== "assistant") {
      const article = typedArticle(message, (text) => this.#actions.edit(index, text), versions);
      return { message, article };
    }
    const view = new ReplyView(message, () => this.#actions.regenerate(index), versions);
    return { message, article: view.article, view };
  }

  /** Empty if the message has one version. @param {Message} message @param {number} index */
  #versionPicker({ versions }, index) {
    const picker = element("div", { className: "versions forks" });
    if (!versions) return picker;
    const number = versions.before.length;
    const count = number + 1 + versions.after.length;
    /** @param {string} sign @param {string} ariaLabel @param {number} wanted */
    const step = (sign, ariaLabel, wanted) => {
      const onclick = () => {
        this.#actions.choose(index, wanted);
        const { article } = this.#shown[index];
        const same = article.querySelector(`[aria-label="${ariaLabel}"]:enabled`);
        /** @type {HTMLElement} */ (same ?? article.querySelector(".versions :enabled")).focus();
      };
      const disabled = wanted < 0 || wanted >= count;
      return element("button", { className: "quiet", ariaLabel, disabled, onclick }, sign);
    };
    picker.append(
      step("‹", "Previous version", number - 1),
      `${number + 1} / ${count}`,
      step("›", "Next version", number + 1),
    );
    return picker;
  }
}
