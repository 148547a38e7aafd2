// The cards with the totals, and the chart of compliance by term.

import { button, element, fill } from "./dom.js";
import { counted, number, percent } from "./numbers.js";

/** @import { Compliance, Figures } from "./figures.js" */

const TERMS_AT_FIRST = 6;
const MORE_TERMS = 100;

export class Overview {
  #totals = element("dl", { id: "totals", ariaLabel: "Totals" });
  #chart = element("div", { id: "chart" });
  #more = button("", () => this.#showMore(), { id: "more-terms", className: "link" });
  #shown = TERMS_AT_FIRST;
  /** @type {Compliance[]} */
  #rows = [];
  /** @type {string | null} */
  #picked = null;
  #isEdit;
  #onPick;

  /** @param {boolean} isEdit @param {(term: string | null) => void} onPick */
  constructor(isEdit, onPick) {
    this.#isEdit = isEdit;
    this.#onPick = onPick;
    /** @param {string} kind @param {string} label */
    const key = (kind, label) => [element("span", { className: `key ${kind}` }), label];
    const legend = isEdit ? [key("before", "In the drafts"), key("after", "Now")] : key("after", "In place");
    const head = [element("h2", {}, "Compliance by term"), element("p", { className: "legend" }, legend)];
    const panel = element("section", { id: "compliance", className: "panel" }, element("header", {}, head));
    panel.append(this.#chart, this.#more);
    this.element = element("div", { className: "overview" }, this.#totals, panel);
  }

  /** @param {Figures} figures @param {string | null} picked */
  draw(figures, picked) {
    drawCards(this.#totals, (this.#isEdit ? editCards : checkCards)(figures));
    this.#rows = figures.compliance;
    this.#picked = picked;
    this.drawChart();
  }

  drawChart(count = this.#shown) {
    const focused = this.#chart.querySelector("button:focus")?.getAttribute("value");
    const rows = this.#rows.slice(0, count).map((row) => this.#row(row));
    fill(this.#chart, rows.length ? rows : "No term of the glossary occurs in the sources.");
    rows.find((row) => row.value === focused)?.focus();
    const left = this.#rows.length - count;
    Object.assign(this.#more, { hidden: left <= 0, textContent: `Show more (${counted(left, "term")})` });
  }

  #showMore() {
    const first = this.#shown;
    this.#shown += MORE_TERMS;
    this.drawChart();
    this.#chart.querySelectorAll("button")[first]?.focus();
  }

  /** @param {Compliance} row */
  #row({ source, targets, uses, before, after }) {
    const isPicked = this.#picked === source;
    const name = [
      element("bdi", {}, source),
      " → ",
      [...targets].map((one, index) => [index > 0 && ", ", element("bdi", {}, one)]),
    ];
    const figures = `${this.#isEdit ? `${number(before)} → ` : ""}${number(after)} of ${number(uses)}`;
    const content = [
      element("span", { className: "name" }, name),
      element("span", { className: "bars" }, this.#isEdit && bar("before", before, uses), bar("after", after, uses)),
      element("span", { className: "figures" }, figures),
    ];
    const properties = { className: "bar-row", value: source, ariaPressed: String(isPicked) };
    return button(content, () => this.#onPick(isPicked ? null : source), properties);
  }
}

/** @param {HTMLElement} list @param {string[][]} cards each with its name, its figure and a note */
export function drawCards(list, cards) {
  const drawn = cards.map(([name, value, note]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value, element("small", {}, note))),
  );
  fill(list, drawn);
}

/** @param {string} kind @param {number} part @param {number} whole */
export function bar(kind, part, whole) {
  const filled = element("span", { className: kind });
  filled.style.width = `${(100 * part) / whole}%`;
  return element("span", { className: "track" }, filled);
}

/** @param {Figures} figures */
function editCards({ segments, terms, decisions, compliance }) {
  const uses = terms.compliant + terms.fixed + terms.unresolved + terms.unchecked;
  const before = compliance.reduce((count, row) => count + row.before, 0);
  const inPlace = uses ? `${percent(before, uses)} → ${percent(terms.compliant + terms.fixed, uses)}` : "–";
  const unchecked = terms.unchecked ? `; ${number(terms.unchecked)} in corrections not yet checked` : "";
  return [
    ["Terms in place", inPlace, `of ${counted(uses, "use")}${unchecked}`],
    ["Changed segments", number(segments.changed), `of ${number(segments.all)}; ${counted(terms.fixed, "term")} fixed`],
    ["Unresolved segments", number(segments.unresolved), `${counted(terms.unresolved, "term")} not in place`],
    [
      "Segments to decide",
      number(segments.open),
      `${number(decisions.open)} of ${counted(decisions.possible, "decision")} left`,
    ],
  ];
}

/** @param {Figures} figures */
function checkCards({ segments, terms }) {
  const uses = terms.compliant + terms.unresolved;
  return [
    ["Terms in place", uses ? percent(terms.compliant, uses) : "–", `of ${counted(uses, "use")}`],
    ["Violations", number(terms.unresolved), `in ${counted(segments.unresolved, "segment")}`],
    ["Segments", number(segments.all), `${number(segments.sound)} without violations`],
    ["Untranslated", number(segments.untranslated), "segments with an empty target"],
  ];
}
