// What the decisions make of one segment. `redraft edit --review` comes to the same text.

import { counted } from "./numbers.js";
import { changed, lengthOf } from "./texts.js";

// How decisions are stored. A decision that was taken back must still overrule one that the run has applied.
export const TAKEN_BACK = "-";

/** @param {Ruling} ruling @param {boolean} inGroup */
export const storedRuling = (ruling, inGroup) => (inGroup ? ruling[0].toUpperCase() : ruling[0]);

/** @param {string} text */
export const storedCorrection = (text) => `=${text}`;

/** @type {Record<string, Ruling | undefined>} */
const RULINGS = { a: "accept", A: "accept", r: "reject", R: "reject" };

/** @param {Term} term */
export const hasEdit = (term) => term.new !== undefined;

/** @param {Segment} segment @param {Set<Cause>} chosen */
export function changesOf(segment, chosen) {
  const changes = (segment.bundles ?? []).flatMap(
    (bundle) => bundle.changes[bundle.terms.map((cause) => Number(chosen.has(cause))).join("")] ?? [],
  );
  return changes.sort((one, other) => one[0] - other[0] || one[1] - other[1]);
}

/** @param {Segment} segment @param {string} text */
export function lengthFault(segment, text) {
  const excess = segment.room === undefined ? 0 : lengthOf(text) - lengthOf(segment.draft) - segment.room;
  return excess > 0 ? `the text is ${counted(excess, "character")} over the length limit` : undefined;
}

/** Why the file could not take a suggestion on top of the chosen edits. @param {Item} item @param {Set<Cause>} chosen */
export function suggestionFault({ segment, term }, chosen) {
  if (segment.room === undefined || chosen.has(term.source)) return undefined;
  return lengthFault(segment, changed(segment.draft, changesOf(segment, new Set([...chosen, term.source]))));
}

/**
 * @param {Segment} segment
 * @param {(key: string) => string | undefined} stored
 * @returns {SegmentState}
 */
export function stateOf(segment, stored) {
  const correction = correctionOf(segment, segment.key && stored(segment.key));
  /** @type {Set<Cause>} */
  const chosen = new Set();
  const terms = segment.terms.map((term) => {
    const value = term.key && stored(term.key);
    const ruling = value ? RULINGS[value] : term.ruling;
    if (ruling ? ruling === "accept" : term.made) chosen.add(term.source);
    const isOpen = Boolean(term.key) && !ruling && correction === undefined;
    /** @type {TermState} */
    const state = {
      term,
      status: term.status,
      reason: term.reason,
      ruling,
      inGroup: value === "A" || value === "R",
      isOpen,
    };
    return state;
  });
  const text = correction ?? changed(segment.draft, changesOf(segment, chosen));
  const checked = segment.checked?.text === text ? segment.checked : undefined;
  const objection = checked ? checked.objection : lengthFault(segment, text);
  terms.forEach((state, index) => {
    if (checked) [state.status, state.reason] = checked.terms[index];
    else foresee(state, chosen, correction !== undefined, objection);
  });
  const isPending =
    correction !== segment.correction ||
    (correction === undefined && terms.some(({ term, ruling }) => ruling !== term.ruling));
  return { terms, chosen, correction, text, objection, output: objection ? segment.draft : text, isPending };
}

/** @param {Segment} segment @param {string | undefined} value */
function correctionOf(segment, value) {
  if (!value) return segment.correction;
  return value === TAKEN_BACK ? undefined : value.slice(1);
}

/**
 * The status that a term will have in a wording that redraft has not seen yet.
 * @param {TermState} state @param {Set<Cause>} chosen @param {boolean} isCorrected @param {string} [objection]
 */
function foresee(state, chosen, isCorrected, objection) {
  const { term } = state;
  if (isCorrected && !objection && term.status !== "skipped") {
    Object.assign(state, { status: "unchecked", reason: null });
  } else if (hasEdit(term)) {
    const isMade = chosen.has(term.source) && !objection;
    if (isMade && !term.made) Object.assign(state, { status: "fixed", reason: null });
    if (!isMade && term.made) Object.assign(state, { status: "unresolved", reason: objection });
  }
}
