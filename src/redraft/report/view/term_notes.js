// The lines below a translation: what became of each term, and the buttons that decide on it.

import { differences } from "./diff.js";
import { badge, button, element } from "./dom.js";
import { translationText } from "./marking.js";
import { changesOf, hasEdit, suggestionFault } from "./state.js";
import { inLanguage } from "./texts.js";

/** @import { Review } from "./review.js" */

/** @param {Term} term @param {Pair} pair */
export function termName({ source, target }, [from, to]) {
  if (source === null) return "Further corrections";
  return [element("bdi", inLanguage(from), source), " → ", element("bdi", inLanguage(to), target)];
}

/** @param {Review} review @param {Segment} segment @param {Commands} commands @param {Item} [own] the row's item */
export function termNotes(review, segment, commands, own) {
  const { terms, objection } = review.state(segment);
  const notes = segment.terms.map((term, index) => note(review, { segment, index, term }, commands, own));
  if (own) notes.unshift(...notes.splice(own.index, 1));
  const isTold = terms.some(({ reason }) => reason === objection);
  const isInseparable = segment.bundles?.some((bundle) => bundle.inseparable);
  return element(
    "ul",
    { className: "terms" },
    notes,
    objection && !isTold && element("li", {}, element("span", {}, badge("unresolved"), `Not written: ${objection}`)),
    isInseparable && element("li", {}, "These edits depend on each other, and are decided together."),
  );
}

/** @param {Review} review @param {Item} item @param {Commands} commands @param {Item} [own] */
function note(review, item, commands, own) {
  const { term } = item;
  const state = review.stateOfItem(item);
  const isOwn = !own || own.index === item.index;
  const isGraded = term.confidence !== undefined && review.state(item.segment).correction === undefined;
  const grade = isGraded && `${term.doubtful ? "doubtful, " : ""}confidence ${term.confidence?.toFixed(2)}`;
  const details = [state.ruling === "reject" && hasEdit(term) ? null : state.reason, grade].filter(Boolean).join("; ");
  const words = [statusBadge(review, state), element("b", {}, termName(term, review.pair(item.segment)))];
  return element(
    "li",
    { className: isOwn ? "" : "other" },
    element("span", {}, words, details && element("span", { className: "reason" }, `– ${details}`)),
    isOwn && rulingButtons(review, item, commands),
    isOwn && suggestion(review, item, commands),
  );
}

/** @param {Review} review @param {TermState} state */
function statusBadge(review, { term, status }) {
  if (review.isEdit || status !== "unresolved") return badge(status);
  return badge(status, term.forbidden ? "forbidden word" : "term missing");
}

/** A second press takes the decision back. @param {Review} review @param {Item} item @param {Commands} commands */
function rulingButtons(review, item, commands) {
  const current = review.stateOfItem(item).ruling;
  /** @type {[Ruling, string, string][]} */
  const choices = [
    ["accept", "Accept", "Accepted"],
    hasEdit(item.term) ? ["reject", "Reject", "Rejected"] : ["reject", "Reject finding", "Finding rejected"],
  ];
  const buttons = choices
    .filter(([ruling]) => review.canRule(item, ruling))
    .map(([ruling, label, done]) => {
      const isChosen = ruling === current;
      const properties = { className: ruling, ariaPressed: String(isChosen) };
      return button(isChosen ? done : label, () => commands.rule([item], isChosen ? undefined : ruling), properties);
    });
  return buttons.length > 0 && element("span", { className: "rulings" }, buttons);
}

/** The text with an edit that the output lacks. @param {Review} review @param {Item} item @param {Commands} commands */
function suggestion(review, item, commands) {
  const { segment, term } = item;
  const { chosen, correction, objection } = review.state(segment);
  if (correction !== undefined) return null;
  if (hasEdit(term) && (objection || !chosen.has(term.source))) {
    const tied = segment.bundles?.find((bundle) => bundle.inseparable)?.terms ?? [];
    const changes = changesOf(segment, new Set([...chosen, ...tied, term.source]));
    const isSuggested = !term.made && review.stateOfItem(item).isOpen;
    const fault = isSuggested && suggestionFault(item, chosen);
    const label = element("small", {}, isSuggested ? "Suggestion" : "Not made", fault && `, but ${fault}`);
    const text = translationText(segment, review.pair(segment)[1], changes, { own: term });
    return element("div", { className: isSuggested ? "suggestion" : "suggestion left-out" }, label, text);
  }
  // It is for a further occurrence of a term that has an edit already, or it cannot be combined with the others.
  if (!(term.suggestion && segment.key && (term.made || !hasEdit(term)))) return null;
  const text = translationText(segment, review.pair(segment)[1], differences(segment.draft, term.suggestion));
  const take = button("Take it as a correction", () => commands.edit(segment, term.suggestion), {
    className: "link take",
  });
  return element("div", { className: "suggestion" }, element("small", {}, "Further suggestion"), text, take);
}
