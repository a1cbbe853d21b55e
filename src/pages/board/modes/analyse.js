// Analysis: any move may be tried anywhere, and every line stays.

import { backend } from "../backend/index.js";
import { betterLine, gradeOf, judgedLabel, mistakeDetail, withoutFinding } from "../findings.js";
import { drawLive } from "../state/app.js";
import { Game } from "../state/game.js";
import { pause } from "../state/jobs.js";
import { inform, reasonOf, warn } from "../state/notice.js";
import { changeSettings, settings } from "../state/settings.js";
import { KeepingMode } from "./keeping.js";
import { play } from "./play.js";
import { Reviewer } from "./reviewer.js";

/** @import { GameNode } from "../node.js" */
/** @import { Job } from "../state/jobs.js" */

/** Positions that are only stepped through start no search. */
const SETTLING_MS = 60;

/** @param {Game} game */
const originOf = (game) => ({ id: game.id, moves: game.pathTo(game.end).moves.join(" ") });

class Analyse extends KeepingMode {
  reviewer = new Reviewer((game) => this.keepWork(game));
  /** @type {{node: GameNode, analysis: Analysis} | null} */
  #found = null;

  get isPast() {
    return false;
  }

  get analysis() {
    const isCurrent = settings.isEngineOn && this.#found?.node === this.game.current;
    return isCurrent ? this.#found?.analysis : undefined;
  }

  /** The best first. */
  get lines() {
    return Object.values(this.analysis?.lines ?? {}).filter(({ moves }) => moves.length > 0);
  }

  /** Whether the tree has the game in play, as that now stands. */
  get #isUpToDate() {
    return JSON.stringify(this.game.origin) === JSON.stringify(originOf(play.game));
  }

  async startBlank() {
    this.game = await this.#copyOfPlay();
  }

  async #copyOfPlay() {
    const game = await Game.of(play.game.record());
    return Object.assign(game, { origin: originOf(play.game), place: play.game.place });
  }

  /** Until the user works here, the board follows the game in play. */
  async prepare() {
    const { origin, isOwn, isBlank } = this.game;
    const isFollowing = origin && !isOwn ? !this.reviewer.progress : isBlank && play.hasMoved;
    if (isFollowing && !this.#isUpToDate) this.show(await this.#copyOfPlay());
  }

  greet() {
    if (play.hasMoved && !this.#isUpToDate) {
      const offer = { label: "Analyse it", run: () => this.takeFromPlay() };
      inform("This is your earlier analysis, and not the game in play.", offer);
    }
    play.hasMoved = false;
  }

  /** Shows the game in play. Earlier analysis of the same game stays, as variations. */
  async takeFromPlay() {
    const { game } = this;
    // Work that began on Play's empty board has nothing to do with the game played there since.
    const isSameGame = game.origin?.id === play.game.id && game.origin.moves !== "";
    if (!isSameGame || !game.isOwn) {
      return this.replace(await this.#copyOfPlay(), "The game from Play is open");
    }
    const end = await game.extend(game.root, play.game.pathTo(play.game.end).moves);
    const { turnings } = end;
    const revert = game.promote(turnings);
    game.rename(play.game.names);
    game.origin = originOf(play.game);
    game.current = end.history[play.game.place];
    if (turnings.length > 0) this.edited("The game from Play is the main line", revert);
    else this.keep();
  }

  /** @param {Game} game */
  show(game) {
    if (game !== this.game) this.reviewer.stop();
    super.show(game);
  }

  /** @param {string} rules */
  async startBoard(rules) {
    this.replace(await Game.along({ rules, moves: [] }), "New board");
  }

  /**
   * Keeps the moves, if they are legal under these rules too.
   * @param {string} rules
   */
  async changeRules(rules) {
    const { place, isOwn } = this.game;
    const tree = this.game.record();
    const nodes = tree.nodes.map(withoutFinding);
    try {
      const game = Object.assign(await Game.of({ ...tree, rules, nodes }), { place, isOwn });
      this.replace(game, `The same game, under ${rules} rules`);
      changeSettings({ rules });
    } catch (error) {
      const offer = {
        label: "New board",
        run: () => this.startBoard(rules).then(() => changeSettings({ rules })),
      };
      warn(`This game cannot be played under ${rules} rules: ${reasonOf(error)}.`, offer);
    }
  }

  /** @param {string} square */
  async play(square) {
    const { revision } = this.game;
    await this.game.play(square);
    if (this.game.revision !== revision) this.keepWork();
  }

  /** @returns {Job | null} */
  job() {
    const node = this.game.current;
    if (!settings.isEngineOn || this.reviewer.progress || node.frame.result) return null;
    const path = this.game.pathTo(node);
    /** @type {Job["run"]} */
    const run = async (signal) => {
      await pause(SETTLING_MS);
      signal.throwIfAborted();
      await backend.analyse(path, signal, (analysis) => {
        this.#found = { node, analysis };
        drawLive();
      });
      return null;
    };
    return { name: "analysis", node, run };
  }

  /** A mistake is explained beside the board too, where a small screen shows it. */
  status() {
    const node = this.game.current;
    const grade = gradeOf(node);
    if (!grade || this.game.resultAt(node)) return super.status();
    const words = `${judgedLabel(node)} ${grade.name}`;
    return { mark: node.mover, words, detail: mistakeDetail(node) };
  }

  overlay() {
    const node = this.game.current;
    /** @type {Map<string, Evaluation>} */
    const heat = new Map();
    for (const { score, moves } of this.lines) if (score) heat.set(moves[0], score);
    for (const [image, move] of Object.entries(this.analysis?.mirrors ?? {})) {
      const score = heat.get(move);
      if (score) heat.set(image, score);
    }
    // After a mistake the ring is on the move that should have been played.
    return {
      heat,
      best: (betterLine(node) ?? this.lines[0])?.moves[0],
      badge: gradeOf(node) ?? node.glyph,
    };
  }
}

export const analyse = new Analyse("analyse");
