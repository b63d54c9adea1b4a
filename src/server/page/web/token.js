// The server's access token, and the dialog that asks for it.

import { byId } from "./dom.js";
import { load, store } from "./storage.js";

const dialog = byId("token-dialog", HTMLDialogElement);
const input = byId("token", HTMLInputElement);
let token = load("sessionStorage", "token", "");

/** @returns {Record<string, string>} */
export function authorization() {
  return token ? { Authorization: `Bearer ${token}` } : {};
}

/** @param {{afterRefusal: boolean}} options */
export function askForToken({ afterRefusal }) {
  if (dialog.open) return;
  byId("token-refused", HTMLElement).hidden = !(afterRefusal && token);
  input.value = token;
  dialog.showModal();
  input.select();
}

/** @param {() => void} listener Runs whenever a token has been entered. */
export function onToken(listener) {
  dialog.addEventListener("submit", listener);
}

byId("token-form", HTMLElement).onsubmit = () => {
  token = input.value.trim();
  store("sessionStorage", "token", token);
};
byId("token-cancel", HTMLElement).onclick = () => dialog.close();
byId("open-token", HTMLElement).onclick = () => askForToken({ afterRefusal: false });
