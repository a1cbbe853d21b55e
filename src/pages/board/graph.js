// X's expected score through the main line, as a graph to click on.

import { make, part, shape } from "./dom.js";
import { gradeOf, reviewedLine } from "./findings.js";
import { scoreWords } from "./score.js";

/** @import { GameNode } from "./node.js" */
/** @import { GameTree } from "./tree.js" */

export class Graph {
  #root = part("graph");
  #cursor = make("div", "cursor");
  /** @type {GameNode[]} */
  #line = [];

  /** @param {(node: GameNode) => void} onChoose */
  constructor(onChoose) {
    const follow = (/** @type {PointerEvent} */ event) => {
      if (event.buttons !== 1) return;
      const { left, width } = this.#root.getBoundingClientRect();
      const share = Math.min(Math.max((event.clientX - left) / width, 0), 1);
      onChoose(this.#line[Math.round(share * (this.#line.length - 1))]);
    };
    this.#root.addEventListener("pointerdown", follow);
    this.#root.addEventListener("pointermove", follow);
  }

  get #width() {
    return Math.max(this.#line.length - 1, 1);
  }

  /** @param {GameTree} game */
  fill(game) {
    this.#line = game.mainLine;
    const [nodes, width] = [reviewedLine(game), this.#width];
    const heights = nodes.map(({ finding }) => 100 - (finding?.best.score.x ?? 50));
    const curve = heights.map((height, index) => `${index},${height}`).join(" ");
    const area = `0,50 ${curve} ${Math.max(nodes.length - 1, 0)},50`;
    /** One side's half of the plot clips the area to that side's lead. */
    const half = (/** @type {string} */ mark, /** @type {number} */ y) =>
      shape(
        "svg",
        { y, width, height: 50, viewBox: `0 ${y} ${width} 50` },
        shape("polygon", { points: area, "data-mark": mark }),
      );
    const plot = shape(
      "svg",
      { viewBox: `0 0 ${width} 100`, preserveAspectRatio: "none", "aria-hidden": "true" },
      half("X", 0),
      half("O", 50),
      shape("path", { class: "axis", d: `M0 50H${width}` }),
      shape("polyline", { points: curve }),
    );
    const badges = nodes.flatMap((node, index) => {
      const grade = gradeOf(node);
      if (!grade) return [];
      const badge = make("span", `badge ${grade.name}`, grade.sign);
      badge.style.left = `${(100 * index) / width}%`;
      badge.style.top = `${heights[index]}%`;
      return [badge];
    });
    this.#root.replaceChildren(plot, this.#cursor, ...badges);
    this.#root.ariaValueMax = `${width}`;
  }

  /** @param {GameNode} node In a variation, the cursor stays where that leaves the main line. */
  select(node) {
    const index = node.history.filter((it, ply) => it === this.#line[ply]).length - 1;
    const shown = this.#line[index];
    this.#cursor.style.left = `${(100 * index) / this.#width}%`;
    this.#root.ariaValueNow = `${index}`;
    this.#root.ariaValueText = `${index ? shown.label : "Start"}: ${scoreWords(shown.finding?.best.score)}`;
  }
}
