// The decisions as a file for `redraft edit --review`, and the reviewed segments as data for `redraft train`.

import { STAND_IN, withTags } from "./texts.js";

/** @import { Review } from "./review.js" */

/** @param {Review} review @param {number} [only] the one file to cover, which is then not named */
export function decisionsFile(review, only) {
  const records = review.run.segments.flatMap((segment) => {
    const decided = (only === undefined || segment.file === only) && decisionsOn(review.state(segment));
    if (!decided) return [];
    return JSON.stringify({
      file: only === undefined ? review.run.files[segment.file].name : undefined,
      id: segment.id,
      source: withTags(segment.source, segment.sourceTags),
      draft: withTags(segment.draft, segment.draftTags),
      ...decided,
    });
  });
  return `{"format_version": ${review.run.decisionsVersion}, "decisions": [\n${records.join(",\n")}\n]}\n`;
}

/** @param {SegmentState} state */
function decisionsOn({ terms, correction }) {
  if (correction !== undefined) {
    const pieces = correction.split(STAND_IN);
    return { text: pieces.length > 1 ? pieces : correction };
  }
  const ruled = terms.flatMap(({ term, ruling }) =>
    ruling ? { term: term.source, new: term.new, decision: ruling } : [],
  );
  return ruled.length > 0 && { terms: ruled };
}

/** One for each segment that was corrected, or has all its decisions. @param {Review} review */
export function trainingExamples(review) {
  return review.run.segments.flatMap((segment) => {
    const state = review.state(segment);
    if (!decisionsOn(state) || state.objection || state.terms.some(({ isOpen }) => isOpen)) return [];
    const [source_lang, target_lang] = review.pair(segment);
    return JSON.stringify({
      source: withTags(segment.source, segment.sourceTags),
      draft: withTags(segment.draft, segment.draftTags),
      reference: withTags(state.output, segment.draftTags),
      source_lang,
      target_lang,
    });
  });
}
