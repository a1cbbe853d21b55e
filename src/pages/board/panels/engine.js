// The engine's score and best lines.

import { find, make, onKey, part } from "../dom.js";
import { analyse } from "../modes/analyse.js";
import { finalScore, lineParts, scoreWords, showGauge } from "../score.js";
import { act, app, onDraw } from "../state/app.js";
import { failedJob } from "../state/jobs.js";
import { changeSettings, settings } from "../state/settings.js";
import { choose } from "./table.js";

const SHOWN_LINES = 3;
const COUNT = new Intl.NumberFormat("en", { notation: "compact" });

const engineBox = find("engine", HTMLInputElement);
/** They last, so that one keeps its focus while its line changes. */
const buttons = Array.from({ length: SHOWN_LINES }, () => make("button", "line"));

function effortWords() {
  const { analysis, reviewer } = analyse;
  if (reviewer.progress) return "reviewing";
  const facts = [
    analysis?.depth && `depth ${analysis.depth}`,
    analysis?.nodes && `${COUNT.format(analysis.nodes)} nodes`,
  ];
  return facts.filter(Boolean).join(" · ");
}

/** The live score, unless only the review has a proof. */
function currentScore() {
  const { frame, finding } = analyse.game.current;
  if (frame.result) return finalScore(frame.result.winner);
  const scores = [analyse.analysis?.score, finding?.best.score];
  return scores.find((score) => score?.proven) ?? scores.find(Boolean);
}

function draw() {
  if (app.mode !== analyse) return;
  const [{ lines }, score] = [analyse, currentScore()];
  showGauge(score);
  engineBox.checked = settings.isEngineOn;
  const idle = failedJob() ? "No analysis" : settings.isEngineOn ? "…" : "Engine off";
  part("score").textContent = score ? scoreWords(score) : idle;
  part("effort").textContent = effortWords();
  part("lines").hidden = !settings.isEngineOn;
  buttons.forEach((button, rank) => {
    const line = lines[rank];
    button.disabled = !line;
    button.ariaHidden = `${!line}`;
    button.value = line?.moves[0] ?? "";
    button.replaceChildren(...(line ? lineParts(line) : []));
  });
}

const toggle = () => act(() => changeSettings({ isEngineOn: !settings.isEngineOn }));

export function showEngine() {
  onDraw(draw, { isLive: true });
  part("lines").append(...buttons);
  for (const button of buttons) button.addEventListener("click", () => choose(button.value));
  engineBox.addEventListener("change", toggle);
  onKey((key, { target }) => {
    if (app.mode !== analyse) return false;
    // On a button, Space presses it.
    const best = key === " " && target === document.body && analyse.lines[0]?.moves[0];
    if (best) choose(best);
    if (key === "l") toggle();
    return Boolean(best) || key === "l";
  });
}
