// Pairs up the runs of `*`, `_` and `~~` in a paragraph, by CommonMark's rules.

import { branch } from "./tree.js";

/**
 * @typedef {import("./tree.js").Tree} Tree
 * @typedef {{mark: string, length: number, unused: number, opens: boolean, closes: boolean}} Run
 */

// These bound both the search for an opener and the depth of the tree.
const MOST_OPENERS = 16;
const LONGEST_RUN = 6;

/** @param {string} character Empty at either end of the text. */
function classify(character) {
  if (character.trim() === "") return "space";
  return /[\p{P}\p{S}]/u.test(character) ? "punctuation" : "word";
}

/**
 * What the marks from `start` to `end` can do, judged by their neighbours.
 * @param {string} text @param {number} start @param {number} end
 * @returns {Run | string}
 */
export function readRun(text, start, end) {
  const [mark, length] = [text[start], end - start];
  if (mark === "~" ? length !== 2 : length > LONGEST_RUN) return text.slice(start, end);
  const before = classify([...text.slice(Math.max(0, start - 2), start)].at(-1) ?? "");
  const after = classify([...text.slice(end, end + 2)][0] ?? "");
  if (mark === "_" && before === "word" && after === "word") return text.slice(start, end);
  const opens = after === "word" || (after === "punctuation" && before !== "word");
  const closes = before === "word" || (before === "punctuation" && after !== "word");
  return { mark, length, unused: length, opens, closes };
}

/** @param {Run} opener @param {Run} closer */
function canPair(opener, closer) {
  if (opener.mark !== closer.mark) return false;
  // The "rule of three" reads *a**b**c* as bold inside italics.
  const isAmbiguous = opener.closes || closer.opens;
  return !isAmbiguous || (opener.length + closer.length) % 3 !== 0 || opener.length % 3 === 0;
}

/** Unpaired marks become text, and neighbouring texts are joined. @param {(Tree | Run)[]} pieces */
function toTrees(pieces) {
  /** @type {Tree[]} */
  const trees = [];
  for (const piece of pieces) {
    const isRun = typeof piece !== "string" && "mark" in piece;
    const tree = isRun ? piece.mark.repeat(piece.unused) : piece;
    const joins = typeof tree === "string" && typeof trees.at(-1) === "string";
    if (tree !== "") trees.push(joins ? trees.pop() + tree : tree);
  }
  return trees;
}

/** @param {(Tree | Run)[]} pieces @returns {Tree[]} */
export function emphasize(pieces) {
  /** @type {(Tree | Run)[]} */
  const done = [];
  /** @type {{run: Run, contentAt: number}[]} */
  const openers = [];

  /** @param {Run} closer */
  function close(closer) {
    while (closer.unused > 0) {
      const index = openers.findLastIndex(({ run }) => canPair(run, closer));
      if (index < 0) return;
      const { run, contentAt } = openers[index];
      const width = Math.min(2, run.unused, closer.unused);
      run.unused -= width;
      closer.unused -= width;
      openers.length = run.unused > 0 ? index + 1 : index;
      const tag = run.mark === "~" ? "s" : width === 2 ? "strong" : "em";
      done.push(branch(tag, toTrees(done.splice(contentAt))));
    }
  }

  for (const piece of pieces) {
    const run = typeof piece !== "string" && "mark" in piece ? piece : null;
    if (run?.closes) close(run);
    done.push(piece);
    if (run?.opens && run.unused > 0) openers.push({ run, contentAt: done.length });
    if (openers.length > MOST_OPENERS) openers.shift();
  }
  return toTrees(done);
}
