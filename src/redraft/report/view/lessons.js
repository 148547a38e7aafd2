// What the decisions say about the glossary.

import { differences, tokensOf } from "./diff.js";
import { csvOf, escaped } from "./glossary_csv.js";
import { cut } from "./texts.js";

/** @import { Review } from "./review.js" */

const FIELDS = ["pos", "gender", "plural", "case_sensitive", "definition"];

/** From the groups in which the reviewer never kept the term. @param {Review} review @param {Group[]} groups */
export function lessonsOf(review, groups) {
  return groups.flatMap((group) => {
    const items = group.items.filter(({ term }) => term.key);
    if (!group.old || !items.length) return [];
    const words = items.map((item) => wordInstead(review, item, group.old));
    if (words.some((word) => !word || holds(word, group.term.target))) return [];
    const own = words.filter((word) => word !== group.old).sort((one, other) => one.length - other.length);
    /** @type {Lesson[]} */
    const lessons = own.length < words.length ? [{ group, kind: "admitted", target: group.old }] : [];
    // The shortest form is most often the dictionary's.
    if (own.length && own.every((word) => holds(word, own[0])))
      lessons.push({ group, kind: "preferred", target: own[0] });
    return lessons;
  });
}

/** Whether the text has the word, perhaps with another ending. @param {string} text @param {string} word */
function holds(text, word) {
  const stems = wordsOf(word.toLowerCase()).map((part) => part.slice(0, Math.max(part.length - 2, 4)));
  return stems.every((stem) => text.toLowerCase().includes(stem));
}

/** @param {string} text */
const wordsOf = (text) => tokensOf(text).filter((token) => /[\p{L}\p{N}]/u.test(token));

/**
 * What the reviewer has in the term's place, or "" if that is not known.
 * @param {Review} review @param {Item} item @param {string} old
 */
function wordInstead(review, item, old) {
  const { segment, term } = item;
  const { correction } = review.state(segment);
  if (correction === undefined) return review.stateOfItem(item).ruling === "reject" ? old : "";
  const [start, end] = term.inDraft?.[0] ?? [0, 0];
  const change = differences(segment.draft, correction).find(([from, to]) => from < end && start < to);
  if (!change) return old;

  const [from, to, text] = change;
  const around = [cut(segment.draft, [from, start]), cut(segment.draft, [end, to])].map(wordsOf);
  // Beside the new word are those that agree with it: as in the draft or in the edit, or as many as there were.
  const known = [...around.flat(), ...wordsOf(term.new ?? "").filter((word) => !holds(word, term.target))];
  let words = wordsOf(text).filter((word) => !known.some((other) => other.toLowerCase() === word.toLowerCase()));
  if (words.length > 1 && wordsOf(text).length > around[0].length + around[1].length) {
    words = wordsOf(text).slice(around[0].length, around[1].length ? -around[1].length : undefined);
  }
  if (!words.length) return "";
  const last = words[words.length - 1];
  const word = text.slice(text.indexOf(words[0]), text.lastIndexOf(last) + last.length);
  return /^\p{Ll}/u.test(term.target) ? word[0].toLowerCase() + word.slice(1) : word;
}

/**
 * A glossary to give before the others. It repeats each term that stays preferred, since the first entry is put in.
 * @param {Lesson[]} lessons of one language pair
 */
export function glossaryFile(lessons) {
  /** @type {Map<string, (string | boolean)[]>} */
  const rows = new Map();
  /** @param {Term} term @param {string} target @param {Term["entry"]} fields */
  const add = (term, target, fields = {}) => {
    const source = escaped(term.source ?? "");
    const status = [...rows.values()].some((row) => row[0] === source) ? "admitted" : "preferred";
    const key = `${source}\n${target}`;
    if (!rows.has(key)) rows.set(key, [source, escaped(target), status, ...FIELDS.map((field) => fields[field] ?? "")]);
  };
  for (const { group, kind, target } of lessons.toSorted((one, other) => other.kind.localeCompare(one.kind))) {
    const { pos = "", case_sensitive = "" } = group.term.entry ?? {};
    if (kind === "admitted") add(group.term, group.term.target, group.term.entry);
    add(group.term, target, { pos, case_sensitive });
  }
  return csvOf([[...lessons[0].group.pair, "status", ...FIELDS], ...rows.values()]);
}
