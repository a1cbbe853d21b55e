// A game with its variations, and the place in it that is shown. Every panel draws from this.

import { GameNode } from "./node.js";

const ENDING_TAGS = /^(termination|reason|stderr|adjudicated)$/i;
/** In a saved comment: where the game was forfeited, if the main line now goes elsewhere. */
const FORFEIT_MARK = /\s*\[%result (([XO]) wins[^\]]*|[^\]]*)\]/;

export class GameTree {
  /** Grows with every change, so that a panel can tell when to draw anew. */
  revision = 0;

  /** @param {Viewed} viewed */
  constructor({ tree, frames, names, result }) {
    /** @type {GameNode[]} */
    const nodes = [];
    for (const [index, notes] of tree.nodes.entries()) {
      const parent = nodes[notes.parent ?? -1] ?? null;
      nodes.push(new GameNode(parent, frames[index], notes));
      parent?.children.push(nodes[index]);
    }
    this.rules = tree.rules;
    this.fen = tree.fen ?? null;
    this.tags = tree.tags ?? [];
    this.names = names;
    this.root = nodes[0];
    this.current = this.end;
    /** The record's own result, which holds for one node, wherever its line is moved. */
    this.stated = result && { node: this.end, result };
    for (const node of nodes) {
      const [mark, words, side = "draw"] = node.comment.match(FORFEIT_MARK) ?? [];
      if (!mark || !result) continue;
      // A player's message may look like the mark, and must not overturn the result.
      if (node.parent && node.turnings.length === 0 && side !== tree.forfeit) continue;
      node.comment = node.comment.replace(mark, "");
      this.stated = { node, result: { winner: /** @type {Winner} */ (side), words } };
    }
  }

  get end() {
    return this.root.end;
  }

  get mainLine() {
    return this.end.history;
  }

  /** The number of the current node, to find it again by. */
  get place() {
    return this.root.subtree().indexOf(this.current);
  }

  set place(number) {
    this.current = this.root.subtree()[number] ?? this.end;
  }

  /** @param {GameNode} node */
  resultAt(node) {
    return node.frame.result ?? (node === this.stated?.node ? this.stated.result : null);
  }

  /** @returns {Path} */
  pathTo(node = this.current) {
    const moves = node.history.slice(1).map(({ move }) => move);
    return { rules: this.rules, fen: this.fen, moves };
  }

  /** @returns {Tree & {nodes: KeptNode[]}} */
  record() {
    const all = this.root.subtree();
    const places = new Map(all.map((node, place) => [node, place]));
    const nodes = all.map(({ parent, move, comment, before, marks, finding }) => ({
      parent: parent ? places.get(parent) : undefined,
      move: move || undefined,
      comment: comment || undefined,
      before: before || undefined,
      marks: marks.length > 0 ? marks : undefined,
      finding,
    }));
    const { stated, end } = this;
    const isMoved = stated && stated.node !== end;
    // A forfeit remains the game's result wherever its line goes, unless that is deleted.
    const forfeited = isMoved && !stated.node.frame.result && nodes[places.get(stated.node) ?? -1];
    if (forfeited) {
      const mark = `[%result ${stated.result.words.replaceAll("]", ")")}]`;
      forfeited.comment = `${forfeited.comment ?? ""} ${mark}`.trim();
    }
    const isLost = isMoved && !forfeited;
    const tags = this.tags.filter(([name]) => {
      if (/^plycount$/i.test(name)) return !isMoved;
      // A main line that ends on the board has that for its cause.
      if (forfeited && end.frame.result) return !/^(termination|adjudicated)$/i.test(name);
      return !(isLost && ENDING_TAGS.test(name));
    });
    const forfeit = end.frame.result || isLost ? null : stated?.result.winner;
    return { rules: this.rules, fen: this.fen, tags, forfeit, nodes };
  }

  /**
   * Follows a move, and adds it if it is new.
   * @param {GameNode} from
   * @param {string} move
   * @param {Frame} frame
   * @returns {GameNode}
   */
  add(from, move, frame) {
    const known = from.child(move);
    if (known) return known;
    // Moves after a forfeit would undo its result, so they go in a variation on the last move.
    const isForfeit = from === this.stated?.node && from.children.length === 0 && from.parent;
    const twin = () =>
      from.siblings.find((node) => node !== from && node.move === from.move) ??
      this.#attach(new GameNode(from.parent, from.frame, { move: from.move }));
    if (isForfeit) return this.add(twin(), move, frame);
    return this.#attach(new GameNode(from, frame, { move }));
  }

  /**
   * @param {GameNode} node
   * @param {number} [rank] Among its siblings; by default the last.
   */
  #attach(node, rank = node.siblings.length) {
    node.siblings.splice(rank, 0, node);
    this.revision++;
    return node;
  }

  /**
   * Takes out a move with all that follows it.
   * @param {GameNode} node
   * @returns What puts it back.
   */
  remove(node) {
    const [rank, shown] = [node.siblings.indexOf(node), this.current];
    node.siblings.splice(rank, 1);
    if (node.parent && shown.history.includes(node)) this.current = node.parent;
    this.revision++;
    const others = [...node.siblings];
    return () => {
      const again = node.siblings.find((it) => it.move === node.move && !others.includes(it));
      if (again) node.absorb(node.siblings.splice(node.siblings.indexOf(again), 1)[0]);
      this.#attach(node, rank);
      this.current = shown;
    };
  }

  /**
   * Makes each of these moves the first among its siblings.
   * @param {GameNode[]} nodes
   * @returns What puts them back.
   */
  promote(nodes) {
    const ranks = nodes.map((node) => node.siblings.indexOf(node));
    const arrange = (/** @type {number[]} */ wanted) => {
      for (const [index, node] of nodes.entries()) {
        node.siblings.splice(node.siblings.indexOf(node), 1);
        this.#attach(node, wanted[index]);
      }
    };
    arrange(ranks.map(() => 0));
    return () => arrange(ranks);
  }

  /**
   * @param {GameNode} node
   * @param {Partial<Pick<GameNode, "comment" | "before" | "marks" | "finding">>} notes
   */
  annotate(node, notes) {
    Object.assign(node, notes);
    this.revision++;
  }
}
