// Splits Markdown into blocks, a line at a time: CommonMark without HTML and link definitions, and
// with GitHub's tables. A line first continues the quotes and items that are open, then may open
// new ones, and what is left of it goes to a leaf.

import { Line } from "./line.js";

/**
 * @typedef {{kind: "paragraph", lines: string[]}} Paragraph
 * @typedef {{kind: "code", lines: string[], language: string, indent: number, closer?: RegExp}}
 *   Code Indented code has no closer.
 * @typedef {{kind: "table", rows: string[][], alignments: string[]}} Table
 * @typedef {{kind: "heading", level: number, text: string} | {kind: "rule"}} OneLine
 * @typedef {{kind: "quote", blocks: Block[]}} Quote
 * @typedef {{kind: "list", sign: string, start: number | null, loose: boolean, items: Block[][]}}
 *   List Its sign is the bullet, or what follows the number.
 * @typedef {Paragraph | Code | Table | OneLine | Quote | List} Block
 *
 * @typedef {object} Container The document, a quote or an item, while it is open.
 * @property {Block[]} blocks
 * @property {{list: List, indent: number}} [item]
 * @property {boolean} [afterBlank]
 */

const MOST_CONTAINERS = 16;
const CODE_INDENT = 4;

const ITEM_MARKER = /^(?:[-+*]|(\d{1,9})[.)])(?=[ \t]|$)/;
const HEADING_MARKER = /^#{1,6}(?=[ \t]|$)/;
const FENCE = /^(?:`{3,}(?!`)(?=[^`]*$)|~{3,})/;
// A displayed formula is shown as code. As in TeX, it cannot hold a blank line.
const TEX_FENCES = new Map(Object.entries({ $$: /\$\$$|^$/, "\\[": /\\\]$|^$/ }));

/** @param {string} text */
const isRule = (text) => /^(?:-{3,}|\*{3,}|_{3,})$/.test(text.replace(/[ \t]/g, ""));

/** @param {string} row */
function splitCells(row) {
  const cells = row.trim().split(/(?<!\\)\|/);
  if (cells[0] === "") cells.shift();
  if (cells.at(-1) === "") cells.pop();
  return cells.map((cell) => cell.trim().replaceAll("\\|", "|"));
}

/** Null unless `row` is the one below a table's header. @param {string} row */
function readAlignments(row) {
  const cells = splitCells(row);
  if (!row.includes("|") || !cells.every((cell) => /^:?-+:?$/.test(cell))) return null;
  return cells.map((cell) => {
    if (cell.endsWith(":")) return cell.startsWith(":") ? "center" : "right";
    return cell.startsWith(":") ? "left" : "";
  });
}

/**
 * The heading, rule or fenced code that a line begins.
 * @param {Line} line @returns {Block | null}
 */
function readOpening(line) {
  const text = line.content.trimEnd();
  if (isRule(text)) return { kind: "rule" };
  const level = HEADING_MARKER.exec(text)?.[0].length;
  if (level) return { kind: "heading", level, text: text.slice(level).replace(/\s#+$/, "").trim() };
  const fence = FENCE.exec(text)?.[0];
  const closer = fence ? new RegExp(`^${fence[0]}{${fence.length},}$`) : TEX_FENCES.get(text);
  if (!closer) return null;
  const language = fence ? text.slice(fence.length).trim().split(/\s/, 1)[0] : "tex";
  return { kind: "code", lines: [], language, closer, indent: line.indent };
}

class BlockParser {
  /** @type {Block[]} */
  blocks = [];
  /** The number of each outermost block's first line. @type {number[]} */
  starts = [];
  #lineNumber = 0;
  /** @type {Container[]} */
  #open = [{ blocks: this.blocks }];
  /** How many of those the current line is inside. */
  #depth = 1;
  /** The last block, if it can take more lines. @type {Paragraph | Code | Table | null} */
  #leaf = null;

  /** @param {Line} line */
  add(line) {
    this.#depth = 1;
    while (this.#depth < this.#open.length && this.#continues(line)) ++this.#depth;
    if (!this.#addToCode(line)) {
      const isBlank = line.content === "";
      while (this.#opensQuote(line) || this.#opensItem(line));
      if (line.content === "") this.#closeUnmatched();
      else this.#addText(line);
      this.#noteBlank(isBlank);
    }
    ++this.#lineNumber;
  }

  /** The open leaf, if the current line is inside all that it is inside. */
  get #ownLeaf() {
    return this.#depth === this.#open.length ? this.#leaf : null;
  }

  /** @param {Line} line */
  #continues(line) {
    const { item, blocks } = this.#open[this.#depth];
    if (!item) return this.#takesQuoteMarker(line);
    if (line.content === "" ? blocks.length === 0 : line.indent < item.indent) return false;
    line.dedent(item.indent);
    return true;
  }

  /** @param {Line} line */
  #takesQuoteMarker(line) {
    if (line.indent >= CODE_INDENT || !line.content.startsWith(">")) return false;
    line.take(">");
    line.dedent(1);
    return true;
  }

  /** @param {Line} line */
  #addToCode(line) {
    const code = this.#ownLeaf;
    if (code?.kind !== "code") return false;
    const isIndented = line.indent >= CODE_INDENT;
    if (!code.closer && !isIndented && line.content !== "") return false;
    if (code.closer?.test(line.content.trimEnd()) && !isIndented) {
      const formula = line.content.trimEnd().replace(code.closer, "");
      if (formula) code.lines.push(formula);
      this.#leaf = null;
    } else {
      line.dedent(code.indent);
      code.lines.push(line.text);
    }
    this.#noteBlank(!code.closer && line.content === "");
    return true;
  }

  /** @param {Line} line */
  #opensQuote(line) {
    if (this.#depth > MOST_CONTAINERS || !this.#takesQuoteMarker(line)) return false;
    /** @type {Quote} */
    const quote = { kind: "quote", blocks: [] };
    this.#append(quote);
    this.#depth = this.#open.push({ blocks: quote.blocks });
    return true;
  }

  /** @param {Line} line */
  #opensItem(line) {
    const { indent, content } = line;
    const [marker, digits] = ITEM_MARKER.exec(content) ?? [];
    if (!marker || indent >= CODE_INDENT || this.#depth > MOST_CONTAINERS) return false;
    const start = digits ? Number(digits) : null;
    const isEmpty = content.trimEnd() === marker;
    const mayInterrupt = !isEmpty && (start ?? 1) === 1;
    if (isRule(content) || (this.#ownLeaf?.kind === "paragraph" && !mayInterrupt)) return false;

    line.take(marker);
    const gap = isEmpty || line.indent > CODE_INDENT ? 1 : line.indent;
    line.dedent(gap);
    const item = {
      list: this.#listFor(marker.slice(-1), start),
      indent: indent + marker.length + gap,
    };
    /** @type {Block[]} */
    const blocks = [];
    item.list.items.push(blocks);
    this.#depth = this.#open.push({ blocks, item });
    return true;
  }

  /** @param {string} sign @param {number | null} start @returns {List} */
  #listFor(sign, start) {
    const { blocks, afterBlank } = this.#closeUnmatched();
    const last = blocks.at(-1);
    if (last?.kind === "list" && last.sign === sign) {
      if (afterBlank) last.loose = true;
      return last;
    }
    /** @type {List} */
    const list = { kind: "list", sign, start, loose: false, items: [] };
    this.#append(list);
    return list;
  }

  /** @param {Line} line */
  #addText(line) {
    const leaf = this.#ownLeaf;
    if (line.indent < CODE_INDENT) {
      if (leaf?.kind === "paragraph" && this.#underlines(leaf, line.content.trimEnd())) return;
      const block = readOpening(line);
      if (block) return this.#append(block);
      if (leaf?.kind === "table") return void leaf.rows.push(splitCells(line.content));
    }
    // A paragraph goes on even where a line leaves out its quote's marker or its item's indent.
    if (this.#leaf?.kind === "paragraph") return void this.#leaf.lines.push(line.content);
    if (line.indent < CODE_INDENT)
      return this.#append({ kind: "paragraph", lines: [line.content] });
    line.dedent(CODE_INDENT);
    this.#append({ kind: "code", lines: [line.text], language: "", indent: CODE_INDENT });
  }

  /**
   * Lets `text` make a heading of the paragraph above, or a table's header of its last line.
   * @param {Paragraph} paragraph @param {string} text
   */
  #underlines({ lines }, text) {
    const { blocks } = this.#open[this.#depth - 1];
    if (/^(?:=+|-+)$/.test(text)) {
      const level = text[0] === "=" ? 1 : 2;
      blocks.splice(-1, 1, { kind: "heading", level, text: lines.join("\n").trimEnd() });
      this.#leaf = null;
      return true;
    }
    const alignments = readAlignments(text);
    const header = lines[lines.length - 1];
    if (!header.includes("|") || splitCells(header).length !== alignments?.length) return false;
    /** @type {Table} */
    const table = { kind: "table", rows: [splitCells(header)], alignments };
    lines.pop();
    if (lines.length > 0) this.#append(table, this.#lineNumber - 1);
    else blocks.splice(-1, 1, (this.#leaf = table));
    return true;
  }

  /** Ends the leaf, and the containers that the line is not inside. Gives the innermost left. */
  #closeUnmatched() {
    this.#leaf = null;
    this.#open.length = this.#depth;
    return this.#open[this.#depth - 1];
  }

  /** @param {Block} block */
  #append(block, firstLine = this.#lineNumber) {
    const { blocks, item, afterBlank } = this.#closeUnmatched();
    if (item && afterBlank) item.list.loose = true;
    blocks.push(block);
    if (blocks === this.blocks) this.starts.push(firstLine);
    if ("lines" in block || "rows" in block) this.#leaf = block;
  }

  /** A blank line loosens the lists around it, as far out as its quote. @param {boolean} isBlank */
  #noteBlank(isBlank) {
    const innermostQuote = this.#open.findLastIndex(({ item }) => !item);
    this.#open.forEach((each, index) => (each.afterBlank = isBlank && index >= innermostQuote));
  }
}

/**
 * The outermost blocks, and the number of each one's first line.
 * @param {string[]} lines
 * @returns {{blocks: Block[], starts: number[]}}
 */
export function parseBlocks(lines) {
  const parser = new BlockParser();
  for (const line of lines) parser.add(new Line(line));
  return parser;
}
