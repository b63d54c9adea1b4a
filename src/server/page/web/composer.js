// Where a message is written: its text, its images, and the button that sends or stops.

import { byId, element } from "./dom.js";
import { readPicture } from "./images.js";
import { announce, showError } from "./notice.js";

/**
 * @typedef {import("./messages.js").Draft} Draft
 * @typedef {import("./messages.js").Picture} Picture
 */

const form = byId("composer", HTMLFormElement);
const box = byId("draft", HTMLElement);
const input = byId("message", HTMLTextAreaElement);
const picker = byId("files", HTMLInputElement);
const attachButton = byId("attach", HTMLButtonElement);

// A touch screen has no Shift+Enter, so there Enter breaks the line.
const touchScreen = matchMedia("(pointer: coarse)");

/** @param {KeyboardEvent} event */
export function isSendKey(event) {
  // Safari ends an input method's composition before it reports the Enter that did so.
  const isComposing = event.isComposing || event.keyCode === 229;
  return event.key === "Enter" && !event.shiftKey && !isComposing && !touchScreen.matches;
}

export class Composer {
  /** @type {Picture[]} */
  #images = [];
  /** Settles once every file chosen so far has been read. */
  #reading = Promise.resolve();
  #isBusy = false;

  /** @param {{send: () => void, stop: () => void}} actions */
  constructor({ send, stop }) {
    const sendWhenRead = () => this.#reading.then(() => this.#isBusy || this.#isEmpty || send());
    form.onsubmit = (event) => {
      event.preventDefault();
      if (this.#isBusy) stop();
      else sendWhenRead();
      this.focus();
    };
    input.onkeydown = (event) => {
      if (!isSendKey(event)) return;
      event.preventDefault();
      sendWhenRead();
    };
    input.oninput = () => this.#fitText();
    addEventListener("resize", () => this.#fitText());
    this.#listenForFiles();
  }

  /** @returns {Draft} */
  get draft() {
    return { text: input.value, images: this.#images };
  }

  set draft({ text, images }) {
    input.value = text;
    this.#fitText();
    this.#setImages(images);
  }

  /** Puts an unanswered message before whatever has been typed since. @param {Draft} sent */
  takeBack(sent) {
    const text = [sent.text, input.value].filter(Boolean).join("\n\n");
    this.draft = { text, images: [...sent.images, ...this.#images] };
  }

  /** @param {boolean} isBusy @param {import("./messages.js").Call | undefined} awaitedCall */
  setState(isBusy, awaitedCall) {
    this.#isBusy = isBusy;
    byId("send", HTMLElement).textContent = isBusy ? "Stop" : "Send";
    input.placeholder = awaitedCall ? `Result of ${awaitedCall.name}` : "Message";
    input.ariaLabel = input.placeholder;
  }

  /** @param {boolean} takesImages */
  offerImages(takesImages) {
    attachButton.hidden = !takesImages;
  }

  /** Not on a touch screen, whose keyboard would cover the reply. */
  focus() {
    if (!touchScreen.matches) input.focus();
  }

  get #isEmpty() {
    return input.value.trim() === "" && this.#images.length === 0;
  }

  #fitText() {
    // The box keeps its height meanwhile, or the conversation above it would scroll.
    box.style.minHeight = `${box.offsetHeight}px`;
    input.style.height = "0";
    input.style.height = `${input.scrollHeight}px`;
    box.style.minHeight = "";
  }

  #listenForFiles() {
    attachButton.onclick = () => picker.click();
    picker.onchange = () => {
      this.#attach(picker.files);
      picker.value = "";
    };
    input.onpaste = (event) => {
      const { types, files } = event.clipboardData ?? new DataTransfer();
      // Office programs offer a picture of the copied text too.
      if (files.length === 0 || (types.includes("text/plain") && types.includes("text/html")))
        return;
      event.preventDefault();
      this.#attach(files);
    };
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        box.classList.toggle("dropping", type === "dragover");
        if (type === "drop") this.#attach(event.dataTransfer.files);
      });
    }
  }

  /** @param {FileList | null} files */
  #attach(files) {
    if (attachButton.hidden) return showError("This model cannot see images.");
    for (const file of files ?? []) {
      this.#reading = this.#reading.then(async () => {
        const picture = await readPicture(file).catch(() => null);
        if (!picture) return showError(`${file.name} is not an image that this browser can read.`);
        this.#setImages([...this.#images, picture]);
        announce(`Attached ${file.name}`);
      });
    }
  }

  /** @param {Picture[]} images */
  #setImages(images) {
    this.#images = images;
    const items = images.map((image) => {
      const remove = element("button", { type: "button", ariaLabel: `Remove ${image.name}` }, "×");
      remove.onclick = () => {
        this.#setImages(images.filter((other) => other !== image));
        this.focus();
      };
      return element("li", {}, element("img", { src: image.url, alt: image.name }), remove);
    });
    byId("attachments", HTMLElement).replaceChildren(...items);
  }
}
