// Keeps the engine at the one job that the present mode and position call for.

import { act, app, onDraw } from "./app.js";
import { notice, reasonOf, warn } from "./notice.js";

/** @import { GameNode } from "../node.js" */

/**
 * @typedef {object} Job
 * @property {string} name What it is to find.
 * @property {GameNode} node With the name, this tells one job from another.
 * @property {(signal: AbortSignal) => Promise<(() => unknown) | null>} run It gives the action
 *   that takes in its result.
 */

/** @type {{job: Job, controller: AbortController, isDone: boolean, failure: string} | null} */
let running = null;

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {Job | null} job */
const isRunning = (job) => job?.name === running?.job.name && job?.node === running?.job.node;

/** The job that the page is waiting for in vain, until the user has it tried again. */
export const failedJob = () =>
  running?.failure && notice && isRunning(app.mode.job()) ? running.job.name : "";

/** The next drawing starts whatever is called for. */
function stop() {
  running?.controller.abort();
  running = null;
}

/** @param {Job} job */
async function start(job) {
  const state = { job, controller: new AbortController(), isDone: false, failure: "" };
  const { signal } = state.controller;
  running = state;
  const conclude = await job.run(signal).catch((error) => () => Promise.reject(error));
  state.isDone = true;
  if (signal.aborted || !conclude) return;
  act(async () => {
    try {
      if (!signal.aborted) await conclude();
    } catch (error) {
      state.failure = reasonOf(error);
      const offer = { label: "Try again", run: stop };
      warn(`No ${job.name}: ${state.failure}. The game is kept.`, offer);
    }
  });
}

export function runJobs() {
  onDraw(() => {
    // With its warning gone, a job that has failed would seem to be at work for ever.
    if (running?.failure && !notice) stop();
    const job = app.mode.job();
    if (isRunning(job)) return;
    stop();
    if (job) start(job);
  });
  window.addEventListener("pagehide", stop);
  window.addEventListener("pageshow", (event) => event.persisted && act(stop));
  // Another tab's search may have taken the engine from this one's.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && running?.isDone) act(stop);
  });
}
