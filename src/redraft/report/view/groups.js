// A run's edits and findings, grouped by old word and term.

/** @import { Review } from "./review.js" */

/** @param {Segment} segment @returns {Item[]} */
export function itemsOf(segment) {
  return segment.terms.flatMap((term, index) =>
    term.status === "fixed" || term.status === "unresolved" ? { segment, index, term } : [],
  );
}

/** For a reviewer the doubtful ones come first. For a vendor, who gets a check, the sure ones do. @param {Review} review */
export function groupsOf(review) {
  /** @type {Map<string, Group>} */
  const groups = new Map();
  for (const item of review.run.segments.flatMap(itemsOf)) {
    const { term } = item;
    const [old, pair] = [term.old ?? "", review.pair(item.segment)];
    const key = [...pair, term.source, term.target, term.stem ?? old.toLowerCase()].join("\n");
    const group = groups.get(key) ?? { old, term, pair, items: [] };
    if (old.length < group.old.length) group.old = old;
    group.items.push(item);
    groups.set(key, group);
  }
  const rank = review.isEdit ? sureness : (/** @type {Item} */ { term }) => Number(Boolean(term.doubtful));
  for (const { items } of groups.values()) items.sort((one, other) => rank(one) - rank(other));
  return [...groups.values()].sort(
    (one, other) => rank(one.items[0]) - rank(other.items[0]) || other.items.length - one.items.length,
  );
}

/**
 * Suggestions, then what is unresolved, then the edits that were made, and last what cannot be changed.
 * @param {Item} item
 */
function sureness({ segment, term }) {
  const confidence = term.confidence ?? 1;
  if (!term.key) return 6;
  if (term.suggestion) return confidence;
  return confidence + (term.status === "unresolved" || segment.checked?.objection ? 2 : 4);
}
