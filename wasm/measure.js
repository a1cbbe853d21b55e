// Compares the package in Chromium with the native binary on AVX2, with the same network. Linux only.
//
//     node wasm/measure.js target/release/ninefold networks/standard.net [NODES] [ROUNDS]
//
// With MODULE=simd128 in the environment, it measures what a host without relaxed SIMD gets.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { PACKAGE, withSite } from "./tests/browser.js";

const GAME = "i5 h6 e8 f6 h8 d5 b6 d7 b2 e4 d3 a7".split(" ");
const OPENINGS = [1, 4, 8, 12].map((plies) => GAME.slice(0, plies));
const HASH = 128;
const TICKS_PER_SECOND = 100;

const [binary, network, nodes = 300_000, rounds = 5] = process.argv.slice(2);
if (!network) throw new Error("usage: measure.js BINARY NETWORK [NODES] [ROUNDS]");

const WORKER = `
  import { Engine, init, Position } from "./ninefold/index.js";
  const ready = init().then(async () => {
    const network = await (await fetch("network")).arrayBuffer();
    return new Engine({ network, hash: ${HASH} });
  });
  onmessage = async ({ data: moves }) => {
    const engine = await ready;
    const position = new Position();
    for (const move of moves) position.play(move);
    engine.newGame();
    postMessage((await engine.search(position, { nodes: ${nodes} })).nodes);
  };`;

function startNative() {
  const options = ["Simd=avx2", `Hash=${HASH}`, `EvalFile=${network}`];
  const words = ["analyse", `--nodes=${nodes}`, ...options.map((it) => `--option=${it}`)];
  const child = spawn(binary, words, { stdio: ["pipe", "pipe", "inherit"] });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  const search = async (moves) => {
    child.stdin.write(`${moves.join(" ")}\n`);
    return JSON.parse((await answers.next()).value).nodes;
  };
  return { search, processes: [child.pid], end: () => child.stdin.end() };
}

async function startWorker(browser, address) {
  const page = await browser.newPage();
  await page.goto(`${address}index.html`);
  const worker = await page.evaluateHandle(() => new Worker("worker.js", { type: "module" }));
  const ask = (worker, moves) =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = reject;
      worker.postMessage(moves);
    });
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const processes = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  return { search: (moves) => worker.evaluate(ask, moves), processes };
}

function cpuSeconds(processes) {
  const fields = processes.map((id) => readFileSync(`/proc/${id}/stat`, "utf8").split(") ")[1]);
  const ticks = fields.flatMap((line) => line.split(" ").slice(11, 13));
  return ticks.reduce((total, count) => total + Number(count), 0) / TICKS_PER_SECOND;
}

/** Nodes a second, by the clock and by CPU time. */
async function speedOf({ search, processes }) {
  const [start, cpuStart] = [performance.now(), cpuSeconds(processes)];
  let total = 0;
  for (const moves of OPENINGS) total += await search(moves);
  const seconds = (performance.now() - start) / 1000;
  return { clock: total / seconds, cpu: total / (cpuSeconds(processes) - cpuStart) };
}

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

const files = {
  "index.html": "<!doctype html>",
  "worker.js": WORKER,
  network: readFileSync(network),
  "ninefold/relaxed.bin": readFileSync(`${PACKAGE}/${process.env.MODULE ?? "relaxed"}.bin`),
};
await withSite(Object.entries(files), async (browser, address) => {
  const [worker, native, pairs] = [await startWorker(browser, address), startNative(), []];
  for (let round = 0; round <= rounds; round++) {
    pairs.push([await speedOf(worker), await speedOf(native)]);
  }
  native.end();
  const [[cold], ...warm] = pairs;
  console.log(`Chromium ${browser.version()}, medians of ${rounds} rounds after one to warm up`);
  for (const by of ["clock", "cpu"]) {
    const [ours, theirs] = [0, 1].map((side) => Math.round(median(warm.map((it) => it[side][by]))));
    const ratio = median(warm.map(([ours, theirs]) => ours[by] / theirs[by])).toFixed(2);
    const first = `${Math.round(cold[by])} in the first round, with loading`;
    console.log(`${by}: ${ours} nodes a second (${first}), native ${theirs}: ${ratio}x`);
  }
});
