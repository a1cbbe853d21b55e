// A game that can grow, with the program's help, and that can be kept in the browser.

import { backend, treeOf } from "../backend/index.js";
import { GameTree } from "../tree.js";

/** @import { GameNode } from "../node.js" */

/** `crypto.randomUUID` is missing on a host without HTTPS. */
export const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 10);

export class Game extends GameTree {
  id = newId();
  stamp = "";
  isOwn = false;
  /** @type {Seats | null} */
  seats = null;
  /** @type {KeptGame["origin"]} */
  origin = null;

  /** @param {Tree} tree */
  static async of(tree) {
    return new Game({ ...(await backend.view(tree)), tree });
  }

  /** @param {Path} path */
  static along(path) {
    return Game.of(treeOf(path));
  }

  /** @param {KeptGame} kept */
  static async restore({ tree, id, stamp, isOwn, seats, origin, tags, stated }) {
    const game = Object.assign(await Game.of(tree), { id, stamp, isOwn, seats, origin, tags });
    game.stated = stated && { node: game.root.subtree()[stated.place], result: stated.result };
    return game;
  }

  get isBlank() {
    return this.root.children.length === 0 && !this.fen && !this.root.comment && !this.stated;
  }

  /** A blank board is not, nor is an untouched copy of a game from Play. */
  get isWorthKeeping() {
    return !this.isBlank && (this.isOwn || !this.origin);
  }

  /**
   * @param {Kind} kind
   * @returns {KeptGame}
   */
  toKeep(kind) {
    const { id, stamp, isOwn, seats, origin, tags, names, stated } = this;
    const place = stated ? this.root.subtree().indexOf(stated.node) : -1;
    const result = this.resultAt(this.end)?.words ?? null;
    const tree = this.record();
    return {
      ...{ id, stamp, kind, isOwn, seats, origin, tree },
      time: Date.now(),
      tags: place >= 0 ? tags : (tree.tags ?? []),
      stated: stated && place >= 0 ? { place, result: stated.result } : null,
      summary: { names, plies: this.mainLine.length - 1, result },
    };
  }

  /** @param {Viewed["names"]} names */
  rename(names) {
    const [x, o] = names;
    this.tags = this.tags.filter(([tag]) => !/^(white|black)$/i.test(tag));
    if (x && o) this.tags.unshift(["White", x], ["Black", o]);
    this.names = names;
    this.revision++;
  }

  /**
   * Follows moves, and adds those that are new.
   * @param {GameNode} from
   * @param {string[]} moves
   */
  async extend(from, moves) {
    const { frames } = await backend.view(
      treeOf({ rules: this.rules, fen: from.frame.fen, moves }),
    );
    return moves.reduce((node, move, index) => this.add(node, move, frames[index + 1]), from);
  }

  /** @param {string} move From the current node, which moves on. */
  async play(move) {
    this.current = this.current.child(move) ?? (await this.extend(this.current, [move]));
  }
}
