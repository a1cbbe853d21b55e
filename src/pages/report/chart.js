// A line chart, with a legend that gives the values under the pointer.

import { make, shape } from "../board/dom.js";
import { nameLabel } from "./grid.js";
import { counted } from "./numbers.js";

const PLOT = { left: 56, right: 34, top: 10, bottom: 230, height: 256 };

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

/** @param {ChartPlan} plan */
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
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    /** @type {ChartPlan | null} */
    this.plan = null;
    this.width = 0;
    new ResizeObserver(() => {
      if (this.plan && root.clientWidth !== this.width) this.draw(this.plan);
    }).observe(root);
  }

  /** @param {ChartPlan} plan */
  draw(plan) {
    [this.plan, this.width] = [plan, this.root.clientWidth];
    const { xs, series, levels, unit } = plan;
    const [last, [low, high]] = [xs[xs.length - 1], heightsInView(plan)];
    const { left, top, bottom } = PLOT;
    const right = this.width - PLOT.right;
    const toX = (/** @type {number} */ x) => left + ((right - left) * x) / last;
    const toY = (/** @type {number} */ y) =>
      bottom - (bottom - top) * Math.min(Math.max((y - low) / (high - low), 0), 1);
    const points = (/** @type {(number | null)[]} */ values) =>
      values.flatMap((value, n) => (value === null ? [] : [`${toX(xs[n])},${toY(value)}`]));
    const rule = (/** @type {string} */ kind, /** @type {number} */ y) =>
      shape("path", { class: kind, d: `M${left} ${toY(y)}H${right}` });

    const plot = shape("svg", { height: PLOT.height, role: "img", "aria-label": `By ${unit}` });
    for (const y of ticksBetween(low, high, 6)) {
      const place = { class: "y", x: left - 8, y: toY(y) + 4 };
      plot.append(rule("grid", y), shape("text", place, counted(y)));
    }
    for (const x of ticksBetween(0, last, Math.max(this.width / 90, 2)).filter(Number.isInteger)) {
      plot.append(shape("text", { class: "x", x: toX(x), y: bottom + 18 }, counted(x)));
    }
    for (const [y, label] of levels) {
      plot.append(rule("level", y), shape("text", { x: left + 6, y: toY(y) - 4 }, label));
    }
    for (const { shade, values, band = [] } of series) {
      const upper = points(band.map((it) => it.high ?? high));
      const lower = points(band.map((it) => it.low ?? low)).reverse();
      const [area, line] = [[...upper, ...lower], points(values)];
      // Its first point twice, so that a line of one point shows as a dot.
      const curve = shape("polyline", { points: [...line.slice(0, 1), ...line].join(" ") });
      plot.append(
        shape("g", { "data-shade": shade }, shape("polygon", { points: `${area}` }), curve),
      );
    }

    const [cursor, legend] = [shape("path", { class: "level" }), make("div", "legend")];
    const read = (/** @type {number} */ n) => {
      legend.classList.toggle("idle", n < 0);
      const entries = series.map(({ name, shade, values }) => {
        const value = values[n] ?? null;
        const text = value === null ? "–" : value.toFixed(Math.abs(value) < 10 ? 2 : 1);
        const entry = make("span", "", nameLabel(name), make("b", "", text));
        entry.dataset.shade = `${shade}`;
        return entry;
      });
      legend.replaceChildren(make("span", "at", `${unit} ${counted(xs[n] ?? 0)}`), ...entries);
      cursor.setAttribute("d", n < 0 ? "" : `M${toX(xs[n])} ${top}V${bottom}`);
    };
    this.root.onpointermove = ({ clientX }) => {
      const x = clientX - plot.getBoundingClientRect().left;
      const distances = xs.map((it) => Math.abs(toX(it) - x));
      read(distances.indexOf(Math.min(...distances)));
    };
    this.root.onpointerleave = () => read(-1);
    read(-1);
    plot.append(cursor);
    this.root.replaceChildren(plot, legend);
  }
}
