// The way to `ninefold gui`. The static site has another file in this one's place.

const GONE = "ninefold gui has stopped";

/**
 * @param {string} path
 * @param {BodyInit} body
 * @param {AbortSignal} [signal]
 */
async function post(path, body, signal) {
  const response = await fetch(`api/${path}`, { method: "POST", body, signal }).catch(() => {
    throw signal?.aborted ? signal.reason : new Error(GONE);
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @type {Transport["call"]} */
export const call = async (name, body) => (await post(`call/${name}`, body)).json();

/**
 * Closing the connection stops the engine.
 * @type {Transport["search"]}
 */
export async function search(request, signal, onAnalysis) {
  const response = await post("search", request, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let unfinished = ""; ; ) {
    const chunk = await reader?.read().catch(() => null);
    signal.throwIfAborted();
    if (!chunk || chunk.done) throw new Error(GONE);
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const message of lines.map((line) => JSON.parse(line))) {
      signal.throwIfAborted();
      if (message.error) throw new Error(message.error);
      if (message.line) return message.line;
      onAnalysis?.(message.analysis);
    }
  }
}
