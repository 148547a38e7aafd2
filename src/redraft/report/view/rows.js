// The rows of the list: a group's heading, a segment, or the way to the rest of a group.

import { differences } from "./diff.js";
import { badge, button, element } from "./dom.js";
import { KINDS } from "./filters.js";
import { sourceText, translationText } from "./marking.js";
import { counted, number } from "./numbers.js";
import { changesOf } from "./state.js";
import { termName, termNotes } from "./term_notes.js";
import { inLanguage } from "./texts.js";

/** @import { Review } from "./review.js" */

const SHOWN_OF_GROUP = 5;

/**
 * @param {Section[]} sections @param {(section: Section) => boolean} isExpanded
 * @returns {Row[]}
 */
export function rowsOfSections(sections, isExpanded) {
  return sections.flatMap((section) => {
    const isWhole = section.members.length <= SHOWN_OF_GROUP + 1 || isExpanded(section);
    const members = isWhole ? section.members : section.members.slice(0, SHOWN_OF_GROUP);
    /** @type {Row[]} */
    const rows = [{ kind: "heading", section }];
    for (const member of members) rows.push({ kind: "segment", ...member, section });
    if (!isWhole) rows.push({ kind: "more", section });
    return rows;
  });
}

/** @param {Section} section */
export const itemsIn = (section) => section.members.flatMap(({ item }) => item ?? []);

/** @param {Review} review @param {Row} row @param {Commands} commands @param {string[]} fileNames */
export function rowElement(review, row, commands, fileNames) {
  if (row.kind === "segment") return segmentRow(review, row.segment, row.item, commands, fileNames);
  const { section } = row;
  const content =
    row.kind === "heading"
      ? heading(review, section, commands)
      : button(`Show ${number(section.members.length - SHOWN_OF_GROUP)} more`, () => commands.expand(section), {
          className: "link",
        });
  return element("tr", { className: row.kind }, element(row.kind === "heading" ? "th" : "td", { colSpan: 3 }, content));
}

/** @param {Review} review @param {Section} section @param {Commands} commands */
function heading(review, section, commands) {
  const { group, members } = section;
  const size = counted(members.length, "segment");
  if (!group) return element("div", {}, element("h3", {}, "Other segments"), element("small", {}, size));

  const { old, term, pair } = group;
  const items = itemsIn(section);
  const name =
    term.source === null
      ? termName(term, pair)
      : [
          old
            ? element("bdi", inLanguage(pair[1]), old)
            : element("i", {}, review.isEdit ? "no word found" : "missing"),
          " → ",
          element("bdi", inLanguage(pair[1]), term.target),
          element("span", { className: "for" }, " for ", element("bdi", inLanguage(pair[0]), term.source)),
        ];
  const rulings = items.map((item) => review.canRule(item, "reject") && review.stateOfItem(item).ruling);
  const buttons = /** @type {const} */ (["accept", "reject"])
    .filter((ruling) => items.some((item) => review.canRule(item, ruling)))
    .map((ruling) =>
      button(ruling === "accept" ? "Accept all" : "Reject all", () => commands.ruleGroup(section, ruling), {
        className: ruling,
        ariaPressed: String(rulings.every((one) => one === ruling || one === false)),
      }),
    );
  const tallies = /** @type {const} */ (["accept", "reject"]).flatMap((ruling) => {
    const count = rulings.filter((one) => one === ruling).length;
    return count ? `${number(count)} ${ruling}ed` : [];
  });
  const isDoubtful = items.some(({ term }) => term.doubtful || term.suggestion);
  return element(
    "div",
    {},
    element("h3", {}, name),
    element("small", {}, isDoubtful && badge("doubtful"), [size, ...tallies].join(", ")),
    element("span", { className: "rulings" }, buttons),
  );
}

/**
 * @param {Review} review @param {Segment} segment @param {Item | undefined} item @param {Commands} commands
 * @param {string[]} fileNames
 */
function segmentRow(review, segment, item, commands, fileNames) {
  const state = review.state(segment);
  const [from, to] = review.pair(segment);
  const isCorrected = state.correction !== undefined;
  const changes = isCorrected ? differences(segment.draft, state.output) : changesOf(segment, state.chosen);
  const wrong = state.terms.flatMap(({ term, status }) => (status === "unresolved" && term.inDraft) || []);
  const emphasis = { wrong, own: isCorrected ? undefined : item?.term };
  const marked = item ? [item.term] : segment.terms.filter(({ status }) => status !== "skipped");
  const actions = [
    segment.key && button("Edit", () => commands.edit(segment), { className: "link edit" }),
    isCorrected && button("Discard correction", () => commands.discard(segment), { className: "link discard" }),
    button("Copy", () => commands.copy(segment), { className: "link copy" }),
  ];
  const where = [fileNames[segment.file], segment.line && `line ${segment.line}`].filter(Boolean).join(", ");
  return element(
    "tr",
    { className: KINDS.unresolved.segment(state, segment) ? "segment unresolved" : "segment" },
    element(
      "td",
      { className: "place" },
      element("b", {}, segment.id),
      element("small", {}, where),
      element("span", { className: "badges" }, segmentBadges(review, segment)),
      element("span", { className: "actions" }, actions),
    ),
    element("td", { className: "source" }, sourceText(segment, from, marked)),
    element(
      "td",
      { className: "translation" },
      translationText(segment, to, state.objection ? [] : changes, emphasis),
      termNotes(review, segment, commands, item),
    ),
  );
}

/** @param {Review} review @param {Segment} segment */
function segmentBadges(review, segment) {
  const state = review.state(segment);
  const kinds = ["unresolved", "changed", "rejected", "corrected", "untranslated"];
  const own = kinds.filter((kind) => KINDS[kind].segment(state, segment));
  return [
    own.map((kind) => badge(kind, kind === "unresolved" && !review.isEdit ? "violation" : kind)),
    segment.protections?.map((protection) => badge(protection)),
  ];
}
