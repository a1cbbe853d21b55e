// The notice, and the warning that games are not being kept.

import { part, setText } from "../dom.js";
import { puzzles } from "../modes/puzzles.js";
import { onClick, onDraw } from "../state/app.js";
import { clearNotice, notice } from "../state/notice.js";
import { refusedGames } from "../state/recent.js";

/** @type {typeof notice} */
let shown = null;

function drawNotice() {
  // The other panels have yet to be drawn, and may move it.
  if (notice && notice !== shown) {
    queueMicrotask(() => part("message").scrollIntoView({ block: "nearest" }));
  }
  shown = notice;
  part("message").hidden = !notice;
  part("message").classList.toggle("warning", Boolean(notice?.isWarning));
  setText("message-text", notice?.text ?? "");
  part("offer").hidden = !notice?.offer;
  setText("offer", notice?.offer?.label ?? "");
}

export function showMessages() {
  onDraw(() => {
    drawNotice();
    part("storage").hidden = refusedGames.size === 0 && !puzzles.isRefused;
  });
  onClick("dismiss", clearNotice);
  onClick("offer", () => {
    const offer = notice?.offer;
    clearNotice();
    return offer?.run();
  });
  window.addEventListener("beforeunload", (event) => {
    if (refusedGames.size > 0) event.preventDefault();
  });
}
