// Shows one reply as it arrives: its folded reasoning, its text, its calls, and how it ended.

import { copy } from "./clipboard.js";
import { element, setText } from "./dom.js";
import { formatRate, formatShare } from "./format.js";
import { codeTree } from "./markdown/render.js";
import { patch } from "./markdown/tree.js";
import { MarkdownView } from "./markdown/view.js";
import { isEmpty } from "./messages.js";

/** @typedef {import("./messages.js").Reply} Reply */

// A slow drawing earns this many times as long a pause, so the page answers whatever the text.
const PAUSE_FACTOR = 4;

/** @param {Reply} reply */
export function remarkOn(reply) {
  const remarks = [
    reply.error,
    reply.ending === "stopped" && "Stopped.",
    reply.ending === "length" && "The reply was cut off at the token limit.",
    reply.ending === "stop" && !reply.text && "The model gave no answer.",
    reply.history === "truncated" && "The oldest messages no longer fit, and were left out.",
    reply.history === "summarized" && "The oldest messages no longer fit, and were summarized.",
  ];
  return remarks.filter(Boolean).join(" ");
}

/** @param {Reply} reply */
function speedOf({ speed }) {
  if (!speed) return "";
  const tokens = `${speed.tokens} token${speed.tokens === 1 ? "" : "s"}`;
  const wait = `first after ${(speed.firstTokenMs / 1000).toFixed(2)} s`;
  return [tokens, speed.perSecond && formatRate(speed.perSecond), wait].filter(Boolean).join(" · ");
}

/** @param {import("./monitor.js").Activity | undefined} activity */
function describe(activity) {
  switch (activity?.phase) {
    case "loading":
      return "Loading the model…";
    case "queued":
      return "Waiting in the queue…";
    case "prefill":
      return (
        "Reading the prompt… " + formatShare(activity.prefilled_tokens, activity.prompt_tokens)
      );
    default:
      return "Working…";
  }
}

export class ReplyView {
  #reply;
  #summary = element("summary");
  #reasoningBox = element("div", { className: "markdown" });
  #fold = element("details", { className: "reasoning" }, this.#summary, this.#reasoningBox);
  #textBox = element("div", { className: "markdown answer" });
  #callsBox = element("div", { className: "markdown calls" });
  #progress = element("p", { className: "progress" }, describe(undefined));
  #remark = element("p", { className: "remark" });
  #speed = element("span");
  #copyButton = element("button", { className: "quiet" }, "Copy");

  #reasoning = new MarkdownView(this.#reasoningBox);
  #text = new MarkdownView(this.#textBox);
  /** @type {import("./markdown/tree.js").Tree[]} */
  #calls = [];
  #isDrawPending = false;
  #pauseMs = 0;

  /** @param {Reply} reply @param {() => void} regenerate @param {HTMLElement} versions */
  constructor(reply, regenerate, versions) {
    this.#reply = reply;
    this.#copyButton.onclick = () => copy(reply.text, this.#copyButton);
    this.#fold.ontoggle = () => this.draw();
    const again = element("button", { className: "quiet forks" }, "Regenerate");
    again.onclick = regenerate;
    this.article = element(
      "article",
      { className: "assistant" },
      element("h2", { className: "unseen" }, reply.model || "Model"),
      ...[this.#fold, this.#textBox, this.#callsBox, this.#progress, this.#remark],
      element("div", { className: "actions" }, this.#copyButton, again, versions, this.#speed),
    );
    this.draw();
  }

  /** The answer without its Markdown. */
  get spokenText() {
    return this.#textBox.innerText;
  }

  /** @param {import("./monitor.js").Activity[]} requests */
  showProgress(requests) {
    setText(this.#progress, describe(requests.find(({ id }) => id === this.#reply.id)));
  }

  /** However often this is called, it draws at most once a frame, and not in a hidden tab. */
  drawSoon() {
    if (this.#isDrawPending) return;
    this.#isDrawPending = true;
    const drawAndMeasure = () => {
      const start = performance.now();
      this.#isDrawPending = false;
      this.draw();
      this.article.getBoundingClientRect(); // lays it out now, which may cost more than the parsing
      this.#pauseMs = PAUSE_FACTOR * (performance.now() - start);
    };
    setTimeout(() => requestAnimationFrame(drawAndMeasure), this.#pauseMs);
  }

  draw() {
    const reply = this.#reply;
    const isThinking = !reply.ending && !reply.text && reply.calls.length === 0;
    this.article.ariaBusy = String(!reply.ending);
    this.#fold.hidden = !reply.reasoning;
    this.#fold.classList.toggle("thinking", isThinking);
    setText(this.#summary, isThinking ? "Thinking…" : "Reasoning");
    if (this.#fold.open) this.#reasoning.show(reply.reasoning);
    this.#text.show(reply.text);

    const calls = reply.calls.map((call) => codeTree(`Calls ${call.name}`, call.arguments));
    patch(this.#callsBox, this.#calls, calls);
    this.#calls = calls;

    this.#progress.hidden = Boolean(reply.ending) || !isEmpty(reply);
    this.#remark.classList.toggle("error", reply.ending === "failed");
    this.#copyButton.hidden = !reply.text;
    setText(this.#remark, remarkOn(reply));
    setText(this.#speed, speedOf(reply));
  }
}
