// What every view does with the page around it: keys, printing, other tabs, and a line of news.

import { element } from "./dom.js";

const NEWS_MILLISECONDS = 4000;
const NOT_STORED = "This browser does not keep the decisions. They are lost when the page is closed.";

/**
 * @typedef {object} Listeners
 * @property {(event: KeyboardEvent) => (() => void) | undefined} commandFor
 * @property {() => void} refresh
 * @property {() => void} beforePrint
 * @property {() => void} afterPrint
 */

export class Frame {
  news = element("p", { id: "news", role: "status" });
  #newsTimer = 0;
  #ending = new AbortController();

  /** @param {HTMLElement} toolbar @param {Listeners} listeners */
  constructor(toolbar, { commandFor, refresh, beforePrint, afterPrint }) {
    const options = { signal: this.#ending.signal };
    // A page that comes back from the browser's cache has missed what the other tabs did.
    for (const type of ["storage", "pageshow", "focus"]) addEventListener(type, refresh, options);
    addEventListener("beforeprint", beforePrint, options);
    addEventListener("afterprint", afterPrint, options);
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const command = commandFor(event);
      if (!command) return;
      event.preventDefault();
      command();
    };
    addEventListener("keydown", onKey, options);
    // The toolbar stays at the top, where it must not cover the row that has the focus.
    const measure = () => document.documentElement.style.setProperty("--toolbar", `${toolbar.offsetHeight}px`);
    new ResizeObserver(measure).observe(toolbar);
  }

  /** @param {string} news @param {boolean} isStored whether the decisions have reached the browser's storage */
  tell(news, isStored) {
    this.news.textContent = isStored ? news : NOT_STORED;
    clearTimeout(this.#newsTimer);
    if (isStored) this.#newsTimer = setTimeout(() => this.news.replaceChildren(), NEWS_MILLISECONDS);
  }

  close() {
    this.#ending.abort();
  }
}
