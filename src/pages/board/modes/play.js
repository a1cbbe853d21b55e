// A game against the engine, or between two people at one screen.

import { backend } from "../backend/index.js";
import { app } from "../state/app.js";
import { Game } from "../state/game.js";
import { pause } from "../state/jobs.js";
import { clearNotice, inform } from "../state/notice.js";
import { changeSettings, settings } from "../state/settings.js";
import { KeepingMode } from "./keeping.js";

/** @import { GameNode } from "../node.js" */
/** @import { Job } from "../state/jobs.js" */

/** A reply that came at once would be easy to miss. */
const REPLY_DELAY_MS = 250;
const TAKEN_BACK = "Move taken back";
const SEATS_CHANGED = "Sides changed";

/**
 * @param {Seats} seats
 * @param {string} side
 */
const isPerson = (seats, side) => seats.opponent === "person" || side === seats.side;

class Play extends KeepingMode {
  /** @type {{node: GameNode, square?: string} | null} */
  #hint = null;
  /** Whether the user has played since Analyse last said that it shows another game. */
  hasMoved = false;

  /** @returns {Seats} */
  get seats() {
    const { opponent, side, level } = this.game.seats ?? settings;
    return { opponent, side, level };
  }

  /** Those of the next game, which the boxes show. */
  get chosenSeats() {
    return this.game.seats?.next ?? this.seats;
  }

  get isOver() {
    return Boolean(this.game.resultAt(this.game.end));
  }

  get #isEnginesTurn() {
    return !this.isOver && !isPerson(this.seats, this.game.end.frame.turn);
  }

  get obstacle() {
    if (this.isPast) return super.obstacle;
    if (this.isOver) return "The game is over.";
    return this.#isEnginesTurn ? "It is the engine’s move." : "";
  }

  /** The latest move that a person made. */
  get ownMove() {
    return this.game.mainLine
      .filter((node) => node.parent && isPerson(this.seats, node.mover))
      .at(-1);
  }

  async startBlank() {
    this.game = await Game.along({ rules: settings.rules, moves: [] });
    this.#seat(this.game, this.seats);
  }

  /**
   * @param {Path} path
   * @param {Partial<Seats>} [seats]
   */
  async startGame(path, seats) {
    const game = await Game.along(path);
    this.#seat(game, { ...this.chosenSeats, ...seats });
    this.replace(game, "New game");
  }

  /** @param {string} rules */
  async changeRules(rules) {
    await this.startGame({ rules, moves: [] });
    changeSettings({ rules });
  }

  /**
   * A change that would have the engine make a person's moves waits for the next game.
   * @param {Partial<Seats>} change
   */
  changeSeats(change) {
    changeSettings(change);
    const [{ game, seats }, next] = [this, { ...this.chosenSeats, ...change }];
    const takesOver = ["X", "O"].some((side) => isPerson(seats, side) && !isPerson(next, side));
    // A game under way keeps its names until its next move.
    if (game.end === game.root) this.#seat(game, next);
    else game.seats = takesOver ? { ...seats, level: next.level, next } : next;
    this.keep();
    if (change.level) return;
    if (!game.seats?.next || this.isOver) return clearNotice();
    inform("That is for the next game.", { label: "Use it now", run: () => this.#reseat() });
  }

  /** Gives the game under way the seats that were chosen for the next. */
  #reseat() {
    const [{ game, seats }, { end }] = [this, this.game];
    game.seats = this.chosenSeats;
    this.edited(SEATS_CHANGED, () => {
      if (end.children[0]) game.remove(end.children[0]);
      game.seats = seats;
    });
  }

  /**
   * @param {Game} game
   * @param {Seats} seats
   */
  #seat(game, seats) {
    const name = (/** @type {Side} */ side) =>
      side === seats.side ? "You" : `${app.setup.engine}, level ${seats.level}`;
    game.seats = seats;
    game.rename(seats.opponent === "person" ? [null, null] : [name("X"), name("O")]);
  }

  /** @param {string} square */
  async play(square) {
    await this.#append(square);
    this.#seat(this.game, this.game.seats ?? this.seats);
    this.undos = this.undos.filter(({ what }) => what !== SEATS_CHANGED);
    this.hasMoved = true;
    this.keepWork();
  }

  /** @param {string} square */
  async #append(square) {
    const { game, isPast } = this;
    const node = await game.extend(game.end, [square]);
    if (!isPast) game.current = node;
    this.remark = "";
    this.undos = this.undos.filter(({ what }) => what !== TAKEN_BACK);
  }

  takeBack() {
    if (!this.ownMove) return;
    this.remark = "";
    this.edited(TAKEN_BACK, this.game.remove(this.ownMove));
    this.game.current = this.game.end;
  }

  askForHint() {
    this.remark = "";
    this.#hint = { node: this.game.end };
  }

  get #presentHint() {
    return this.#hint?.node === this.game.end ? this.#hint : null;
  }

  /** @returns {Job | null} */
  job() {
    const [node, hint] = [this.game.end, this.#presentHint];
    const path = this.game.pathTo(node);
    /** @type {Job["run"]} */
    const findMove = async (signal) => {
      const search = backend.move(path, this.seats.level, signal);
      const [square] = await Promise.all([search, pause(REPLY_DELAY_MS)]);
      return () => this.#append(square).then(() => this.keep());
    };
    if (this.#isEnginesTurn) return { name: "move", node, run: findMove };
    if (!hint || hint.square) return null;
    /** @type {Job["run"]} */
    const findHint = async (signal) => {
      const square = await backend.move(path, app.setup.levels.length, signal);
      return () => Object.assign(hint, { square });
    };
    return { name: "hint", node, run: findHint };
  }

  status() {
    const [status, hint] = [super.status(), this.#presentHint];
    if (this.isPast) return status;
    if (this.isOver) {
      if (this.seats.opponent === "person" || status.mark === "=") return status;
      const words = status.mark === this.seats.side ? "You win" : "You lose";
      return { ...status, words, detail: `${status.words}. ${status.detail}` };
    }
    if (this.#isEnginesTurn) return { ...status, words: "The engine is thinking…" };
    const words = this.seats.opponent === "person" ? status.words : "Your move";
    if (!hint) return { ...status, words };
    return {
      ...status,
      words: hint.square ? `${words}: try ${hint.square}` : "Looking for a hint…",
    };
  }

  overlay() {
    return { best: this.isPast ? undefined : this.#presentHint?.square };
  }
}

export const play = new Play("play");
