// Which segments a filter lets through.

import { searchable } from "./texts.js";

/** @import { Review } from "./review.js" */

/**
 * `item` narrows a segment that passes to some of its terms.
 * @typedef {object} Kind
 * @property {string} [edit] Its name in the report of an edit, if it has one there.
 * @property {string} [check] The same for a check.
 * @property {(state: SegmentState, segment: Segment) => boolean} segment
 * @property {(state: TermState) => boolean} [item]
 */

/** @param {TermState} state */
const isUnresolved = ({ term, status }) => status === "unresolved" && term.source !== null;
/** @param {TermState} state */
const isRejected = ({ ruling }) => ruling === "reject";
/** @param {TermState} state */
const isOpen = (state) => state.isOpen;
/** @param {Segment} segment */
const isEmpty = (segment) => !segment.draft.trim();
/** @param {SegmentState} state */
const hasFault = (state) => Boolean(state.objection) || state.terms.some(isUnresolved);

/** A segment may be of several kinds. The cards, the chips and the rows all go by these. @type {Record<string, Kind>} */
export const KINDS = {
  all: { edit: "All", check: "All", segment: () => true },
  open: { edit: "To decide", segment: (state) => state.terms.some(isOpen), item: isOpen },
  unresolved: { edit: "Unresolved", check: "With violations", segment: hasFault, item: isUnresolved },
  changed: {
    edit: "Changed",
    segment: (state, segment) => state.output !== segment.draft,
    item: (state) => !isUnresolved(state),
  },
  rejected: {
    edit: "Rejected",
    segment: (state) => state.correction === undefined && state.terms.some(isRejected),
    item: isRejected,
  },
  corrected: { edit: "Corrected", segment: (state) => state.correction !== undefined },
  protected: {
    edit: "Protected",
    check: "Protected",
    segment: (state, segment) => Boolean(segment.protections) && state.output === segment.draft,
  },
  untranslated: { edit: "Untranslated", check: "Untranslated", segment: (_, segment) => isEmpty(segment) },
  sound: {
    edit: "Unchanged",
    check: "Without violations",
    segment: (state, segment) => state.output === segment.draft && !hasFault(state) && !isEmpty(segment),
  },
};

/** @type {Filter} */
export const NO_FILTER = { layout: "terms", status: "all", term: null, part: null, search: "" };

/** @type {WeakMap<SegmentState, string>} */
const searchTexts = new WeakMap();

/** @param {Review} review @param {Segment} segment */
function searchText(review, segment) {
  const state = review.state(segment);
  let text = searchTexts.get(state);
  if (text === undefined) {
    const ofTerms = state.terms.flatMap(({ term, reason }) => [term.source, term.target, term.old, term.new, reason]);
    const parts = new Set([segment.id, segment.source, segment.draft, state.text, state.objection, ...ofTerms]);
    text = searchable([...parts].join("\0"));
    searchTexts.set(state, text);
  }
  return text;
}

/** The segments that pass all of the filter but its status. @param {Review} review @param {Filter} filter */
export function candidates(review, { term, part, search }) {
  const wanted = searchable(search).trim();
  return review.run.segments.filter(
    (segment) =>
      (part === null || segment.file === part) &&
      (term === null || segment.terms.some(({ source }) => source === term)) &&
      (!wanted || searchText(review, segment).includes(wanted)),
  );
}

/**
 * @param {Review} review @param {Group[]} groups @param {Filter} filter
 * @param {Segment[]} segments those that pass the filter
 * @returns {Section[]}
 */
export function sectionsOf(review, groups, filter, segments) {
  const [passing, others] = [new Set(segments), new Set(segments)];
  const suits = KINDS[filter.status].item ?? (() => true);
  /** @type {Section[]} */
  const sections = [];
  for (const group of groups.filter(({ term }) => filter.term === null || term.source === filter.term)) {
    const items = group.items.filter((item) => passing.has(item.segment) && suits(review.stateOfItem(item)));
    for (const { segment } of items) others.delete(segment);
    if (items.length) sections.push({ group, members: items.map((item) => ({ segment: item.segment, item })) });
  }
  return others.size ? [...sections, { members: Array.from(others, (segment) => ({ segment })) }] : sections;
}
