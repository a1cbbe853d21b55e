// X's expected score through the main line, as a graph to click on.

import { Chart } from "./chart.js";
import { make, part } from "./dom.js";
import { gradeOf } from "./findings.js";
import { scoreWords } from "./score.js";

/** @import { GameNode } from "./node.js" */
/** @import { GameTree } from "./tree.js" */

export class Graph {
  #root = part("graph");
  #chart = new Chart(this.#root);
  #badges = this.#root.appendChild(make("div", ""));
  /** @type {GameNode[]} */
  #line = [];

  /** @param {(node: GameNode) => void} onChoose */
  constructor(onChoose) {
    const follow = (/** @type {PointerEvent} */ event) => {
      if (event.buttons === 1) onChoose(this.#line[this.#chart.pointAt(event)]);
    };
    this.#root.addEventListener("pointerdown", follow);
    this.#root.addEventListener("pointermove", follow);
  }

  /** @param {GameTree} game */
  fill(game) {
    this.#line = game.mainLine;
    const [nodes, last] = [this.#line, Math.max(this.#line.length - 1, 1)];
    const values = nodes.map(({ finding }) => finding?.best.score.x ?? null);
    const band = values.map((high) => ({ low: 50, high: high ?? 50 }));
    const series = [
      { name: "X ahead", shade: 0, values: [], band },
      { name: "O ahead", shade: 1, values: [], band },
      { name: "X’s expected score", shade: 7, values },
    ];
    const xs = [...this.#line.keys()];
    const levels = /** @type {[number, string][]} */ ([[50, ""]]);
    this.#chart.draw({ unit: "move", xs, series, levels, range: [0, 100], isBare: true });
    const badges = nodes.flatMap((node, index) => {
      const grade = gradeOf(node);
      if (!grade) return [];
      const badge = make("span", `badge ${grade.name}`, grade.sign);
      badge.style.left = `${(100 * index) / last}%`;
      badge.style.top = `${100 - (values[index] ?? 50)}%`;
      return [badge];
    });
    this.#badges.replaceChildren(...badges);
    this.#root.ariaValueMax = `${last}`;
  }

  /** @param {GameNode} node In a variation, the cursor stays where that leaves the main line. */
  select(node) {
    const index = node.history.filter((it, ply) => it === this.#line[ply]).length - 1;
    const shown = this.#line[index];
    this.#chart.select(index);
    this.#root.ariaValueNow = `${index}`;
    this.#root.ariaValueText = `${index ? shown.label : "Start"}: ${scoreWords(shown.finding?.best.score)}`;
  }
}
