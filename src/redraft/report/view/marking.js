// A segment's texts as elements, with their tags, terms and changes marked.

import { element } from "./dom.js";
import { inLanguage, STAND_IN } from "./texts.js";

const LONGEST_LABEL = 30;

/** What a tag stands for if it says so, and otherwise its name. @param {string} tag */
export function tagLabel(tag) {
  const equivalent = /\b(?:equiv-text|equiv|disp)=(["'])(.+?)\1/.exec(tag)?.[2];
  const name = /^<(\/?[\w.:-]+)/.exec(tag)?.[1];
  const entities = /** @type {Record<string, string>} */ ({ lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" });
  const content = (equivalent ?? tag.replace(/<[^<>]*>/g, "")).replace(/&(\w+);/g, (all, it) => entities[it] ?? all);
  const label = content.trim() || name || "…";
  return label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL)}…` : label;
}

/** The label is drawn by the style sheet, so that it is not copied with the text. @param {string} tag */
function tagChip(tag) {
  const chip = element("span", { className: "tag", title: tag, dir: "ltr" });
  chip.dataset.label = tagLabel(tag);
  return chip;
}

/** Hands out the stretches of a text, which must be asked for in order. */
class Stretches {
  #characters;
  #tags;
  /** For each character, the span that it is marked by. @type {({ kind: string } | undefined)[]} */
  #marks = [];

  /** @param {string} text @param {string[] | undefined} tags @param {[kind: string, spans: Span[]][]} marks */
  constructor(text, tags, marks) {
    this.#characters = [...text];
    this.#tags = [...(tags ?? [])];
    this.#marks.length = this.#characters.length;
    for (const [kind, spans] of marks) {
      for (const [start, end] of spans) this.#marks.fill({ kind }, start, end);
    }
  }

  /** @param {number} start @returns {Child[]} */
  marked(start, end = this.#characters.length) {
    const nodes = [];
    for (let from = start, to = start; from < end; from = to) {
      const mark = this.#marks[from];
      while (to < end && this.#marks[to] === mark) to++;
      const content = this.plain(from, to);
      if (mark?.kind === "code") nodes.push(element("bdi", { className: "code", dir: "ltr" }, content));
      else nodes.push(mark ? element("mark", { className: mark.kind }, content) : content);
    }
    return nodes;
  }

  /** @param {number} start @param {number} end @returns {Child[]} */
  plain(start, end) {
    const pieces = this.#characters.slice(start, end).join("").split(STAND_IN);
    return pieces.map((piece, index) => {
      const tag = index ? (this.#tags.shift() ?? "…") : "";
      return [tag && tagChip(tag), piece];
    });
  }
}

/** @param {Segment} segment @param {string} language @param {Term[]} terms those to mark */
export function sourceText(segment, language, terms) {
  const spans = terms.flatMap(({ inSource }) => inSource ?? []);
  const stretches = new Stretches(segment.source, segment.sourceTags, [["term", spans]]);
  return element("div", { className: "text", ...inLanguage(language) }, stretches.marked(0));
}

/** @param {Excerpt} excerpt @param {string} language */
export function excerptText({ text, span, tags }, language) {
  const stretches = new Stretches(text, tags, [["term", [span]]]);
  return element("div", { className: "text", ...inLanguage(language) }, stretches.marked(0));
}

/**
 * The draft with its changes. Those that do not depend on the term `own` are paler.
 * @param {Segment} segment @param {string} language @param {Change[]} changes
 * @param {{ wrong?: Span[], own?: Term }} [emphasis] `wrong` are the words that stand in the place of a term.
 */
export function translationText(segment, language, changes, { wrong = [], own } = {}) {
  const stretches = new Stretches(segment.draft, segment.draftTags, [
    ["wrong", wrong],
    ["code", segment.markup ?? []],
  ]);
  const related = segment.bundles?.find(({ terms }) => own && terms.includes(own.source))?.terms ?? [];
  let done = 0;
  const nodes = changes.map(([start, end, text, cause]) => {
    const className = own && !related.includes(cause) ? "other" : "";
    const properties = { className, title: cause === null ? "A correction" : `For the term “${cause}”` };
    const before = stretches.marked(done, start);
    done = end;
    return [
      before,
      start < end && element("del", properties, stretches.plain(start, end)),
      text && element("ins", properties, text),
    ];
  });
  return element("div", { className: "text", ...inLanguage(language) }, nodes, stretches.marked(done));
}
