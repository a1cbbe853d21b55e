// The page that `ninefold tune` writes: each parameter's path. Its data come from plot.rs.

import { Chart } from "../board/chart.js";
import { make, part } from "../board/dom.js";

/**
 * @typedef {Record<"start" | "min" | "max" | "shift" | "end", number>} Settings
 * @typedef {Settings & {name: string, values: number[]}} Path
 * @type {{headline: string, options: string, last: number, xs: number[], paths: Path[]}}
 */
const { headline, options, last, xs, paths } = JSON.parse(part("data").textContent ?? "");

part("headline").textContent = headline;
part("options").textContent = options;
for (const { name, start, min, max, shift, end, values } of paths) {
  const root = make("div", "chart");
  part("charts").append(make("div", "card", make("h2", "", `${name}: ${start} → ${end}`), root));
  // Showing at least the size of a shift keeps a value that hardly moves from looking wild.
  const low = Math.min(...values, start - shift / 2);
  const high = Math.max(...values, start + shift / 2);
  const range = [low - (high - low) / 20, high + (high - low) / 20];
  /** @type {[number, string][]} */
  const levels = [
    [start, "start"],
    [min, "minimum"],
    [max, "maximum"],
  ];
  const series = [{ name, shade: 0, values }];
  new Chart(root).draw({ unit: "Game", xs, last, range, levels, series });
}
