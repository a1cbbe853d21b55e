// One position of a game's tree, with the move that led to it and all that is said of that move.

/** PGN's glyphs that judge a move, by their numbers. */
export const GLYPHS = new Map([
  [3, { sign: "!!", name: "brilliant" }],
  [1, { sign: "!", name: "good" }],
  [5, { sign: "!?", name: "interesting" }],
  [6, { sign: "?!", name: "inaccuracy" }],
  [2, { sign: "?", name: "mistake" }],
  [4, { sign: "??", name: "blunder" }],
]);

export class GameNode {
  static #made = 0;
  id = GameNode.#made++;
  /** @type {GameNode[]} The first goes on with this line, and the others are its variations. */
  children = [];
  /** Whether a match’s opening dictated the move. */
  isImposed = false;

  /**
   * @param {GameNode | null} parent
   * @param {Frame} frame
   * @param {KeptNode} notes
   */
  constructor(parent, frame, { move = "", comment = "", before = "", marks = [], finding }) {
    this.parent = parent;
    this.frame = frame;
    this.move = move;
    this.comment = comment;
    this.before = before;
    this.marks = marks;
    this.finding = finding;
  }

  /** @returns {Side} Who made the move. */
  get mover() {
    return this.frame.turn === "X" ? "O" : "X";
  }

  /** As in `12.` or `12…`. */
  get number() {
    return `${Math.ceil(this.frame.ply / 2)}${this.mover === "X" ? "." : "…"}`;
  }

  get glyph() {
    return this.marks.map((mark) => GLYPHS.get(mark)).find(Boolean);
  }

  /** As in `e5?!`. */
  get text() {
    return this.move + this.marks.map((mark) => GLYPHS.get(mark)?.sign ?? ` $${mark}`).join("");
  }

  /** As in `12. e5?!`, and never split between two lines. */
  get label() {
    return `${this.number}\u00a0${this.text}`;
  }

  /** @returns {GameNode[]} This move and its alternatives. */
  get siblings() {
    return this.parent?.children ?? [this];
  }

  /** @returns {GameNode[]} From the start to here. */
  get history() {
    return this.parent ? [...this.parent.history, this] : [this];
  }

  /** @returns {GameNode} The last node of this line. */
  get end() {
    return this.children[0]?.end ?? this;
  }

  /** The moves on the way here that start a variation. The main line has none. */
  get turnings() {
    return this.history.filter((node) => node.siblings[0] !== node);
  }

  /** @param {string} move */
  child(move) {
    return this.children.find((child) => child.move === move);
  }

  /**
   * Takes over the notes and the lines of another node for the same move.
   * @param {GameNode} other
   */
  absorb(other) {
    this.comment = [...new Set([this.comment, other.comment])].join(" ").trim();
    if (other.marks.length > 0) this.marks = other.marks;
    for (const child of other.children) {
      const same = this.child(child.move);
      if (same) same.absorb(child);
      else this.children.push(Object.assign(child, { parent: this }));
    }
  }

  /**
   * This node and all that follow, each before its children.
   * @param {GameNode[]} list
   */
  subtree(list = []) {
    list.push(this);
    for (const child of this.children) child.subtree(list);
    return list;
  }
}
