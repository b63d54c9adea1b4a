// Starts the page: joins the chat to the server's figures, and to the browser's storage.

import { Chat } from "./chat.js";
import { byId } from "./dom.js";
import { Monitor } from "./monitor.js";
import { SavedChats } from "./saved-chats.js";
import { showDefaultTemperature } from "./settings.js";

const chat = new Chat({
  onRequest: () => monitor.pollIn(),
  onChange: () => saved.save(),
  startNew: () => saved.startNew(),
});
const saved = new SavedChats(chat);

const monitor = new Monitor((model, requests) => {
  // Whether a model can see is known only once it is loaded.
  chat.composer.offerImages(model?.takes_images ?? true);
  showDefaultTemperature(model?.sampling.temperature);
  if (chat.isBusy) chat.transcript.lastReply?.showProgress(requests);
});

byId("new-chat", HTMLElement).onclick = () => saved.startNew();
addEventListener("keydown", ({ key, isComposing }) => {
  if (key === "Escape" && !isComposing && !document.querySelector("dialog[open]")) chat.stop();
});

// A hidden tab may be discarded with no further event.
document.addEventListener("visibilitychange", () => saved.saveTab());
addEventListener("beforeunload", (event) => {
  if (!saved.saveTab() && chat.messages.length > 0) event.preventDefault();
});
