// The list and its cursor. Only one page of rows is in the document, so the size of a run does not slow it down.

import { button, element, fill } from "./dom.js";
import { number } from "./numbers.js";

const PAGE_SIZE = 60;

/**
 * @template Line
 * @typedef {object} Listed
 * @property {string[]} headings
 * @property {string} nothing What to say if there are no rows.
 * @property {(row: Line) => HTMLElement} render
 * @property {(row: Line) => unknown} [stateOf] While this gives the same object, the row is not drawn again.
 */

/**
 * A group starts with a row of the kind "heading", and its rows share their `section`.
 * @template {{ kind: string, section?: unknown }} Line
 */
export class List {
  /** @type {Line[]} */
  rows = [];
  cursor = 0;
  #body = element("tbody", { id: "rows" });
  /** The elements of the page's rows. @type {HTMLElement[]} */
  #drawn = [];
  #range = element("span", { id: "range", role: "status" });
  #previous = button("Previous", () => this.turnPage(-1), { id: "previous" });
  #next = button("Next", () => this.turnPage(1), { id: "next" });
  /** The state in which each of them was drawn. @type {unknown[]} */
  #states = [];
  #render;
  #stateOf;
  #nothing;

  /** @param {Listed<Line>} listed */
  constructor({ headings, nothing, render, stateOf = () => null }) {
    this.#stateOf = stateOf;
    this.#render = render;
    this.#nothing = nothing;
    const cells = headings.map((name) => element("th", { scope: "col" }, name));
    const table = element("table", { className: "panel" }, element("thead", {}, element("tr", {}, cells)), this.#body);
    const pages = element("nav", { ariaLabel: "Pages" }, this.#previous, this.#range, this.#next);
    this.element = element("div", { className: "list" }, table, pages);
    // A click may redraw the rows, so the cursor must have moved by then. Not every browser focuses a clicked button.
    for (const type of ["focusin", "click"]) this.#body.addEventListener(type, (event) => this.#follow(event), true);
  }

  get current() {
    return this.rows.at(this.cursor);
  }

  get hasFocus() {
    return this.#body.contains(document.activeElement);
  }

  get #first() {
    return this.cursor - (this.cursor % PAGE_SIZE);
  }

  /** @param {Line[]} rows */
  show(rows, cursor = 0) {
    this.rows = rows;
    this.cursor = Math.max(Math.min(cursor, rows.length - 1), 0);
    this.draw();
  }

  draw() {
    const [hadFocus, first] = [this.hasFocus, this.#first];
    const page = this.rows.slice(first, first + PAGE_SIZE);
    this.#drawn = page.map(this.#render);
    this.#states = page.map(this.#stateOf);
    // A group that goes on from the page before has its heading again, with only its name.
    const continued = page[0]?.kind !== "heading" && page[0]?.section;
    const heading = continued ? this.rows.find(({ section }) => section === continued) : undefined;
    const reminder = heading && this.#render(heading);
    if (reminder) for (const part of reminder.querySelectorAll("small, .rulings")) part.remove();
    fill(this.#body, reminder, this.#drawn);
    this.#markCursor();
    if (hadFocus) this.focus({ scroll: false });

    const pages = Math.ceil(this.rows.length / PAGE_SIZE);
    const range = pages > 1 ? `Page ${number(first / PAGE_SIZE + 1)} of ${number(pages)}` : "";
    this.#range.textContent = pages ? range : this.#nothing;
    Object.assign(this.#previous, { hidden: pages < 2, disabled: first === 0 });
    Object.assign(this.#next, { hidden: pages < 2, disabled: first + PAGE_SIZE >= this.rows.length });
  }

  /** Draws anew the rows whose state has changed, and those that have none. */
  update() {
    const hadFocus = this.hasFocus;
    this.#drawn = this.#drawn.map((drawn, index) => {
      const row = this.rows[this.#first + index];
      const state = this.#stateOf(row);
      if (state && state === this.#states[index]) return drawn;
      const fresh = this.#render(row);
      this.#states[index] = state;
      drawn.replaceWith(fresh);
      return fresh;
    });
    this.#markCursor();
    if (hadFocus) this.focus({ scroll: false });
  }

  /** For printing. `draw` goes back to the page. @param {Line[]} rows */
  drawAll(rows) {
    fill(this.#body, rows.map(this.#render));
  }

  /** @param {number} index */
  moveTo(index) {
    const first = this.#first;
    this.cursor = Math.max(Math.min(index, this.rows.length - 1), 0);
    if (this.#first === first) this.#markCursor();
    else this.draw();
    this.focus();
  }

  /** To the next or the last heading, or the list's end. @param {1 | -1} step */
  moveByGroup(step) {
    let index = this.cursor + step;
    while (this.rows[index] && this.rows[index].kind !== "heading") index += step;
    if (this.rows[index]) this.moveTo(index);
  }

  /** Scrolls so that the rest of the cursor's group is in sight too, as far as it fits. */
  revealGroup() {
    const last = this.rows.findLastIndex(({ section }) => section === this.current?.section);
    (this.#drawn[last - this.#first] ?? this.#drawn.at(-1))?.scrollIntoView({ block: "nearest" });
    this.focus();
  }

  /** @param {1 | -1} step */
  turnPage(step) {
    this.moveTo(this.#first + step * PAGE_SIZE);
  }

  focus({ scroll = true } = {}) {
    const row = this.#drawn[this.cursor - this.#first];
    row?.focus({ preventScroll: true });
    if (scroll) row?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Event} event */
  #follow({ target }) {
    const index = this.#drawn.findIndex((row) => target instanceof Node && row.contains(target));
    if (index < 0) return;
    this.cursor = this.#first + index;
    this.#markCursor();
  }

  /** Tab stops only in the cursor's row, so that the list is quickly passed. */
  #markCursor() {
    this.#drawn.forEach((row, index) => {
      const isCurrent = this.#first + index === this.cursor;
      row.ariaCurrent = String(isCurrent);
      for (const stop of [row, ...row.querySelectorAll("button")]) stop.tabIndex = isCurrent ? 0 : -1;
    });
  }
}
