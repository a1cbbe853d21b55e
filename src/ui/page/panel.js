// The engine's findings and the messages, beside the board.

import { make, part } from "./dom.js";
import { scoreChip, scoreWords, showGauge } from "./score.js";

const SHOWN_LINES = 3;
const COUNT = new Intl.NumberFormat("en", { notation: "compact" });

/** @param {Analysis | null} analysis */
export const linesOf = (analysis) =>
  Object.values(analysis?.lines ?? {}).filter((line) => line.moves.length > 0);

export class EnginePanel {
  /** @param {(square: string) => void} onChoose */
  constructor(onChoose) {
    // The buttons last, so that one keeps its focus while its line changes.
    this.buttons = Array.from({ length: SHOWN_LINES }, () => {
      const button = make("button", "line");
      button.addEventListener("click", () => onChoose(button.value));
      return button;
    });
    part("lines").append(...this.buttons);
  }

  /**
   * @param {Frame} frame
   * @param {Analysis | null} analysis
   */
  draw(frame, analysis) {
    const winner = frame.legal.length === 0 && frame.result?.winner;
    const final =
      winner &&
      { X: { x: 100, plies: 0 }, O: { x: 0, plies: 0 }, draw: { x: 50, plies: null } }[winner];
    const score = final || analysis?.lines[1]?.score;
    showGauge(score);
    part("score").textContent = scoreWords(score);
    const facts = [
      analysis?.depth && `depth ${analysis.depth}`,
      analysis?.nodes && `${COUNT.format(analysis.nodes)} nodes`,
    ];
    part("effort").textContent = facts.filter(Boolean).join(" · ");

    const lines = linesOf(analysis);
    this.buttons.forEach((button, rank) => {
      const line = lines[rank];
      button.disabled = !line;
      button.value = line?.moves[0] ?? "";
      button.replaceChildren();
      if (!line) return;
      const moves = make(
        "span",
        "",
        make("b", "", line.moves[0]),
        ` ${line.moves.slice(1).join(" ")}`,
      );
      button.append(scoreChip(line.score), moves);
    });
  }
}

/**
 * @param {string} text An empty one hides the message.
 * @param {() => void} [retry]
 */
export function showMessage(text, retry) {
  part("message").hidden = !text;
  part("message-text").textContent = text;
  part("retry").hidden = !retry;
  part("retry").onclick = retry ?? null;
}

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : `${error}`);
