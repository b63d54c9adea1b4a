// The choice of model. Choosing loads nothing: the next request does.

import { get } from "./api.js";
import { byId, element } from "./dom.js";
import { load, store } from "./storage.js";

const select = byId("model", HTMLSelectElement);

/** Empty if the server has none that can chat, or has not answered yet. */
export const chosenModel = () => select.value;

/** @param {string | null} lastUsed The server's, for a user who has not chosen. */
export async function listModels(lastUsed) {
  /** @type {{data: {id: string, task: string}[]}} */
  const { data } = await get("v1/models");
  const ids = data.filter(({ task }) => task === "generation").map(({ id }) => id);
  const preferred = [select.value, load("localStorage", "model", ""), lastUsed ?? ""];
  select.replaceChildren(...ids.map((id) => element("option", { value: id }, id)));
  if (ids.length === 0) select.append(element("option", { value: "" }, "No model for chat"));
  select.value = preferred.find((id) => ids.includes(id)) ?? ids[0] ?? "";
  select.disabled = ids.length < 2;
}

/** @param {() => void} listener */
export function onModelChoice(listener) {
  select.addEventListener("change", listener);
}

onModelChoice(() => store("localStorage", "model", select.value));
