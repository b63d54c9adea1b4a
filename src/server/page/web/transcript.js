// Shows a list of messages, each as an article that stays for as long as its message does.

import { copy } from "./clipboard.js";
import { byId, element } from "./dom.js";
import { ReplyView } from "./reply-view.js";

/** @typedef {import("./messages.js").Message} Message */

const list = byId("transcript", HTMLElement);

/** What a user typed is shown as it was typed. @param {import("./messages.js").Typed} message */
function typedArticle({ role, text, images, call }) {
  return element(
    "article",
    { className: role },
    element("h2", { className: call ? "" : "unseen" }, call ? `Result of ${call.name}` : "You"),
    ...images.map(({ name, url }) => element("img", { src: url, alt: name })),
    element("p", { className: "typed", dir: "auto" }, text),
  );
}

export class Transcript {
  /** @type {{message: Message, article: HTMLElement, view?: ReplyView}[]} */
  #shown = [];
  #regenerate;

  /** @param {() => void} regenerate */
  constructor(regenerate) {
    this.#regenerate = regenerate;
    list.onclick = ({ target }) => {
      if (!(target instanceof HTMLElement) || !target.matches(".copy-code")) return;
      copy(target.closest("figure")?.querySelector("code")?.textContent ?? "", target);
    };
  }

  /** The last message's view, if that is a reply. */
  get lastReply() {
    return this.#shown.at(-1)?.view;
  }

  /** @param {Message[]} messages */
  show(messages) {
    const kept = this.#shown.findLastIndex(({ message }, index) => message === messages[index]) + 1;
    for (const { article } of this.#shown.splice(kept)) article.remove();
    for (const message of messages.slice(kept)) {
      const shown = this.#present(message);
      this.#shown.push(shown);
      list.append(shown.article);
    }
    this.lastReply?.draw();
  }

  /** @param {Message} message */
  #present(message) {
    if (message.role !== "assistant") return { message, article: typedArticle(message) };
    const view = new ReplyView(message, this.#regenerate);
    return { message, article: view.article, view };
  }
}
