// The settings dialog. What is typed there is kept at once, and read for each request.

import { byId } from "./dom.js";
import { load, store } from "./storage.js";

const dialog = byId("settings", HTMLDialogElement);
const form = byId("settings-form", HTMLFormElement);
const tools = byId("tools", HTMLTextAreaElement);

const values = () => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));

function checkTools() {
  try {
    const isList = Array.isArray(JSON.parse(tools.value.trim() || "[]"));
    tools.setCustomValidity(isList ? "" : "The tools must be a JSON array.");
  } catch (error) {
    tools.setCustomValidity(`The tools are not JSON: ${/** @type {Error} */ (error).message}`);
  }
}

/** If they are not, the dialog opens and points at the mistake. */
export function settingsAreValid() {
  if (form.checkValidity()) return true;
  dialog.showModal();
  return form.reportValidity();
}

/** An empty setting is left to the server. @param {object[]} messages */
export function withSettings(messages) {
  const { system, temperature, reasoning } = values();
  return {
    messages: system.trim() ? [{ role: "system", content: system }, ...messages] : messages,
    temperature: temperature ? Number(temperature) : undefined,
    hf2q_enable_thinking: reasoning ? reasoning === "on" : undefined,
    tools: tools.value.trim() ? JSON.parse(tools.value) : undefined,
  };
}

/** @param {number | undefined} temperature */
export function showDefaultTemperature(temperature) {
  const hint = temperature === undefined ? "Default" : `Default (${temperature})`;
  byId("temperature", HTMLInputElement).placeholder = hint;
}

for (const [name, value] of Object.entries(load("localStorage", "settings", {}))) {
  const field = form.elements.namedItem(name);
  if (field && "value" in field) field.value = value;
}
checkTools();
form.oninput = () => {
  checkTools();
  store("localStorage", "settings", values());
};
byId("open-settings", HTMLElement).onclick = () => dialog.showModal();
