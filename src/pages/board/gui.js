// The page of `ninefold gui` and of the static site.
//
// tree.js has the game, modes/ what the board is used for, state/ what outlasts a mode, panels/ the
// parts of the page, and backend/ the way to the rules and the engine.

import { setText } from "./dom.js";
import { fillControls, showControls } from "./panels/controls.js";
import { showEditor } from "./panels/editor.js";
import { showEngine } from "./panels/engine.js";
import { showExercises } from "./panels/exercises.js";
import { showExplorer } from "./panels/explorer.js";
import { releaseFocus } from "./panels/focus.js";
import { showHeader } from "./panels/header.js";
import { followAddress, restorePicker, showInput } from "./panels/input.js";
import { showMessages } from "./panels/message.js";
import { showRecent } from "./panels/recent.js";
import { showReview, startReview } from "./panels/review.js";
import { showSharing } from "./panels/share.js";
import { showTable } from "./panels/table.js";
import { act } from "./state/app.js";
import { runJobs } from "./state/jobs.js";
import { reasonOf } from "./state/notice.js";
import { noteWhereabouts, start } from "./state/start.js";

act(async () => {
  try {
    await start();
  } catch (error) {
    setText("status", `The page could not start: ${reasonOf(error)}.`);
    return;
  }
  fillControls();
  await restorePicker();
  await followAddress();
});

// They draw in this order. The list of moves comes last, as it scrolls to fit the room that is left.
showHeader();
showMessages();
showControls(startReview);
showEngine();
showEditor();
showExplorer();
showReview();
showExercises();
showInput();
showSharing();
showRecent();
showTable();
releaseFocus();
noteWhereabouts();
runJobs();
