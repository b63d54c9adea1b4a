// markdown-it rules for GitHub's tables. Its own rule drops the cells that a row has beyond the
// header's, and a model makes those whenever it writes a bar in a cell, as in P(a|b).

/** @typedef {import("markdown-it").StateBlock} StateBlock */

const LINE_BREAK_TAG = /<br ?\/?>/iy;

/** Empty if the line is outside the open container, or is code. @param {StateBlock} state */
function rowAt(state, /** @type {number} */ line) {
  const indent = state.sCount[line] - state.blkIndent;
  if (indent < 0 || indent >= 4) return "";
  return state.src.slice(state.bMarks[line] + state.tShift[line], state.eMarks[line]).trimEnd();
}

/** @param {string} row */
function splitCells(row) {
  const cells = row.split(/(?<!\\)\|/);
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
 * @param {StateBlock} state @param {string} tag
 * @param {string} row @param {string[]} alignments
 */
function pushRow(state, tag, row, alignments) {
  state.push("tr_open", "tr", 1);
  splitCells(row).forEach((cell, column) => {
    state.push(`${tag}_open`, tag, 1).attrSet("class", alignments[column] ?? "");
    state.push("inline", "", 0).content = cell;
    state.push(`${tag}_close`, tag, -1);
  });
  state.push("tr_close", "tr", -1);
}

/** @param {StateBlock} state @param {number} first @param {number} end @param {boolean} silent */
export function table(state, first, end, silent) {
  const header = rowAt(state, first);
  if (first + 1 >= end || !header.includes("|")) return false;
  const alignments = readAlignments(rowAt(state, first + 1));
  if (!alignments || alignments.length !== splitCells(header).length) return false;
  if (silent) return true;

  const interruptions = state.md.block.ruler.getRules("blockquote");
  const isRow = (/** @type {number} */ line) =>
    rowAt(state, line) && !interruptions.some((rule) => rule(state, line, end, true));
  let next = first + 2;
  while (next < end && isRow(next)) ++next;

  state.push("table_open", "table", 1).map = [first, next];
  state.push("thead_open", "thead", 1);
  pushRow(state, "th", header, alignments);
  state.push("thead_close", "thead", -1);
  if (next > first + 2) {
    state.push("tbody_open", "tbody", 1);
    for (let line = first + 2; line < next; ++line) {
      pushRow(state, "td", rowAt(state, line), alignments);
    }
    state.push("tbody_close", "tbody", -1);
  }
  state.push("table_close", "table", -1);
  state.line = next;
  return true;
}

/**
 * HTML stays text, but a cell has no other way to break a line.
 * @param {import("markdown-it").StateInline} state @param {boolean} silent
 */
export function cellBreak(state, silent) {
  LINE_BREAK_TAG.lastIndex = state.pos;
  if (!state.env.isCell || !LINE_BREAK_TAG.test(state.src)) return false;
  if (!silent) state.push("hardbreak", "br", 0);
  state.pos = LINE_BREAK_TAG.lastIndex;
  return true;
}
