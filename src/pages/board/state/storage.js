// The browser's storage, which may be full or forbidden. Every entry has a version.

const PREFIX = "ninefold.";
/** Version 1 is in migration.js. */
const VERSION = 2;
const MOST_FILES = 5;

class Store {
  #area;

  /** @param {() => Storage} area Even naming it throws where it is forbidden. */
  constructor(area) {
    this.#area = area;
  }

  /**
   * @template T
   * @param {(area: Storage) => T} use
   */
  attempt(use) {
    try {
      return use(this.#area());
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @returns {any} Null for an entry that is missing, damaged or of another version.
   */
  read(key) {
    const entry = this.attempt((area) => JSON.parse(area.getItem(PREFIX + key) ?? "null"));
    return entry?.version === VERSION ? entry : null;
  }

  /**
   * @param {string} key
   * @param {object} entry
   * @returns Whether it was kept.
   */
  write(key, entry) {
    const text = JSON.stringify({ ...entry, version: VERSION });
    return this.attempt((area) => area.setItem(PREFIX + key, text)) !== null;
  }

  /** @param {string} key */
  remove(key) {
    this.attempt((area) => area.removeItem(PREFIX + key));
  }

  /** @param {string} start */
  keys(start) {
    const all = this.attempt(Object.keys) ?? [];
    return all.filter((key) => key.startsWith(PREFIX + start)).map((it) => it.slice(PREFIX.length));
  }
}

/** Shared by all tabs, and kept when the browser closes. */
export const browserStore = new Store(() => localStorage);
/** This tab's own. It survives a reload. */
export const tabStore = new Store(() => sessionStorage);

/**
 * Runs a request on the copies of opened files, which are too large for the stores above.
 * @param {(files: IDBObjectStore) => IDBRequest} use
 * @returns {Promise<any>} Null if the browser refuses.
 */
const withFiles = (use) =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open(`${PREFIX}files`, VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      const request = use(transaction.objectStore("files"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  }).catch(() => null);

/** @param {string} id */
export const keptFile = (id) => withFiles((files) => files.get(id));

/**
 * Only the latest few are kept, as the user has the files themselves.
 * @param {string} id A later one sorts higher.
 * @param {object} file
 */
export async function keepFile(id, file) {
  await withFiles((files) => files.put(file, id));
  const oldest = (await withFiles((files) => files.getAllKeys()))?.at(-MOST_FILES);
  if (oldest) await withFiles((files) => files.delete(IDBKeyRange.upperBound(oldest, true)));
}
