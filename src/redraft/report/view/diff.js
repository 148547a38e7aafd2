// What a correction changes in a draft, word by word.

import { STAND_IN } from "./texts.js";

const SEGMENTER = new Intl.Segmenter(undefined, { granularity: "word" });

/** The words and what is between them, also in a script without spaces. @param {string} text */
export const tokensOf = (text) => Array.from(SEGMENTER.segment(text), ({ segment }) => segment);

/**
 * Tags stay as they are, so each stretch between them is compared by itself.
 * @param {string} draft @param {string} text
 */
export function differences(draft, text) {
  const stretches = text.split(STAND_IN);
  /** @type {Change[]} */
  const changes = [];
  let offset = 0;
  draft.split(STAND_IN).forEach((stretch, index) => {
    changes.push(...inStretch(tokensOf(stretch), tokensOf(stretches[index] ?? ""), offset));
    offset += [...stretch].length + 1;
  });
  return changes;
}

/** @param {string[]} before @param {string[]} after @param {number} offset */
function inStretch(before, after, offset) {
  const shared = sharedLengths(before, after);
  /** @type {Change[]} */
  const changes = [];
  /** @type {Change | null} */
  let open = null;
  // Changes with only a space between them are one.
  let gap = "";
  for (let old = 0, fresh = 0, place = offset; old < before.length || fresh < after.length; ) {
    if (before[old] === after[fresh]) {
      gap += before[old];
      if (gap.trim()) open = null;
      place += [...before[old++]].length;
      fresh++;
      continue;
    }
    if (open) open[2] += gap;
    else {
      open = [place, place, "", null];
      changes.push(open);
    }
    gap = "";
    const isDropped =
      fresh === after.length || (old < before.length && shared[old + 1][fresh] >= shared[old][fresh + 1]);
    if (isDropped) place += [...before[old++]].length;
    else open[2] += after[fresh++];
    open[1] = place;
  }
  return changes;
}

/**
 * For each two starting places, how many characters the rest of both lists can have in common.
 * @param {string[]} before @param {string[]} after
 */
function sharedLengths(before, after) {
  const table = Array.from({ length: before.length + 1 }, () => new Uint32Array(after.length + 1));
  for (let old = before.length - 1; old >= 0; old--) {
    for (let fresh = after.length - 1; fresh >= 0; fresh--) {
      table[old][fresh] =
        before[old] === after[fresh]
          ? table[old + 1][fresh + 1] + before[old].length
          : Math.max(table[old + 1][fresh], table[old][fresh + 1]);
    }
  }
  return table;
}
