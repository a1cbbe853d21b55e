// Requests to the program.

const MAX_FILE_BYTES = 4 << 20;
const GONE = "ninefold gui has stopped";

/**
 * @param {string} path
 * @param {RequestInit} [request]
 */
async function ask(path, request) {
  const response = await fetch(`/api/${path}`, request).catch(() =>
    Promise.reject(new Error(GONE)),
  );
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
const post = (path, body, signal) =>
  ask(path, { method: "POST", body: JSON.stringify(body), signal });

/** @returns {Promise<Setup>} */
export const fetchSetup = async () => (await ask("setup")).json();

/** @type {(game: Game) => Promise<View>} */
export const fetchView = async (game) => (await post("view", game)).json();

/** @param {Game} game */
export const fetchPgn = async (game) => (await post("pgn", game)).blob();

/** @type {(file: File, rules: string, number: number | "first") => Promise<Opened>} */
export async function readRecord(file, rules, number) {
  if (file.size > MAX_FILE_BYTES) throw new Error("the page opens files of up to 4 MiB");
  return (await ask(`open/${rules}/${number}`, { method: "POST", body: file })).json();
}

/**
 * Searches until there is a move or `signal` aborts. Closing the connection stops the engine.
 * @param {{game: Game, level?: number}} request Without a level, the search has no end of its own.
 * @param {AbortSignal} signal
 * @param {(analysis: Analysis) => void} [onAnalysis]
 * @returns {Promise<string>}
 */
export async function search({ game: { rules, fen, moves }, level }, signal, onAnalysis) {
  const response = await post("search", { game: { rules, fen, moves }, level }, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let unfinished = ""; ; ) {
    const chunk = await reader?.read().catch(() => null);
    signal.throwIfAborted();
    if (!chunk || chunk.done) throw new Error(GONE);
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (message.error) throw new Error(message.error);
      if (message.move) return message.move;
      onAnalysis?.(message.analysis);
    }
  }
}
