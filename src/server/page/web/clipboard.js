// Copies text, and says so on the button that asked.

import { element } from "./dom.js";
import { announce, showError } from "./notice.js";

const CONFIRMATION_MS = 1500;

/** @param {string} text @param {HTMLElement} button Its label is "Copy". */
export function copy(text, button) {
  // navigator.clipboard is missing over plain HTTP, as with most servers on a LAN.
  const area = element("textarea", { value: text, readOnly: true, className: "unseen" });
  button.after(area);
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  button.focus();
  if (!copied) return showError("The browser did not allow copying.");
  announce("Copied");
  const label = /** @type {Text} */ (button.firstChild);
  label.data = "Copied";
  setTimeout(() => (label.data = "Copy"), CONFIRMATION_MS);
}
