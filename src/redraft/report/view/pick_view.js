// The view in which a reviser picks each term's rendering, as the report and the server's page show it.

import { shortNames } from "./about.js";
import { button, element, fill } from "./dom.js";
import { download } from "./exporting.js";
import { NO_FILTER } from "./filters.js";
import { Frame } from "./frame.js";
import { Keys } from "./keys.js";
import { List } from "./list.js";
import { counted, number } from "./numbers.js";
import { drawCards } from "./overview.js";
import { pickRow } from "./pick_rows.js";
import { Picking } from "./picking.js";
import { searchable } from "./texts.js";
import { Toolbar } from "./toolbar.js";

/** @import { Picks } from "./picks.js" */

/** @typedef {Filter<"terms" | "shared">} PickFilter */

/**
 * What differs between the two pages.
 * @typedef {object} PickHost
 * @property {HTMLButtonElement} [finish] What follows once there is a glossary, if more than saving it.
 * @property {() => void} [onDraw]
 * @property {(filter: PickFilter) => void} [onFilter]
 */

export const GLOSSARY_NAME = "unified.csv";
const STATUSES = { all: "All", open: "To decide", decided: "Decided", fine: "Fine as it is" };
const ADVICE = {
  terms: "Prefer one rendering of each term. The others are then forbidden, unless you allow them too.",
  shared:
    "Each of these words stands for several source terms. If readers must tell them apart, give a term another word.",
};

export class PickView {
  #picks;
  #host;
  /** @type {PickFilter} */
  #filter;
  /** The findings that pass all of the filter but its status. @type {Finding[]} */
  #candidates = [];
  #totals = element("dl", { id: "totals", className: "in-a-row", ariaLabel: "Totals" });
  #advice = element("p", { className: "advice" });
  #undo = button("Undo", () => this.#picking.undo(), { id: "undo" });
  #save = button("Save glossary", () => download(GLOSSARY_NAME, this.#picks.glossary()), { id: "save-glossary" });
  #toolbar;
  /** @type {List<PickRow>} */
  #list;
  /** @type {Picking} */
  #picking;
  #frame;

  /** @param {HTMLElement} root @param {Picks} picks @param {PickHost} host @param {Partial<PickFilter>} [filter] */
  constructor(root, picks, host, filter = {}) {
    const { files, pairs, terms, shared } = picks.data;
    const names = files.length > 1 ? shortNames(files) : [];
    this.#picks = picks;
    this.#host = host;
    this.#filter = { ...NO_FILTER, layout: terms.length || !shared.length ? "terms" : "shared" };
    this.#list = new List({
      headings: ["Term", "Source", "Translation"],
      nothing: terms.length || shared.length ? "No term matches." : "No inconsistent term was found.",
      render: (row) => pickRow(picks, row, this.#picking, names),
    });
    this.#list.element.classList.add("of-terms");
    this.#picking = new Picking(picks, this.#list, names, (news) => this.redraw(news));
    (host.finish ?? this.#save).className = "primary";
    const help = button("Keys", () => keys.show(), { id: "help" });
    const offers = {
      layouts: { terms: `Terms (${number(terms.length)})`, shared: `Shared targets (${number(shared.length)})` },
      statuses: STATUSES,
      parts: { label: "Languages", all: "All languages", names: pairs.map((pair) => pair.join(" → ")) },
      searched: "the terms and their renderings",
    };
    const actions = [help, this.#undo, this.#save, host.finish];
    this.#toolbar = new Toolbar(offers, (changes) => this.#setFilter(changes), actions);
    const keys = new Keys(this.#list, this.#toolbar.search, this.#picking.bindings);
    this.#frame = new Frame(this.#toolbar.element, {
      commandFor: (event) => keys.commandFor(event),
      refresh: () => picks.refresh() && this.redraw(),
      beforePrint: () => this.#list.drawAll(this.#list.rows),
      afterPrint: () => this.#list.draw(),
    });
    fill(root, this.#totals, this.#toolbar.element, this.#advice, this.#list.element, this.#frame.news);
    this.#setFilter(filter);
  }

  /** Stops it from listening to the page. */
  close() {
    this.#frame.close();
  }

  /** After a change to the decisions. It takes no row away, so that the list holds still. @param {string} [news] */
  redraw(news = "") {
    this.#drawSummary();
    this.#list.update();
    this.#frame.tell(news, this.#picks.isStored);
  }

  #drawSummary() {
    const [picks, { terms, uses }] = [this.#picks, this.#picks.totals()];
    /** @param {Finding[]} findings */
    const left = (findings) => `${number(findings.filter((one) => picks.standing(one) === "open").length)} to decide`;
    drawCards(this.#totals, [
      ["Inconsistent terms", number(picks.data.terms.length), left(picks.data.terms)],
      ["Shared targets", number(picks.data.shared.length), left(picks.data.shared)],
      ["Terms in the glossary", number(terms), "each with its preferred word"],
      ["Uses to change", number(uses), `in ${counted(picks.data.segments, "segment")} read`],
    ]);
    const counts = { all: this.#candidates.length, open: 0, decided: 0, fine: 0 };
    for (const finding of this.#candidates) counts[picks.standing(finding)]++;
    this.#toolbar.draw(this.#filter, counts);
    this.#undo.disabled = !picks.steps;
    for (const finish of [this.#save, this.#host.finish]) if (finish) finish.disabled = !terms;
    this.#host.onDraw?.();
  }

  /** @param {Partial<PickFilter>} changes */
  #setFilter(changes) {
    this.#filter = { ...this.#filter, ...changes };
    const { layout, status, part, search } = this.#filter;
    const [data, wanted] = [this.#picks.data, searchable(search).trim()];
    this.#candidates = data[layout].filter(
      ({ pair, renderings }) =>
        (part === null || pair.join() === data.pairs[part]?.join()) &&
        renderings.some(({ source, target }) => searchable(`${source}\0${target}`).includes(wanted)),
    );
    const passing = this.#candidates.filter((one) => status === "all" || this.#picks.standing(one) === status);
    this.#advice.textContent = passing.length ? ADVICE[layout] : "";
    this.#drawSummary();
    this.#list.show(passing.flatMap(rowsOf));
    this.#host.onFilter?.(this.#filter);
  }
}

/** @param {Finding} section @returns {PickRow[]} */
function rowsOf(section) {
  /** @type {PickRow[]} */
  const rows = section.renderings.map((rendering) => ({ kind: "rendering", section, rendering }));
  return [{ kind: "heading", section }, ...rows];
}
