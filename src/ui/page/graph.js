// X's expected score through the game, as a graph to click on.

import { make, part, shape } from "./dom.js";

export class Graph {
  /**
   * @param {Review} review
   * @param {(index: number) => void} onStep
   */
  constructor({ best, grades }, onStep) {
    this.last = best.length - 1;
    const heights = best.map(({ score }) => 100 - score.x);
    const curve = heights.map((height, index) => `${index},${height}`).join(" ");
    const area = `0,50 ${curve} ${this.last},50`;
    /** One side's half of the plot clips the area to that side's lead. */
    const half = (/** @type {string} */ mark, /** @type {number} */ y) =>
      shape(
        "svg",
        { y, width: this.last, height: 50, viewBox: `0 ${y} ${this.last} 50` },
        shape("polygon", { points: area, "data-mark": mark }),
      );
    const plot = shape(
      "svg",
      { viewBox: `0 0 ${this.last} 100`, preserveAspectRatio: "none", "aria-hidden": "true" },
      half("X", 0),
      half("O", 50),
      shape("path", { class: "axis", d: `M0 50H${this.last}` }),
      shape("polyline", { points: curve }),
    );
    const badges = grades.flatMap((grade, index) => {
      if (!grade) return [];
      const badge = make("span", `badge ${grade.name}`, grade.sign);
      badge.style.left = `${(100 * (index + 1)) / this.last}%`;
      badge.style.top = `${heights[index + 1]}%`;
      return [badge];
    });
    this.cursor = make("div", "cursor");
    const root = part("graph");
    root.append(plot, this.cursor, ...badges);
    root.ariaValueMax = `${this.last}`;

    const follow = (/** @type {PointerEvent} */ event) => {
      if (event.buttons !== 1) return;
      const { left, width } = root.getBoundingClientRect();
      onStep(Math.round(this.last * Math.min(Math.max((event.clientX - left) / width, 0), 1)));
    };
    root.addEventListener("pointerdown", follow);
    root.addEventListener("pointermove", follow);
  }

  /** @param {number} index */
  select(index) {
    this.cursor.style.left = `${(100 * index) / this.last}%`;
    part("graph").ariaValueNow = `${index}`;
  }
}
