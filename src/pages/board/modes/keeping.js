// A mode whose game is kept in the browser, and in which whatever takes something away can be undone.

import { Game } from "../state/game.js";
import { inform } from "../state/notice.js";
import { recentGame, refusedGames, remember } from "../state/recent.js";
import { tabStore } from "../state/storage.js";
import { Mode } from "./mode.js";

const MOST_UNDOS = 100;

export class KeepingMode extends Mode {
  /** @type {{what: string, revert: () => void}[]} */
  undos = [];
  #isInTab = true;

  /** @param {Kind} kind */
  constructor(kind) {
    super(kind);
    this.kind = kind;
  }

  /** Whether the game would survive a reload. */
  get isSafe() {
    return this.#isInTab || !refusedGames.has(this.game.id);
  }

  /** @param {{id: string, place: number}} [last] */
  async restore(last) {
    // The tab's own copy comes first, as another tab may have changed the shared one.
    const kept = tabStore.read(this.kind) ?? (last && recentGame(last.id));
    if (!kept) return;
    this.game = await Game.restore(kept);
    if (kept.id === last?.id && last) this.game.place = last.place;
    if (kept.isRefused) this.keep();
    else this.#keepInTab();
  }

  #keepInTab() {
    const isRefused = refusedGames.has(this.game.id);
    this.#isInTab = tabStore.write(this.kind, { ...this.game.toKeep(this.kind), isRefused });
    if (!this.#isInTab) tabStore.remove(this.kind);
  }

  /** @param {Game} game */
  keep(game = this.game) {
    if (game.isWorthKeeping) remember(game, this.kind);
    if (game === this.game) this.#keepInTab();
  }

  /** Keeps a change that is the user's own work. */
  keepWork(game = this.game) {
    game.isOwn = true;
    this.keep(game);
  }

  /** @param {Game} game */
  show(game) {
    const left = this.game;
    this.game = game;
    this.remark = "";
    // Since it was last kept, another tab may have changed its entry, or removed it.
    if (left && left !== game) this.keep(left);
    this.keep();
  }

  /**
   * @param {Game} game
   * @param {string} what It is called, as in "New game".
   */
  replace(game, what) {
    const replaced = this.game;
    this.show(game);
    if (!replaced.isWorthKeeping) return;
    this.offerUndo(what, () => this.show(replaced), " The last one is under Recent.");
  }

  /**
   * @param {string} what
   * @param {() => void} revert
   */
  offerUndo(what, revert, more = "") {
    this.undos = [...this.undos.slice(1 - MOST_UNDOS), { what, revert }];
    inform(`${what}.${more}`, { label: "Undo", run: () => this.undo() });
  }

  /**
   * Keeps a change that has been made to the game's tree.
   * @param {string} what
   * @param {() => void} revert
   */
  edited(what, revert) {
    const { game } = this;
    this.keepWork();
    this.offerUndo(what, () => {
      revert();
      this.show(game);
    });
  }

  undo() {
    const [last, left] = [this.undos.pop(), this.game];
    if (!last) return;
    last.revert();
    const words = `Undone: ${last.what[0].toLowerCase()}${last.what.slice(1)}.`;
    if (left === this.game || !left.isWorthKeeping) return inform(words);
    // The user may have meant to take back no more than a move.
    const offer = { label: "Back to it", run: () => this.replace(left, "A recent game is open") };
    inform(`${words} The game that was here is under Recent.`, offer);
  }
}
