// Tells the user things: in the one notice above the composer, and through a screen reader.

import { byId } from "./dom.js";

/** @typedef {{label: string, run: () => void}} Action */

const box = byId("notice", HTMLElement);
const button = byId("notice-action", HTMLButtonElement);

/** @param {string} text */
export function announce(text) {
  byId("announcer", HTMLElement).textContent = text;
}

/** @param {string} text @param {{isError?: boolean, action?: Action}} options */
export function showNotice(text, { isError = false, action } = {}) {
  byId("notice-text", HTMLElement).textContent = text;
  box.classList.toggle("error", isError);
  box.hidden = false;
  button.hidden = !action;
  button.textContent = action?.label ?? "";
  button.onclick = () => {
    dismiss();
    action?.run();
  };
  announce(text);
}

/** @param {string} text @param {Action} [action] */
export function showError(text, action) {
  showNotice(text, { isError: true, action });
}

export function hideNotice() {
  box.hidden = true;
}

function dismiss() {
  hideNotice();
  byId("message", HTMLElement).focus();
}

byId("notice-close", HTMLElement).onclick = dismiss;
