// markdown-it rules for TeX. Formulas are not typeset, but Markdown must not eat their backslashes
// and underscores.

const CLOSERS = new Map(Object.entries({ "\\(": "\\)", "\\[": "\\]", $$: "$$" }));

/** @param {import("markdown-it").StateInline} state @param {boolean} silent */
export function texInline(state, silent) {
  const closer = CLOSERS.get(state.src.slice(state.pos, state.pos + 2));
  const found = closer ? state.src.indexOf(closer, state.pos + 2) : -1;
  const end = found + 2;
  if (found < 0 || end > state.posMax) return false;
  if (!silent) state.push("tex", "span", 0).content = state.src.slice(state.pos, end);
  state.pos = end;
  return true;
}

/**
 * A displayed formula is shown as code. As in TeX, it cannot hold a blank line.
 * @param {import("markdown-it").StateBlock} state
 * @param {number} first @param {number} end @param {boolean} silent
 */
export function texBlock(state, first, end, silent) {
  const textOf = (/** @type {number} */ line) =>
    state.src.slice(state.bMarks[line] + state.tShift[line], state.eMarks[line]).trimEnd();
  const opener = textOf(first);
  const closer = opener !== "\\(" && CLOSERS.get(opener);
  if (!closer || state.sCount[first] - state.blkIndent >= 4) return false;
  if (silent) return true;

  let next = first + 1;
  let isClosed = false;
  while (!isClosed && next < end && !state.isEmpty(next) && state.sCount[next] >= state.blkIndent) {
    isClosed = textOf(next++).endsWith(closer);
  }
  const formula = state.getLines(first + 1, next, state.sCount[first], false);
  const token = state.push("fence", "code", 0);
  token.info = "tex";
  token.content = isClosed ? formula.trimEnd().slice(0, -closer.length).trimEnd() : formula;
  token.map = [first, next];
  state.line = next;
  return true;
}
