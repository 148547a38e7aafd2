// The totals and each term's compliance, with the decisions so far.

import { KINDS } from "./filters.js";

/** @import { Review } from "./review.js" */
/** @typedef {{ source: string, targets: Set<string>, uses: number, before: number, after: number }} Compliance */
/** @typedef {ReturnType<ReturnType<typeof figureCounter>>} Figures */

/**
 * Gives a function that brings a count up to date. It counts only the segments that have changed since the last time.
 * @param {Review} review @param {Segment[]} segments
 * @param {(state: SegmentState, segment: Segment, sign: 1 | -1) => void} count
 */
function recounting(review, segments, count) {
  /** @type {SegmentState[]} */
  const counted = [];
  return () =>
    segments.forEach((segment, index) => {
      const state = review.state(segment);
      if (state === counted[index]) return;
      if (counted[index]) count(counted[index], segment, -1);
      count(state, segment, 1);
      counted[index] = state;
    });
}

/** Gives a function that says how many of the segments are of each kind. @param {Review} review @param {Segment[]} segments */
export function kindCounter(review, segments) {
  const kinds = Object.entries(KINDS);
  const counts = kinds.map(() => 0);
  const recount = recounting(review, segments, (state, segment, sign) => {
    for (let index = 0; index < kinds.length; index++)
      if (kinds[index][1].segment(state, segment)) counts[index] += sign;
  });
  return () => {
    recount();
    return Object.fromEntries(kinds.map(([name], index) => [name, counts[index]]));
  };
}

/** The same for all figures of the run. @param {Review} review */
export function figureCounter(review) {
  const terms = { compliant: 0, fixed: 0, unresolved: 0, unchecked: 0, skipped: 0 };
  const decisions = { open: 0, possible: 0, pending: 0 };
  /** @type {Map<string, Compliance>} */
  const bySource = new Map();
  const countKinds = kindCounter(review, review.run.segments);
  const recount = recounting(review, review.run.segments, (state, _, sign) => {
    if (state.isPending) decisions.pending += sign;
    for (const { term, status, isOpen } of state.terms) {
      if (term.key) decisions.possible += sign;
      if (isOpen) decisions.open += sign;
      if (term.source === null) continue;
      terms[status] += sign;
      if (status === "skipped") continue;
      const row = bySource.get(term.source) ?? {
        source: term.source,
        targets: new Set(),
        uses: 0,
        before: 0,
        after: 0,
      };
      row.targets.add(term.target);
      row.uses += sign;
      if (term.status === "compliant") row.before += sign;
      if (status === "compliant" || status === "fixed") row.after += sign;
      bySource.set(term.source, row);
    }
  });
  return () => {
    recount();
    const compliance = [...bySource.values()].filter(({ uses }) => uses).sort(worstFirst);
    return { segments: countKinds(), terms, decisions, compliance };
  };
}

/** By how often a term is wrong now, and then by how often it was. @param {Compliance} one @param {Compliance} other */
function worstFirst(one, other) {
  const [now, before] = /** @type {const} */ (["after", "before"]).map(
    (time) => other.uses - other[time] - (one.uses - one[time]),
  );
  return now || before;
}
