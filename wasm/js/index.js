export { Engine } from "./engine.js";
export { init } from "./init.js";
export { Position } from "./position.js";

/** @typedef {import("./engine.js").Analysis} Analysis */
/** @typedef {import("./engine.js").Evaluation} Evaluation */
/** @typedef {import("./engine.js").Options} Options */
/** @typedef {import("./engine.js").RootMove} RootMove */
/** @typedef {import("./engine.js").SearchOptions} SearchOptions */
/** @typedef {import("./position.js").Player} Player */
/** @typedef {import("./position.js").Rules} Rules */
