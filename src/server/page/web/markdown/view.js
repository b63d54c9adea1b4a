// Shows Markdown that may still be growing. Blocks that later text cannot change are parsed once.

import { parseBlocks } from "./blocks.js";
import { parseInline } from "./inline.js";
import { branch, patch } from "./tree.js";

/**
 * @typedef {import("./blocks.js").Block} Block
 * @typedef {import("./tree.js").Tree} Tree
 */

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
    const rawLines = this.#tail.split("\n");
    const lines = rawLines.map((line) => line.replace(/\r$/, ""));
    const { blocks, starts } = parseBlocks(lines.at(-1) === "" ? lines.slice(0, -1) : lines);

    const trees = this.#shown.slice(0, this.#settledBlocks).concat(blocks.map(blockTree));
    patch(this.#element, this.#shown, trees);
    this.#shown = trees;

    // A block has begun for certain once two of its lines are whole: a table needs that many.
    const settled = starts.findLastIndex((start) => start + 2 < lines.length);
    if (settled <= 0) return;
    this.#settledBlocks += settled;
    this.#tail = rawLines.slice(starts[settled]).join("\n");
  }
}

/** transcript.js makes the button work. @param {string} label @param {string} code */
export function codeTree(label, code) {
  const button = branch("button", ["Copy"], { type: "button", class: "copy-code" });
  return branch("figure", [
    branch("figcaption", [branch("span", [label]), button]),
    branch("pre", [branch("code", [code])]),
  ]);
}

/** @param {Block} block @returns {Tree} */
function blockTree(block) {
  switch (block.kind) {
    case "paragraph":
      return branch("p", paragraphTrees(block));
    case "heading":
      // To a screen reader, they lie below the page's heading and the message's.
      return branch(`h${block.level}`, parseInline(block.text), {
        "aria-level": `${block.level + 2}`,
      });
    case "rule":
      return branch("hr");
    case "code": {
      const code = block.lines.join("\n");
      return codeTree(block.language, block.closer ? code : code.trimEnd());
    }
    case "quote":
      return branch("blockquote", block.blocks.map(blockTree));
    case "list":
      return listTree(block);
    case "table":
      return tableTree(block);
  }
}

/** @param {import("./blocks.js").Paragraph} paragraph */
function paragraphTrees({ lines }) {
  return parseInline(lines.join("\n").trimEnd());
}

/** @param {import("./blocks.js").List} list */
function listTree({ items, loose, start }) {
  /** @param {Block} block */
  const trees = (block) =>
    block.kind === "paragraph" && !loose ? paragraphTrees(block) : [blockTree(block)];
  const children = items.map((blocks) => branch("li", blocks.flatMap(trees)));
  return start === null ? branch("ul", children) : branch("ol", children, { start: `${start}` });
}

/** A row keeps the cells that it has, however many. @param {import("./blocks.js").Table} table */
function tableTree({ rows: [header, ...body], alignments }) {
  /** @param {string} tag @param {string[]} cells */
  const row = (tag, cells) =>
    branch(
      "tr",
      cells.map((cell, column) =>
        branch(tag, parseInline(cell, { isCell: true }), { class: alignments[column] ?? "" }),
      ),
    );
  const parts = [branch("thead", [row("th", header)])];
  if (body.length > 0)
    parts.push(
      branch(
        "tbody",
        body.map((cells) => row("td", cells)),
      ),
    );
  return branch("table", parts);
}
