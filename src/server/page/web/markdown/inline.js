// The Markdown inside a paragraph, heading or cell. It is read in one pass, and every look ahead is
// either bounded or known to succeed, so no text takes more than linear time.

import { emphasize, readRun } from "./emphasis.js";
import { branch } from "./tree.js";

/** @typedef {import("./tree.js").Tree} Tree */

const MOST_OPEN_BRACKETS = 16;

const SPECIAL = /[\n\\`*_~[\]<&]|!\[|\$\$|\bhttps?:\/\//g;
const MARKS = /\*+|_+|~+/y;
const BACKTICKS = /`+/y;
const ESCAPE = /\\([!-/:-@[-`{-~])/y;
const ENTITY = /&(?:#(\d{1,7})|#x([\da-f]{1,6})|([a-z]{2,6}));/iy;
const LINE_BREAK_TAG = /<br ?\/?>/iy;
const ANGLED_ADDRESS = /<((?:https?:\/\/|mailto:)[^\s<>]+)>|<([\w.+-]{1,64}@[\w.-]{1,255})>/iy;
const BARE_ADDRESS = /https?:\/\/[\p{L}\p{N}!#-/:;=?@_~]{1,2048}/uy;
const ADDRESS = /<([^<>\n]*)>|((?:[^\s()]|\([^\s()]*\)){1,2048})/.source;
const TITLE = /"([^"]*)"|'([^']*)'/.source;
const GAP = /\s{1,8}/.source;
const LINK_TARGET = new RegExp(`\\((?:${GAP})?(?:${ADDRESS})(?:${GAP}(?:${TITLE})?)?\\)`, "y");

const TEX_CLOSERS = new Map(Object.entries({ "\\(": "\\)", "\\[": "\\]", $$: "$$" }));
const NAMED_ENTITIES = new Map(
  Object.entries({
    ...{ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: "\u00a0", copy: "©", deg: "°" },
    ...{ ndash: "–", mdash: "—", hellip: "…", times: "×", larr: "←", rarr: "→" },
  }),
);

/** @param {string} address */
const isAllowed = (address) => /^(https?:\/\/|mailto:)/i.test(address);

/**
 * The only place where a link is made. Null unless the address is allowed.
 * @param {string} address @param {Tree[]} label @param {string} [title]
 */
function link(address, label, title) {
  if (!isAllowed(address)) return null;
  const attributes = { href: address, target: "_blank", rel: "noopener noreferrer" };
  return branch("a", withoutLinks(label), title ? { ...attributes, title } : attributes);
}

/** @param {Tree[]} trees @returns {Tree[]} */
function withoutLinks(trees) {
  return trees.flatMap((tree) => {
    if (typeof tree === "string") return [tree];
    return tree.tag === "a" ? tree.children : [{ ...tree, children: withoutLinks(tree.children) }];
  });
}

/** Leaves out the punctuation of the sentence around it. @param {string} address */
function trimAddress(address) {
  let unopened = address.split(")").length - address.split("(").length;
  let end = address.length;
  while (".,:;!?*_~'".includes(address[end - 1]) || (address[end - 1] === ")" && unopened-- > 0)) {
    --end;
  }
  return address.slice(0, end);
}

class InlineParser {
  #at = 0;
  /** @type {(Tree | import("./emphasis.js").Run)[]} */
  #pieces = [];
  /** Where each open `[` or `![` is among the pieces. @type {number[]} */
  #brackets = [];
  /** Where each closer of code or TeX last occurs. @type {Map<string, number>} */
  #lastClosers = new Map();

  /** @param {string} text @param {boolean} isCell */
  constructor(text, isCell) {
    this.text = text;
    this.isCell = isCell;
    for (const closer of TEX_CLOSERS.values()) {
      this.#lastClosers.set(closer, text.lastIndexOf(closer));
    }
    for (const run of text.matchAll(/`+/g)) this.#lastClosers.set(run[0], run.index);
  }

  parse() {
    for (let found; (found = this.#match(SPECIAL)); ) {
      const plain = this.text.slice(this.#at, found.index);
      this.#pieces.push(found[0] === "\n" ? plain.trimEnd() : plain);
      this.#at = found.index;
      this.#pieces.push(this.#read(found[0]) ?? this.#skip(found[0]));
    }
    this.#pieces.push(this.text.slice(this.#at));
    return emphasize(this.#pieces);
  }

  /** Reads what starts with `sign`. Null if the sign is only text. @param {string} sign */
  #read(sign) {
    switch (sign) {
      case "\n":
        return this.#skip(sign) && branch("br");
      case "\\":
        return this.#tex() ?? this.#escape();
      case "$$":
        return this.#tex();
      case "`":
        return this.#code();
      case "*":
      case "_":
      case "~":
        return this.#marks();
      case "[":
      case "![":
        return this.#openBracket();
      case "]":
        return this.#closeBracket();
      case "<":
        return this.#angled();
      case "&":
        return this.#entity();
      default:
        return this.#bareAddress();
    }
  }

  /** @param {RegExp} pattern */
  #match(pattern, at = this.#at) {
    pattern.lastIndex = at;
    return pattern.exec(this.text);
  }

  /** @param {RegExp} pattern */
  #take(pattern) {
    const match = this.#match(pattern);
    if (match) this.#skip(match[0]);
    return match;
  }

  /** @param {string} source */
  #skip(source) {
    this.#at += source.length;
    return source;
  }

  /** @param {string} closer @param {number} from */
  #occursAfter(closer, from) {
    return (this.#lastClosers.get(closer) ?? -1) >= from;
  }

  #escape() {
    if (this.text[this.#at + 1] !== "\n") return this.#take(ESCAPE)?.[1];
    this.#skip("\\\n");
    return branch("br");
  }

  // Formulas are not typeset, but Markdown must not eat their backslashes and underscores.
  #tex() {
    const start = this.#at + 2;
    const closer = TEX_CLOSERS.get(this.text.slice(this.#at, start));
    if (!closer || !this.#occursAfter(closer, start)) return null;
    const end = this.text.indexOf(closer, start) + 2;
    return branch("span", [this.#skip(this.text.slice(this.#at, end))], { class: "tex" });
  }

  #code() {
    const fence = this.#take(BACKTICKS)?.[0] ?? "";
    const start = this.#at;
    if (!this.#occursAfter(fence, start)) return fence;
    do this.#at = this.text.indexOf("`", this.#at);
    while (this.#take(BACKTICKS)?.[0] !== fence);
    const code = this.text.slice(start, this.#at - fence.length).replaceAll("\n", " ");
    const isPadded = code.startsWith(" ") && code.endsWith(" ") && code.trim() !== "";
    return branch("code", [isPadded ? code.slice(1, -1) : code]);
  }

  #marks() {
    const start = this.#at;
    this.#take(MARKS);
    return readRun(this.text, start, this.#at);
  }

  #openBracket() {
    this.#brackets.push(this.#pieces.length);
    if (this.#brackets.length > MOST_OPEN_BRACKETS) this.#brackets.shift();
    return null;
  }

  // An image becomes a link to it: showing it would let the model make the browser fetch.
  #closeBracket() {
    const opener = this.#brackets.pop();
    const target = this.#match(LINK_TARGET, this.#at + 1);
    if (opener === undefined || !target) return null;
    const address = target[1] ?? target[2];
    if (!isAllowed(address)) return null;
    const [sign, ...content] = this.#pieces.splice(opener);
    if (sign === "[") this.#brackets = []; // links do not nest
    this.#skip(`]${target[0]}`);
    const label = emphasize(content);
    return link(address, label.length > 0 ? label : [address], target[3] ?? target[4]);
  }

  // HTML stays text, but a cell has no other way to break a line.
  #angled() {
    if (this.isCell && this.#take(LINE_BREAK_TAG)) return branch("br");
    const [, address, mailbox] = this.#take(ANGLED_ADDRESS) ?? [];
    return mailbox ? link(`mailto:${mailbox}`, [mailbox]) : address && link(address, [address]);
  }

  #bareAddress() {
    const address = trimAddress(this.#match(BARE_ADDRESS)?.[0] ?? "");
    return address ? link(this.#skip(address), [address]) : null;
  }

  #entity() {
    const [source, decimal, hex, name] = this.#take(ENTITY) ?? [];
    if (!source || name) return NAMED_ENTITIES.get(name ?? "") ?? source;
    const point = decimal ? Number(decimal) : parseInt(hex ?? "", 16);
    const isCharacter = point > 0 && point <= 0x10ffff && (point < 0xd800 || point > 0xdfff);
    return isCharacter ? String.fromCodePoint(point) : "\ufffd";
  }
}

/** @param {string} text @returns {Tree[]} */
export function parseInline(text, { isCell = false } = {}) {
  return new InlineParser(text, isCell).parse();
}
