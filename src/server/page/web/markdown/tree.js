// Elements as plain data. Tags and attribute names are always constants of ours or markdown-it's.
// A model's text becomes only strings and attribute values.

/**
 * @typedef {string | Branch} Tree
 * @typedef {{tag: string, children: Tree[], attributes: Record<string, string>}} Branch
 */

/** @type {(tag: string, children?: Tree[], attributes?: Record<string, string>) => Branch} */
export const branch = (tag, children = [], attributes = {}) => ({ tag, children, attributes });

/**
 * Makes `parent`, whose children show `before`, show `after`. Nodes are kept wherever they can be,
 * so a selection, the focus and a code block's scroll position survive while a reply grows.
 * @param {Element} parent
 * @param {Tree[]} before
 * @param {Tree[]} after
 */
export function patch(parent, before, after) {
  let node = parent.firstChild;
  after.forEach((tree, index) => {
    if (!node) return parent.append(build(tree));
    const next = node.nextSibling;
    patchNode(node, before[index], tree);
    node = next;
  });
  for (let count = before.length; count > after.length; --count) parent.lastChild?.remove();
}

/** @param {ChildNode} node @param {Tree} before @param {Tree} after */
function patchNode(node, before, after) {
  if (before === after) return;
  if (typeof before === "string" && typeof after === "string" && after.startsWith(before)) {
    /** @type {Text} */ (node).appendData(after.slice(before.length));
  } else if (typeof before !== "string" && typeof after !== "string" && alike(before, after)) {
    patch(/** @type {Element} */ (node), before.children, after.children);
  } else {
    node.replaceWith(build(after));
  }
}

/** @param {Branch} a @param {Branch} b */
function alike(a, b) {
  return a.tag === b.tag && JSON.stringify(a.attributes) === JSON.stringify(b.attributes);
}

/** @param {Tree} tree @returns {Node} */
function build(tree) {
  if (typeof tree === "string") return document.createTextNode(tree);
  const node = document.createElement(tree.tag);
  for (const [name, value] of Object.entries(tree.attributes)) node.setAttribute(name, value);
  for (const child of tree.children) node.append(build(child));
  return node;
}
