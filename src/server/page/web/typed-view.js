// Shows what a user typed as it was typed, and lets them edit it.

import { isSendKey } from "./composer.js";
import { element } from "./dom.js";

const MAX_EDITOR_ROWS = 16;

/**
 * @param {import("./messages.js").Typed} message
 * @param {(text: string) => void} send
 * @param {() => void} cancel
 */
function editorFor({ text, images }, send, cancel) {
  const input = element("textarea", { value: text, dir: "auto", ariaLabel: "Edited message" });
  input.rows = Math.min(text.split("\n").length + Math.ceil(text.length / 80) + 1, MAX_EDITOR_ROWS);
  const buttons = element(
    "div",
    {},
    element("button", { type: "button", onclick: cancel }, "Cancel"),
    element("button", { className: "primary" }, "Send again"),
  );
  const form = element("form", { className: "editor" }, input, buttons);
  form.onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim() || images.length > 0) send(input.value);
  };
  input.onkeydown = (event) => {
    if (event.key === "Escape" && !event.isComposing) cancel();
    if (!isSendKey(event)) return;
    event.preventDefault();
    form.requestSubmit();
  };
  return form;
}

/**
 * @param {import("./messages.js").Typed} message
 * @param {(text: string) => void} send For its edited text.
 * @param {HTMLElement} versions
 */
export function typedArticle(message, send, versions) {
  const { role, text, images, call } = message;
  const bubble = element(
    "div",
    { className: "bubble" },
    element("h2", { className: call ? "" : "unseen" }, call ? `Result of ${call.name}` : "You"),
    ...images.map(({ name, url }) => element("img", { src: url, alt: name })),
    element("p", { className: "typed", dir: "auto" }, text),
  );
  const edit = element("button", { className: "quiet forks" }, "Edit");
  const actions = element("div", { className: "actions" }, versions, edit);
  const article = element("article", { className: role }, bubble, actions);
  edit.onclick = () => {
    const cancel = () => {
      article.replaceChildren(bubble, actions);
      edit.focus();
    };
    article.replaceChildren(editorFor(message, send, cancel));
    article.querySelector("textarea")?.focus();
  };
  return article;
}
