// Inconsistent terms with a reviser's decisions, and the glossary that follows from them. It knows nothing of the page.

import { csvOf, escaped } from "./glossary_csv.js";
import { FileStorage } from "./storage.js";

/** @typedef {[key: string, value: string | undefined][]} Writes */

const FINE = "fine";

/** @param {string} one @param {string} other */
export const isSameWord = (one, other) => one.toLowerCase() === other.toLowerCase();

/** A source term has one choice, whichever finding it is made in. @param {Pair} pair @param {Rendering} rendering */
const termKey = (pair, { source, pos }) => JSON.stringify([...pair, pos, source.toLowerCase()]);

export class Picks {
  #storage;
  #shared;
  /** All known renderings of each source term. @type {Map<string, Finding>} */
  #terms = new Map();
  /** For each step, what puts things back, and where it was taken. @type {{ writes: Writes, finding: Finding }[]} */
  #history = [];

  /** @param {ConsistencyData} data */
  constructor(data) {
    this.data = data;
    this.#storage = new FileStorage(`the terms of ${data.files.toSorted()[0]}`);
    this.#shared = new Set(data.shared);
    for (const { pair, renderings } of [...data.terms, ...data.shared]) {
      for (const rendering of renderings) {
        const term = this.#terms.get(termKey(pair, rendering)) ?? { pair, renderings: [] };
        if (!term.renderings.some(({ target }) => isSameWord(target, rendering.target)))
          term.renderings.push(rendering);
        this.#terms.set(termKey(pair, rendering), term);
      }
    }
  }

  get steps() {
    return this.#history.length;
  }

  get isStored() {
    return this.#storage.isSaved;
  }

  /** Takes over the decisions of other tabs, and says whether there were any. */
  refresh() {
    return this.#storage.refresh();
  }

  /** Whether it is about a target that several sources share. @param {Finding} finding */
  isShared(finding) {
    return this.#shared.has(finding);
  }

  /** @param {Pair} pair @param {Rendering} rendering @returns {Choice | undefined} */
  choice(pair, rendering) {
    const stored = this.#storage.get(termKey(pair, rendering));
    return stored && stored !== FINE ? JSON.parse(stored) : undefined;
  }

  /** @param {Pair} pair @param {Rendering} rendering @returns {Verdict | undefined} */
  verdict(pair, rendering) {
    const choice = this.choice(pair, rendering);
    if (!choice) return undefined;
    if (isSameWord(choice.target, rendering.target)) return "preferred";
    return choice.allowed.includes(rendering.target) ? "admitted" : "forbidden";
  }

  /** A shared target is decided once at most one source keeps it. @param {Finding} finding @returns {Standing} */
  standing(finding) {
    const { pair, renderings } = finding;
    if (this.#storage.get(this.#keyOf(finding)) === FINE) return "fine";
    if (!this.isShared(finding)) return this.choice(pair, renderings[0]) ? "decided" : "open";
    return renderings.filter((one) => this.verdict(pair, one) !== "forbidden").length > 1 ? "open" : "decided";
  }

  /**
   * Gives the rendering's source this word. Without one it takes the choice back.
   * @param {Finding} finding @param {Rendering} rendering @param {{ target: string, gender: string | null }} [word]
   */
  prefer(finding, rendering, word) {
    this.refresh();
    const allowed = this.choice(finding.pair, rendering)?.allowed ?? [];
    const known = word && this.#renderingsOf(finding.pair, rendering).find(({ target }) => target === word.target);
    const choice = word && {
      target: word.target,
      gender: word.gender ?? known?.gender ?? null,
      // In a shared target, another word is meant to take its place.
      allowed: allowed.filter((one) => one !== word.target && !(this.isShared(finding) && one === rendering.target)),
    };
    this.#choose(finding, rendering, choice);
  }

  /** Lets it stay beside the preferred word, or no longer. @param {Finding} finding @param {Rendering} rendering */
  toggleAllowed(finding, rendering) {
    this.refresh();
    const choice = this.choice(finding.pair, rendering);
    if (!choice) return;
    const others = choice.allowed.filter((one) => one !== rendering.target);
    const allowed = others.length < choice.allowed.length ? others : [...others, rendering.target];
    this.#choose(finding, rendering, { ...choice, allowed });
  }

  /** @param {Finding} finding */
  toggleFine(finding) {
    this.refresh();
    this.#change(finding, [[this.#keyOf(finding), this.standing(finding) === "fine" ? undefined : FINE]]);
  }

  /** Returns the finding of the step, if there was one. */
  undo() {
    const step = this.#history.pop();
    this.refresh();
    if (step) this.#storage.write(step.writes);
    return step?.finding;
  }

  /** How many source terms have a choice, and how often their forbidden renderings occur. `lacking` are the pairs with none. */
  totals() {
    const decided = [...this.#terms.values()].filter(({ pair, renderings }) => this.choice(pair, renderings[0]));
    const forbidden = decided.flatMap(({ pair, renderings }) =>
      renderings.filter((one) => this.verdict(pair, one) === "forbidden"),
    );
    const covered = new Set(decided.map(({ pair }) => pair.join()));
    const lacking = this.data.pairs.filter((pair) => !covered.has(pair.join()));
    return { terms: decided.length, lacking, uses: forbidden.reduce((sum, { count }) => sum + count, 0) };
  }

  /** A row for each word. One file has all language pairs. */
  glossary() {
    const rows = [["source", "target", "status", "pos", "gender", "source language", "target language"]];
    for (const { pair, renderings } of this.#terms.values()) {
      const [{ source, pos }, choice] = [renderings[0], this.choice(pair, renderings[0])];
      if (!choice) continue;
      const others = renderings.map((one) => ({ ...one, status: this.verdict(pair, one) ?? "" }));
      const words = [{ ...choice, status: "preferred" }, ...others.filter(({ status }) => status !== "preferred")];
      for (const { target, gender, status } of words) {
        rows.push([escaped(source), escaped(target), status, pos, gender ?? "", ...pair]);
      }
    }
    return csvOf(rows);
  }

  /** @param {Pair} pair @param {Rendering} rendering */
  #renderingsOf(pair, rendering) {
    return this.#terms.get(termKey(pair, rendering))?.renderings ?? [];
  }

  /** @param {Finding} finding */
  #keyOf(finding) {
    const [first] = finding.renderings;
    if (!this.isShared(finding)) return termKey(finding.pair, first);
    return JSON.stringify([...finding.pair, first.pos, "shared", first.target.toLowerCase()]);
  }

  /** A finding that gets a choice is no longer fine. @param {Finding} finding @param {Rendering} rendering @param {Choice} [choice] */
  #choose(finding, rendering, choice) {
    const writes = new Map([[this.#keyOf(finding), /** @type {string | undefined} */ (undefined)]]);
    this.#change(finding, [...writes.set(termKey(finding.pair, rendering), choice && JSON.stringify(choice))]);
  }

  /** @param {Finding} finding @param {Writes} writes */
  #change(finding, writes) {
    /** @type {Writes} */
    const earlier = writes.map(([key]) => [key, this.#storage.get(key)]);
    if (writes.every(([, value], index) => value === earlier[index][1])) return;
    this.#history.push({ writes: earlier, finding });
    this.#storage.write(writes);
  }
}
