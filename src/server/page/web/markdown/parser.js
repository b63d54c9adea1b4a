// markdown-it, set up for a model's text. Only its tokens are used, never its HTML. The build makes
// markdown-it.js from the system's package, which may be any version from 10 on.

import MarkdownIt from "./markdown-it.js";
import { cellBreak, table } from "./table.js";
import { texBlock, texInline } from "./tex.js";

/**
 * @typedef {import("markdown-it").Token} Token
 * @typedef {import("markdown-it").StateBlock} StateBlock
 * @typedef {import("markdown-it").StateInline} StateInline
 */

// Well short of markdown-it's own limit, at which it drops the text. A list's item takes two.
const MAX_BLOCK_LEVEL = 32;
// markdown-it takes quadratic time on some runs of punctuation, so longer text is parsed in pieces.
const MAX_INLINE_LENGTH = 8000;

const BARE_ADDRESS_REST = /:\/\/[\p{L}\p{N}!#-/:;=?@_~]{1,2048}/uy;

/** @param {string} address */
export const isAllowed = (address) => /^(https?:\/\/|mailto:)/i.test(address);

/** Leaves out the punctuation of the sentence around it. @param {string} address */
function trimAddress(address) {
  let unopened = address.split(")").length - address.split("(").length;
  let end = address.length;
  while (".,:;!?*_~'".includes(address[end - 1]) || (address[end - 1] === ")" && unopened-- > 0)) {
    --end;
  }
  return address.slice(0, end);
}

/**
 * Runs at the colon. Before version 13, `linkify` comes after emphasis, which by then has taken the
 * underscores out of an address such as one that ends in `/__init__.py`.
 * @param {StateInline} state @param {boolean} silent
 */
function bareAddress(state, silent) {
  BARE_ADDRESS_REST.lastIndex = state.pos;
  const rest = !silent && BARE_ADDRESS_REST.exec(state.src)?.[0];
  const scheme = rest && /\bhttps?$/.exec(state.pending.slice(-6))?.[0];
  if (!scheme) return false;
  const address = trimAddress(scheme + rest.slice(0, state.posMax - state.pos));
  state.pending = state.pending.slice(0, -scheme.length);
  state.push("link_open", "a", 1).attrSet("href", address);
  state.push("text", "", 0).content = address;
  state.push("link_close", "a", -1);
  state.pos += address.length - scheme.length;
  return true;
}

/** Takes a line as a paragraph, whatever it begins with. @param {StateBlock} state */
function tooDeep(state, /** @type {number} */ line) {
  if (state.level < MAX_BLOCK_LEVEL) return false;
  const text = state.src.slice(state.bMarks[line] + state.tShift[line], state.eMarks[line]);
  state.push("paragraph_open", "p", 1);
  state.push("inline", "", 0).content = text;
  state.push("paragraph_close", "p", -1);
  state.line = line + 1;
  return true;
}

// HTML is off by default. Link definitions would change text that is already shown.
const parser = new MarkdownIt().disable(["reference", "table"]);
parser.core.ruler.enableOnly(["normalize", "block"]);
parser.validateLink = isAllowed;
parser.normalizeLink = parser.normalizeLinkText = (address) => address;
parser.block.ruler.before("code", "too_deep", tooDeep);
parser.block.ruler.after("fence", "tex", texBlock, { alt: ["paragraph", "blockquote", "list"] });
parser.block.ruler.before("lheading", "whole_table", table, { alt: ["paragraph"] });
parser.inline.ruler.before("escape", "tex", texInline);
parser.inline.ruler.push("bare_address", bareAddress);
parser.inline.ruler.push("cell_break", cellBreak);

/** Each `inline` token's content is left for `parseInline`. @param {string} text */
export const parseBlocks = (text) => parser.parse(text, {});

/** @param {string} text @param {boolean} isCell @returns {Token[]} */
export function parseInline(text, isCell) {
  const pieces = [];
  for (let start = 0, end; start < text.length; start = end) {
    end = start + MAX_INLINE_LENGTH;
    if (end < text.length) {
      const piece = text.slice(start, end);
      end = start + (piece.lastIndexOf("\n") + 1 || piece.lastIndexOf(" ") + 1 || piece.length);
    }
    /** @type {Token[]} */
    const tokens = [];
    parser.inline.parse(text.slice(start, end), parser, { isCell }, tokens);
    pieces.push(tokens);
  }
  return pieces.flat();
}
