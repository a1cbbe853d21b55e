// A worker that starts when it is first needed, and again after a failure.

export class Helper {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Set<(error: Error) => void>} For each request that awaits its answer. */
  #rejecters = new Set();

  /**
   * @param {Errand} errand
   * @returns {Promise<any>}
   */
  ask(errand) {
    this.#worker ??= this.#start();
    const { port1, port2 } = new MessageChannel();
    this.#worker.postMessage(errand, [port2]);
    return new Promise((resolve, reject) => {
      this.#rejecters.add(reject);
      port1.onmessage = ({ data: { json, error, isFatal } }) => {
        port1.close();
        if (isFatal) this.#fail(`the engine has failed: ${error}`);
        else if (error !== undefined) reject(new Error(error));
        else resolve(json && JSON.parse(json));
        this.#rejecters.delete(reject);
      };
    });
  }

  #start() {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => this.#fail("cannot load the engine");
    return worker;
  }

  /** @param {string} message */
  #fail(message) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const reject of this.#rejecters) reject(new Error(message));
    this.#rejecters.clear();
  }
}
