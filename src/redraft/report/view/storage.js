// Decisions in the browser's storage: one item for each file, which all tabs and all reports on that file share.

const PREFIX = "redraft decisions on ";
// All local pages share a few megabytes, so old reviews must make room.
const KEPT_MILLISECONDS = 180 * 24 * 60 * 60 * 1000;

export class FileStorage {
  #item;
  /** @type {string | null} */
  #stored = null;
  /** @type {Map<string, string>} */
  #values = new Map();
  /** Whether the last change reached the storage. If not, it lasts until the page is closed. */
  isSaved = true;

  /** @param {string} name */
  constructor(name) {
    this.#item = PREFIX + name;
    this.refresh();
  }

  /** @param {string} key */
  get(key) {
    return this.#values.get(key);
  }

  /** Takes over what another tab has stored, and says whether there was anything. */
  refresh() {
    try {
      const stored = localStorage.getItem(this.#item);
      if (stored === this.#stored || !this.isSaved) return false;
      this.#values = new Map(stored ? JSON.parse(stored)[1] : []);
      this.#stored = stored;
      return true;
    } catch {
      return false;
    }
  }

  /** @param {[key: string, value: string | undefined][]} values */
  write(values) {
    for (const [key, value] of values) {
      if (value === undefined) this.#values.delete(key);
      else this.#values.set(key, value);
    }
    const text = JSON.stringify([Date.now(), [...this.#values]]);
    this.isSaved = tryToStore(this.#item, text) || (forgetOldReviews() && tryToStore(this.#item, text));
    if (this.isSaved) this.#stored = text;
  }
}

/** @param {string} item @param {string} text */
function tryToStore(item, text) {
  try {
    localStorage.setItem(item, text);
    return true;
  } catch {
    return false;
  }
}

function forgetOldReviews() {
  try {
    for (const item of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
      const [time] = JSON.parse(localStorage.getItem(item) ?? "[]");
      if (Date.now() - time > KEPT_MILLISECONDS) localStorage.removeItem(item);
    }
    return true;
  } catch {
    return false;
  }
}
