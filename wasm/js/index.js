export { Engine } from "./engine.js";
export { init } from "./init.js";
export { Position } from "./position.js";
export { solve } from "./solver.js";

/** @typedef {import("./engine.js").Analysis} Analysis */
/** @typedef {import("./engine.js").Evaluation} Evaluation */
/** @typedef {import("./engine.js").Options} Options */
/** @typedef {import("./engine.js").RootMove} RootMove */
/** @typedef {import("./engine.js").SearchOptions} SearchOptions */
/** @typedef {import("./position.js").Player} Player */
/** @typedef {import("./position.js").Rules} Rules */
/** @typedef {import("./solver.js").MoveResult} MoveResult */
/** @typedef {import("./solver.js").Solution} Solution */
/** @typedef {import("./solver.js").SolveOptions} SolveOptions */
/** @typedef {import("./solver.js").Verdict} Verdict */
