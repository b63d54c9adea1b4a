// Starts the page: joins the chat to the server's figures, and carries it over a reload.

import { Chat } from "./chat.js";
import { byId } from "./dom.js";
import { Monitor } from "./monitor.js";
import { showDefaultTemperature } from "./settings.js";
import { load, store } from "./storage.js";

const saved = load("sessionStorage", "chat", { messages: [], draft: { text: "", images: [] } });
const chat = new Chat(saved.messages, () => monitor.pollIn());
chat.composer.draft = saved.draft;

const monitor = new Monitor((model, requests) => {
  // Whether a model can see is known only once it is loaded.
  chat.composer.offerImages(model?.takes_images ?? true);
  showDefaultTemperature(model?.sampling.temperature);
  if (chat.isBusy) chat.transcript.lastReply?.showProgress(requests);
});

byId("new-chat", HTMLElement).onclick = () => chat.clear();
addEventListener("keydown", ({ key, isComposing }) => {
  if (key === "Escape" && !isComposing && !document.querySelector("dialog[open]")) chat.stop();
});

/** Says whether it fitted. A reply that is under way is kept as if it had been stopped. */
function save() {
  const messages = chat.messages.map((message) =>
    message.role === "assistant" ? { ending: "stopped", ...message } : message,
  );
  return store("sessionStorage", "chat", { messages, draft: chat.composer.draft });
}

// A hidden tab may be discarded with no further event.
document.addEventListener("visibilitychange", save);
addEventListener("beforeunload", (event) => {
  if (!save() && chat.messages.length > 0) event.preventDefault();
});
