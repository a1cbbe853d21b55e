// A line chart: of a review's scores, a match's ratings, or a tuned value.

import { counted, make, nameLabel, shape } from "./dom.js";

/**
 * @typedef {object} Series
 * @property {string} name
 * @property {number} shade Which colour of the palette in chart.css.
 * @property {(number | null)[]} values
 * @property {{low: number | null, high: number | null}[]} [band] An area to fill at each point.
 *
 * @typedef {object} Plan
 * @property {string} unit The name of the horizontal axis.
 * @property {number[]} xs Its value at each point.
 * @property {Series[]} series
 * @property {[number, string][]} levels Heights that get a dashed line with a label.
 * @property {number[]} [range] The least and the greatest height in view; by default all are.
 * @property {number} [settling] The share of the first points that may run out of view.
 * @property {number} [last] Where the horizontal axis ends, if not at the last point.
 * @property {boolean} [isBare] Whether it fills its element, with no axes and no legend.
 */

const WITH_AXES = { left: 56, right: 34, top: 10, bottom: 26, height: 256 };

/**
 * Round numbers between two others.
 * @param {number} low
 * @param {number} high
 * @param {number} most
 */
function ticksBetween(low, high, most) {
  const unit = 10 ** Math.floor(Math.log10((high - low) / most));
  const step = unit * ([1, 2, 5].find((it) => (high - low) / (it * unit) <= most) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, n) => (first + n) * step);
}

/** @param {Plan} plan */
function heightsInView({ xs, series, levels, settling = 0 }) {
  const heights = series
    .flatMap(({ values, band = [] }) => [
      values,
      band.map((it) => it.low),
      band.map((it) => it.high),
    ])
    .flatMap((values) => values.slice(Math.floor(xs.length * settling)))
    .concat(levels.map(([height]) => height))
    .filter((height) => height !== null);
  const [low, high] = heights.length > 0 ? [Math.min(...heights), Math.max(...heights)] : [0, 0];
  const margin = (high - low) / 12 || 1;
  return [low - margin, high + margin];
}

export class Chart {
  /** @type {Plan | null} */
  #plan = null;
  #width = 0;
  #cursor = shape("path", { class: "cursor" });
  #legend = make("div", "legend");
  /** The edges of the plot, in pixels. */
  #box = { left: 0, right: 0, top: 0, bottom: 0 };
  #selected = -1;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    new ResizeObserver(() => {
      if (this.#plan && root.clientWidth !== this.#width) this.draw(this.#plan);
    }).observe(root);
    root.addEventListener("pointermove", (event) => {
      if (!this.#plan?.isBare) this.select(this.pointAt(event));
    });
    root.addEventListener("pointerleave", () => this.#plan?.isBare || this.select(-1));
  }

  /** @param {number} x */
  #toX(x) {
    const { left, right } = this.#box;
    return left + ((right - left) * x) / (this.#plan?.last ?? (this.#plan?.xs.at(-1) || 1));
  }

  /**
   * The index of the point that is nearest to the pointer.
   * @param {PointerEvent} event
   */
  pointAt({ clientX }) {
    const x = clientX - this.root.getBoundingClientRect().left;
    const distances = this.#plan?.xs.map((it) => Math.abs(this.#toX(it) - x)) ?? [];
    return distances.indexOf(Math.min(...distances));
  }

  /** @param {Plan} plan */
  draw(plan) {
    const { xs, series, levels, unit, isBare, last = xs[xs.length - 1] } = plan;
    const bare = { left: 0, right: 0, top: 0, bottom: 0, height: this.root.clientHeight };
    const { left, top, height, ...margin } = isBare ? bare : WITH_AXES;
    [this.#plan, this.#width] = [plan, this.root.clientWidth];
    const [right, bottom] = [this.#width - margin.right, height - margin.bottom];
    this.#box = { left, right, top, bottom };
    const [low, high] = plan.range ?? heightsInView(plan);
    const toY = (/** @type {number} */ y) =>
      bottom - (bottom - top) * Math.min(Math.max((y - low) / (high - low), 0), 1);
    const points = (/** @type {(number | null)[]} */ values) =>
      values.flatMap((value, n) => (value === null ? [] : [`${this.#toX(xs[n])},${toY(value)}`]));
    const rule = (/** @type {string} */ kind, /** @type {number} */ y) =>
      shape("path", { class: kind, d: `M${left} ${toY(y)}H${right}` });

    const plot = shape("svg", { height, role: "img", "aria-label": `By ${unit}` });
    if (!isBare) {
      for (const y of ticksBetween(low, high, 6)) {
        const place = { class: "y", x: left - 8, y: toY(y) + 4 };
        plot.append(rule("grid", y), shape("text", place, counted(y)));
      }
      const ticks = ticksBetween(0, last || 1, Math.max(this.#width / 90, 2));
      for (const x of ticks.filter(Number.isInteger)) {
        plot.append(shape("text", { class: "x", x: this.#toX(x), y: bottom + 18 }, counted(x)));
      }
    }
    for (const [y, label] of levels.filter(([y]) => low <= y && y <= high)) {
      plot.append(rule("level", y), shape("text", { x: left + 6, y: toY(y) - 4 }, label));
    }
    for (const { shade, values, band = [] } of series) {
      const upper = points(band.map((it) => it.high ?? high));
      const lower = points(band.map((it) => it.low ?? low)).reverse();
      const [area, line] = [[...upper, ...lower], points(values)];
      const group = shape("g", { "data-shade": shade }, shape("polygon", { points: `${area}` }));
      // Its first point twice, so that a line of one point shows as a dot.
      if (line.length > 0) group.append(shape("polyline", { points: `${[line[0], ...line]}` }));
      plot.append(group);
    }
    plot.append(this.#cursor);
    // Whatever else the element holds is its owner's, and stays.
    this.root.querySelector(":scope > svg")?.remove();
    this.root.prepend(plot, ...(isBare ? [] : [this.#legend]));
    this.select(this.#selected);
  }

  /**
   * Puts the cursor on a point, and its values in the legend.
   * @param {number} index -1 for none.
   */
  select(index) {
    if (!this.#plan) return;
    const [{ xs, series, unit }, { top, bottom }] = [this.#plan, this.#box];
    const x = xs[index];
    this.#selected = index;
    this.#cursor.setAttribute("d", x === undefined ? "" : `M${this.#toX(x)} ${top}V${bottom}`);
    const entries = series.map(({ name, shade, values }) => {
      const entry = make("span", "", nameLabel(name), make("b", "", valueText(values[index])));
      entry.dataset.shade = `${shade}`;
      return entry;
    });
    this.#legend.classList.toggle("idle", x === undefined);
    this.#legend.replaceChildren(make("span", "at", `${unit} ${counted(x ?? 0)}`), ...entries);
  }
}

/** @param {number | null} value */
function valueText(value = null) {
  if (value === null) return "–";
  return Math.abs(value) < 10 ? value.toPrecision(3) : value.toFixed(1);
}
