// The generated bindings trust their callers' types, so every argument is checked here first.

/**
 * @param {string} name
 * @param {unknown} value
 */
export function checkText(name, value) {
  if (typeof value !== "string") throw new TypeError(`${name} must be a string`);
  return value;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function checkAmount(name, value) {
  if (typeof value !== "number") throw new TypeError(`${name} must be a number`);
  if (Number.isNaN(value) || value < 0) throw new RangeError(`${name} must be 0 or more`);
  return value;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function checkBytes(name, value) {
  if (value instanceof Uint8Array) return value;
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  throw new TypeError(`${name} must be a Uint8Array or an ArrayBuffer`);
}

/**
 * @param {AbortSignal | undefined} signal
 * @param {unknown} onProgress
 */
export function checkWatchers(signal, onProgress) {
  if (typeof onProgress !== "function") throw new TypeError("onProgress must be a function");
  if (signal !== undefined && typeof signal?.aborted !== "boolean") {
    throw new TypeError("signal must be an AbortSignal");
  }
}

/**
 * A mistyped limit that passed unnoticed would be a search without end.
 * @param {unknown} options
 * @param {string[]} known
 */
export function checkKeys(options, known) {
  const keys = known.join(", ");
  if (typeof options !== "object" || options === null) {
    throw new TypeError(`the options must be an object with any of ${keys}`);
  }
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown !== undefined) {
    throw new TypeError(`unknown option "${unknown}": the options are ${keys}`);
  }
}
