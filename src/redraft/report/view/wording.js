// A text as a reviewer edits it, and what it must keep. editing/corrections.py has the last word on that.

import { lengthFault } from "./state.js";
import { cut, STAND_IN } from "./texts.js";

const BRACKETS = ["⟦⟧", "⟪⟫", "⦃⦄"];

/** A text field has plain line feeds. @param {string} text */
const inField = (text) => text.replace(/\r\n?/g, "\n");

/** @param {string} text @param {string} part */
const countOf = (text, part) => text.split(part).length - 1;

/** In the field, each of the file's tags is a number in brackets. */
export class Wording {
  #segment;
  #standIns;
  /** The draft's markup as the field shows it, in order. */
  #markup;

  /** @param {Segment} segment */
  constructor(segment) {
    const [open, close] = BRACKETS.find((pair) => !segment.draft.includes(pair[0])) ?? BRACKETS[0];
    this.#segment = segment;
    this.#standIns = segment.draft.match(STAND_IN) ?? [];
    this.markers = this.#standIns.map((_, index) => `${open}${index + 1}${close}`);
    const unused = [...this.markers];
    this.#markup = (segment.markup ?? []).map((span) =>
      inField(cut(segment.draft, span)).replace(STAND_IN, () => unused.shift() ?? ""),
    );
  }

  /** @param {string} text */
  shown(text) {
    const unused = [...this.markers];
    return inField(text).replace(STAND_IN, () => unused.shift() ?? "");
  }

  /** @param {string} typed */
  read(typed) {
    const text = this.markers.reduce(
      (done, marker, index) => done.replace(marker, this.#standIns[index]),
      typed.replace(STAND_IN, ""),
    );
    return this.#segment.draft.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
  }

  /** Why the text cannot be taken, if it cannot. @param {string} typed */
  fault(typed) {
    if (!typed.trim()) return "The text is empty.";
    const draft = this.shown(this.#segment.draft);
    /** @param {string} code */
    const named = (code) => (code === "\n" ? "A line break" : code);
    for (const code of new Set([...this.#markup, "\n"])) {
      const needed = this.#markup.filter((other) => other === code).length;
      const allowed = Math.max(countOf(draft, code), countOf(inField(this.#segment.source), code));
      if (countOf(typed, code) < needed) return `${named(code)} is missing. Put it back.`;
      if (countOf(typed, code) > allowed) return `${named(code)} is there too often.`;
    }
    let place = 0;
    for (const code of this.#markup) {
      const found = typed.indexOf(code, place);
      if (found < 0) return `${named(code)} has moved. Keep the order of the draft: ${this.#markup.join(" ")}`;
      place = found + code.length;
    }
    const tooLong = lengthFault(this.#segment, this.read(typed));
    return tooLong && `${tooLong[0].toUpperCase()}${tooLong.slice(1)}.`;
  }
}
