// The unread part of a line of Markdown. It counts columns, since a tab reaches to the next
// multiple of four and a list item may take only part of one.

export class Line {
  #column = 0;

  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  /** What follows the indent. */
  get content() {
    return this.text.replace(/^[ \t]+/, "");
  }

  /** In columns. */
  get indent() {
    let column = this.#column;
    for (const character of this.text) {
      if (character !== " " && character !== "\t") break;
      column += character === " " ? 1 : 4 - (column % 4);
    }
    return column - this.#column;
  }

  /** Drops up to so many columns of the indent. Later tabs stay tabs. @param {number} columns */
  dedent(columns) {
    const goal = this.#column + Math.min(columns, this.indent);
    let [column, count] = [this.#column, 0];
    while (column < goal) column += this.text[count++] === " " ? 1 : 4 - (column % 4);
    this.text = " ".repeat(column - goal) + this.text.slice(count);
    this.#column = goal;
  }

  /** Drops the indent, and the marker of a quote or an item. @param {string} marker */
  take(marker) {
    this.#column += this.indent + marker.length;
    this.text = this.content.slice(marker.length);
  }
}
