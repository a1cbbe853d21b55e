// Teaches the rules in force, on the board.

import { switchTo } from "../state/app.js";
import { Game } from "../state/game.js";
import { changeSettings, settings } from "../state/settings.js";
import { Exercise } from "./exercise.js";
import { lessonsFor } from "./lessons.js";
import { play } from "./play.js";

/** @import { Status } from "../status.js" */

class Learn extends Exercise {
  index = 0;

  get lessons() {
    return lessonsFor(this.game.rules);
  }

  get lesson() {
    return this.lessons[this.index];
  }

  get isLast() {
    return this.index === this.lessons.length - 1;
  }

  get subject() {
    return { index: this.index, rules: this.game.rules };
  }

  /** @param {Learn["subject"]} subject */
  async openSubject({ index, rules }) {
    await this.open(index, rules);
  }

  async prepare() {
    await super.prepare();
    if (this.game?.rules !== settings.rules) await this.open(this.index, settings.rules);
  }

  /** @param {number} index */
  async open(index, rules = this.game.rules) {
    this.pose(await Game.along({ rules, fen: lessonsFor(rules)[index].fen, moves: [] }));
    this.index = index;
  }

  /** @param {string} rules */
  async changeRules(rules) {
    await this.open(this.index, rules);
    changeSettings({ rules });
  }

  async next() {
    if (!this.isLast) return this.open(this.index + 1);
    await this.open(0);
    switchTo(play);
    if (play.isOver || play.game.rules !== this.game.rules) await play.changeRules(this.game.rules);
  }

  /** @param {string} square */
  async play(square) {
    const { answer = square } = this.lesson;
    if (square !== answer)
      return this.reject(square, `${square} is allowed, but try the ringed square.`);
    await this.accept(square);
    this.outcome = "found";
  }

  /** @returns {Status} */
  status() {
    if (this.isPast) return super.status();
    const { task, moral } = this.lesson;
    if (!this.outcome) return { mark: "X", words: "Your move", detail: task, isTask: true };
    return { mark: "X", words: "Well done", detail: moral(this.game.end.frame), tone: "right" };
  }

  overlay() {
    return { ...super.overlay(), best: this.rejected.length > 0 ? this.lesson.answer : undefined };
  }
}

export const learn = new Learn("learn");
