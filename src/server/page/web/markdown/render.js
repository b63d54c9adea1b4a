// Turns markdown-it's tokens into trees.

import { isAllowed, parseInline } from "./parser.js";
import { branch } from "./tree.js";

/**
 * @typedef {import("markdown-it").Token} Token
 * @typedef {import("./tree.js").Tree} Tree
 */

// Emphasis can nest without limit. Beyond this depth, its marks are shown as text.
const MAX_DEPTH = 64;

/** transcript.js makes the button work. @param {string} label @param {string} code */
export function codeTree(label, code) {
  const button = branch("button", ["Copy"], { type: "button", class: "copy-code" });
  return branch("figure", [
    branch("figcaption", [branch("span", [label]), button]),
    branch("pre", [branch("code", [code])]),
  ]);
}

/** @param {Tree[]} trees @returns {Tree[]} */
function withoutLinks(trees) {
  return trees.flatMap((tree) => {
    if (typeof tree === "string") return [tree];
    return tree.tag === "a" ? tree.children : [{ ...tree, children: withoutLinks(tree.children) }];
  });
}

/**
 * The only place where a link is made. An image becomes a link to it: showing it would let the
 * model make the browser fetch.
 * @param {Token} token @param {Tree[]} label @returns {Tree[]}
 */
function link(token, label) {
  const isImage = token.type === "image";
  const href = token.attrGet(isImage ? "src" : "href") ?? "";
  // markdown-it does not validate an empty address, as in `handlers[i]()`.
  if (!isAllowed(href)) return [isImage ? "![" : "[", ...label, `](${href})`];
  const title = token.attrGet("title");
  const attributes = { href, target: "_blank", rel: "noopener noreferrer" };
  const children = label.length > 0 ? withoutLinks(label) : [href];
  return [branch("a", children, title ? { ...attributes, title } : attributes)];
}

/** @param {Token} token The one that opens it. @param {Tree[]} children @returns {Tree[]} */
function container(token, children) {
  if (token.hidden) return children; // a paragraph in a tight list
  if (token.type === "link_open") return link(token, children);
  const attributes = Object.fromEntries(token.attrs ?? []);
  // To a screen reader, they lie below the page's heading and the message's.
  if (token.type === "heading_open") attributes["aria-level"] = `${Number(token.tag[1]) + 2}`;
  return [branch(token.tag, children, attributes)];
}

/** @param {Token} token @param {Token} [parent] @returns {Tree[]} */
function leaf(token, parent) {
  switch (token.type) {
    case "inline":
      return render(parseInline(token.content, parent?.tag === "td" || parent?.tag === "th"));
    case "fence":
    case "code_block":
      return [codeTree(token.info.trim().split(/\s/, 1)[0], token.content.replace(/\n$/, ""))];
    case "code_inline":
      return [branch("code", [token.content])];
    case "tex":
      return [branch("span", [token.content], { class: "tex" })];
    case "image":
      return link(token, render(token.children ?? []));
    case "softbreak":
    case "hardbreak":
    case "hr":
      return [branch(token.tag)];
    default:
      return [token.content];
  }
}

/**
 * Joins strings, so that growing text keeps its node.
 * @param {Tree[]} trees @param {Tree[]} more
 */
function append(trees, more) {
  for (const tree of more) {
    const last = trees.at(-1);
    if (typeof tree === "string" && typeof last === "string") trees[trees.length - 1] = last + tree;
    else if (tree !== "") trees.push(tree);
  }
}

/** @param {Token[]} tokens @returns {Tree[]} */
export function render(tokens) {
  /** @type {{token?: Token, trees: Tree[]}[]} */
  const open = [{ trees: [] }];
  let depth = 0;
  for (const token of tokens) {
    const { token: parent, trees } = open[open.length - 1];
    depth += token.nesting;
    if (token.nesting === 0) {
      append(trees, leaf(token, parent));
    } else if (Math.max(depth, depth - token.nesting) > MAX_DEPTH && token.tag !== "a") {
      append(trees, [token.markup]);
    } else if (token.nesting > 0) {
      open.push({ token, trees: [] });
    } else {
      open.pop();
      append(open[open.length - 1].trees, container(/** @type {Token} */ (parent), trees));
    }
  }
  return open[0].trees;
}
