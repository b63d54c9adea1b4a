// Shows Markdown that may still be growing. Blocks that later text cannot change are parsed once.

import { parseBlocks } from "./parser.js";
import { render } from "./render.js";
import { patch } from "./tree.js";

/** @typedef {import("./tree.js").Tree} Tree */

export class MarkdownView {
  #element;
  /** @type {Tree[]} */
  #shown = [];
  #settledBlocks = 0;
  /** The text after the settled blocks. */
  #tail = "";
  #length = 0;

  /** @param {Element} element Empty, and changed only by this view. */
  constructor(element) {
    this.#element = element;
  }

  /** @param {string} text Begins with the text of the previous call. */
  show(text) {
    if (text.length === this.#length) return;
    this.#tail += text.slice(this.#length);
    this.#length = text.length;
    const tokens = parseBlocks(this.#tail);

    const trees = this.#shown.slice(0, this.#settledBlocks).concat(render(tokens));
    patch(this.#element, this.#shown, trees);
    this.#shown = trees;

    // A block has begun for certain once two of its lines are whole: a table needs that many.
    const lineEnds = [...this.#tail.matchAll(/\r\n?|\n/g)].map((end) => end.index + end[0].length);
    const starts = tokens.flatMap(({ level, map }) => (level === 0 && map ? [map[0]] : []));
    const settled = starts.findLastIndex((start) => start + 2 <= lineEnds.length);
    if (settled <= 0) return;
    this.#settledBlocks += settled;
    this.#tail = this.#tail.slice(lineEnds[starts[settled] - 1]);
  }
}
