// Keeps the end of the conversation in view, until the user scrolls away from it.

import { byId } from "./dom.js";

const NEAR_PIXELS = 24;
const FAR_PIXELS = 80; // any nearer, the button would only cover the last lines

const scroller = byId("scroller", HTMLElement);
const button = byId("to-latest", HTMLButtonElement);
let isFollowing = true;
let lastTop = 0;

const distanceToEnd = () => scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop;

// The view also moves up when the text shrinks, but then it is still at the very end.
function update() {
  if (scroller.scrollTop < lastTop && distanceToEnd() > 1) isFollowing = false;
  if (scroller.scrollTop > lastTop && distanceToEnd() < NEAR_PIXELS) isFollowing = true;
  if (isFollowing) scroller.scrollTop = scroller.scrollHeight;
  lastTop = scroller.scrollTop;
  button.hidden = distanceToEnd() < FAR_PIXELS;
}

export function followEnd() {
  isFollowing = true;
  lastTop = scroller.scrollTop;
  update();
}

const resizes = new ResizeObserver(update);
resizes.observe(scroller);
resizes.observe(byId("transcript", HTMLElement));
scroller.onscroll = update;
// Whoever unfolds reasoning wants to read it from its start.
scroller.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.matches("details:not([open]) summary"))
    isFollowing = false;
});
button.onclick = () => {
  followEnd();
  scroller.focus();
};
