// A run with its reviewer's decisions. It knows nothing of the page.

import { hasEdit, stateOf, storedCorrection, storedRuling, suggestionFault, TAKEN_BACK } from "./state.js";
import { FileStorage } from "./storage.js";

/** @typedef {{ segment: Segment, key: string, value: string | undefined }} Write */

export class Review {
  #storages;
  /** @type {Map<Segment, SegmentState>} */
  #states = new Map();
  /** For each step, what puts things back. @type {Write[][]} */
  #history = [];

  /** @param {RunData} run */
  constructor(run) {
    this.run = run;
    this.isEdit = run.command === "edit";
    this.#storages = run.files.map(({ name }) => new FileStorage(name));
  }

  /** @param {Segment} segment */
  state(segment) {
    let state = this.#states.get(segment);
    if (!state) {
      state = stateOf(segment, (key) => this.#storages[segment.file].get(key));
      this.#states.set(segment, state);
    }
    return state;
  }

  /** @param {Item} item */
  stateOfItem({ segment, index }) {
    return this.state(segment).terms[index];
  }

  /** @param {Segment} segment */
  pair(segment) {
    return segment.languages ?? this.run.files[segment.file].languages;
  }

  get steps() {
    return this.#history.length;
  }

  get isStored() {
    return this.#storages.every((storage) => storage.isSaved);
  }

  /**
   * A finding without an edit can only be rejected, and so can an edit that the file does not take.
   * @param {Item} item @param {Ruling | undefined} ruling
   */
  canRule(item, ruling) {
    const { segment, term } = item;
    const { chosen, correction, objection } = this.state(segment);
    const isAcceptable = hasEdit(term) && !(term.made ? objection : suggestionFault(item, chosen));
    const isPossible = ruling !== "accept" || isAcceptable || this.stateOfItem(item).ruling === ruling;
    return Boolean(term.key) && isPossible && correction === undefined;
  }

  /**
   * Returns how many of the items it decided. Without a `ruling` it takes their decisions back.
   * @param {Item[]} items @param {Ruling | undefined} ruling
   */
  rule(items, ruling, inGroup = false) {
    const value = ruling ? storedRuling(ruling, inGroup) : TAKEN_BACK;
    const possible = items.filter((item) => this.canRule(item, ruling));
    this.#change(possible.flatMap((item) => keysOf(item).map((key) => ({ segment: item.segment, key, value }))));
    return possible.length;
  }

  /**
   * Items that were decided one by one stay so, unless they are the whole group and all agree.
   * @param {Item[]} items @param {Ruling} ruling
   */
  ruleGroup(items, ruling) {
    const possible = items.filter((item) => this.canRule(item, ruling));
    const free = possible.filter((item) => !this.stateOfItem(item).ruling || this.stateOfItem(item).inGroup);
    const isUniform = new Set(possible.map((item) => this.stateOfItem(item).ruling)).size === 1;
    return this.rule(isUniform && !free.length ? possible : free, ruling, true);
  }

  /** Without a `text` it takes the correction back. @param {Segment} segment @param {string | undefined} text */
  correct(segment, text) {
    const value = text === undefined ? TAKEN_BACK : storedCorrection(text);
    if (segment.key) this.#change([{ segment, key: segment.key, value }]);
  }

  undo() {
    this.#write(this.#history.pop() ?? []);
  }

  /** Takes over the decisions of other tabs, and says whether there were any. */
  refresh() {
    const hasNews = this.#storages.filter((storage) => storage.refresh()).length > 0;
    if (hasNews) this.#states.clear();
    return hasNews;
  }

  /** Takes over what a further run has found in a file's reviewed segments. @param {number} file @param {Segment[]} fresh */
  takeChecks(file, fresh) {
    const own = this.run.segments.filter((segment) => segment.file === file);
    own.forEach((segment, index) => {
      if (fresh[index]?.terms.length === segment.terms.length) segment.checked = fresh[index].checked;
    });
    this.#states.clear();
  }

  /** @param {Write[]} writes */
  #change(writes) {
    this.refresh();
    const earlier = writes.map((write) => ({ ...write, value: this.#storages[write.segment.file].get(write.key) }));
    if (writes.every(({ value }, index) => value === earlier[index].value)) return;
    this.#history.push(earlier);
    this.#write(writes);
  }

  /** @param {Write[]} writes */
  #write(writes) {
    this.refresh();
    for (const [file, its] of Map.groupBy(writes, ({ segment }) => segment.file)) {
      this.#storages[file].write(its.map(({ key, value }) => [key, value]));
    }
    for (const { segment } of writes) this.#states.delete(segment);
  }
}

/** Its own, and those of the edits that cannot be told apart from it. @param {Item} item */
function keysOf({ segment, term }) {
  const tied = segment.bundles?.find((bundle) => bundle.inseparable && bundle.terms.includes(term.source));
  const terms = tied ? segment.terms.filter((other) => tied.terms.includes(other.source)) : [term];
  return terms.flatMap(({ key }) => key ?? []);
}
