// The list of saved chats, beside the conversation or on a narrow screen over it.

import { byId, element } from "./dom.js";

const panel = byId("chats", HTMLElement);
const list = byId("chat-list", HTMLElement);
const toggle = byId("toggle-chats", HTMLButtonElement);
const wideScreen = matchMedia("(min-width: 64rem)");

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  panel.hidden = !isOpen;
  toggle.ariaExpanded = String(isOpen);
}

export function uncoverConversation() {
  if (!wideScreen.matches) setOpen(false);
}

/**
 * @param {import("./database.js").Summary[]} summaries
 * @param {string} openId
 * @param {{open: (id: string) => void, remove: (id: string) => void}} actions
 */
export function showChats(summaries, openId, { open, remove }) {
  const focused = list.querySelector(":focus")?.id;
  const items = summaries.map(({ id, title, updated }) => {
    const name = element("button", { className: "quiet name", id: `open-${id}` }, title);
    name.dir = "auto";
    name.title = `${title}\n${new Date(updated).toLocaleString()}`;
    name.ariaCurrent = String(id === openId);
    name.onclick = () => open(id);
    const cross = element("button", { className: "quiet", id: `delete-${id}` }, "×");
    cross.ariaLabel = `Delete ${title}`;
    cross.onclick = () => remove(id);
    return element("li", {}, name, cross);
  });
  list.replaceChildren(...items);
  if (focused) (document.getElementById(focused) ?? toggle).focus();
}

toggle.onclick = () => setOpen(panel.hidden);
wideScreen.onchange = () => setOpen(wideScreen.matches);
byId("scroller", HTMLElement).addEventListener("click", uncoverConversation);
setOpen(wideScreen.matches);
