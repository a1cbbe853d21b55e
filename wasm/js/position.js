// The rules.

import { checkKeys, checkText } from "./arguments.js";
import { Game } from "./core.js";
import { gameOf, games } from "./games.js";
import { checkLoaded } from "./init.js";

/** @typedef {"standard" | "classic" | "open" | "tictacku"} Rules */
/** @typedef {"x" | "o"} Player */

/** A position, which `play` changes. A move is the name of its square, from `a1` to `i9`. */
export class Position {
  /**
   * The empty board under standard rules, unless the options say otherwise.
   * @param {{ fen?: string, rules?: Rules }} [options]
   * @throws If no game under these rules can have the position.
   */
  constructor(options = {}) {
    checkLoaded();
    checkKeys(options, ["fen", "rules"]);
    const { fen, rules = "standard" } = options;
    if (fen !== undefined) checkText("fen", fen);
    games.set(this, new Game(checkText("rules", rules), fen));
  }

  /** @returns {Rules} */
  get rules() {
    return gameOf(this).rules();
  }

  /** The number of stones on the board. */
  get ply() {
    return gameOf(this).ply();
  }

  /** @returns {Player} */
  get sideToMove() {
    return gameOf(this).sideToMove();
  }

  /** Null at the start, and where a FEN did not name it. */
  get lastMove() {
    return gameOf(this).lastMove() ?? null;
  }

  /**
   * The winner or a draw, or null while the game goes on.
   * @returns {Player | "draw" | null}
   */
  get outcome() {
    return gameOf(this).outcome() ?? null;
  }

  /**
   * @param {string} square
   * @returns {Player | null}
   */
  stoneAt(square) {
    return gameOf(this).stoneAt(checkText("a square", square)) ?? null;
  }

  /** None in a finished game. */
  legalMoves() {
    return gameOf(this).legalMoves();
  }

  /**
   * @param {string} move
   * @throws If the move is illegal. The position is then as it was.
   */
  play(move) {
    gameOf(this).play(checkText("a move", move));
  }

  /** The position as text, without its rules. */
  fen() {
    return gameOf(this).fen();
  }

  /** A copy, in which moves can be tried. */
  clone() {
    const copy = new Position();
    gameOf(copy).free();
    games.set(copy, gameOf(this).copy());
    return copy;
  }
}
