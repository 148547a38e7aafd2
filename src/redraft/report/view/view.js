// The review view, as the report and the server's page show it. It ties the parts together.

import { fileNames } from "./about.js";
import { Deciding } from "./deciding.js";
import { button, fill } from "./dom.js";
import { figureCounter, kindCounter } from "./figures.js";
import { candidates, KINDS, NO_FILTER, sectionsOf } from "./filters.js";
import { Frame } from "./frame.js";
import { groupsOf } from "./groups.js";
import { Keys, undoing } from "./keys.js";
import { List } from "./list.js";
import { Overview } from "./overview.js";
import { rowElement, rowsOfSections } from "./rows.js";
import { showTeaching } from "./teaching.js";
import { Toolbar } from "./toolbar.js";

/** @import { Figures } from "./figures.js" */
/** @import { Binding } from "./keys.js" */
/** @import { Review } from "./review.js" */

/**
 * What differs between the two pages.
 * @typedef {object} Host
 * @property {Child} finish The buttons that finish the job.
 * @property {Child} glossaryAdvice How to use the entries that the decisions give.
 * @property {(figures: Figures) => void} [onDraw]
 * @property {(filter: Filter) => void} [onFilter]
 */

export class View {
  #review;
  #host;
  #groups;
  #filter = NO_FILTER;
  /** The segments that pass the filter. A decision takes none away, so that the list holds still. @type {Segment[]} */
  #passing = [];
  /** @type {Section[]} */
  #sections = [];
  /** @type {Set<Group | undefined>} */
  #expanded = new Set();
  #countFigures;
  /** Counts the segments that pass all of the filter but its status, unless all do. @type {(() => Record<string, number>) | null} */
  #countCandidates = null;
  #overview;
  #toolbar;
  /** @type {List<Row>} */
  #list;
  #deciding;
  #undo = button("Undo", () => this.#deciding.undo(), { id: "undo" });
  #frame;

  /** @param {HTMLElement} root @param {Review} review @param {Host} host @param {Partial<Filter>} [filter] */
  constructor(root, review, host, filter = {}) {
    this.#review = review;
    this.#host = host;
    this.#groups = groupsOf(review);
    this.#countFigures = figureCounter(review);
    const names = fileNames(review.run);
    /** @type {Commands} */
    const commands = {
      rule: (items, ruling) => this.#deciding.rule(items, ruling),
      ruleGroup: (section, ruling) => this.#deciding.ruleGroup(section, ruling),
      edit: (segment, text) => this.#deciding.edit(segment, text),
      discard: (segment) => this.#deciding.discard(segment),
      copy: (segment) => this.#deciding.copy(segment),
      expand: (section) => this.#expand(section),
    };
    this.#list = new List({
      headings: ["Segment", "Source", "Translation"],
      nothing: "No segment matches.",
      render: (row) => rowElement(review, row, commands, names.length > 1 ? names : []),
      stateOf: (row) => row.kind === "segment" && review.state(row.segment),
    });
    this.#deciding = new Deciding(review, this.#list, (news) => this.redraw(news));
    this.#overview = new Overview(review.isEdit, (term) => this.#setFilter({ term }));
    const teach = button("Learn…", () => showTeaching(review, this.#groups, host.glossaryAdvice), { id: "teach" });
    const help = button("Keys", () => keys.show(), { id: "help" });
    const actions = [help, review.isEdit && [this.#undo, teach, host.finish]];
    const offers = {
      layouts: { terms: "By term", segments: "By segment" },
      statuses: Object.fromEntries(Object.entries(KINDS).map(([status, kind]) => [status, kind[review.run.command]])),
      parts: { label: "File", all: "All files", names },
      searched: "the texts, terms, reasons and ids",
    };
    this.#toolbar = new Toolbar(offers, (changes) => this.#setFilter(changes), actions);
    const keys = new Keys(this.#list, this.#toolbar.search, this.#bindings());
    this.#frame = new Frame(this.#toolbar.element, {
      commandFor: (event) => keys.commandFor(event),
      refresh: () => review.refresh() && this.redraw(),
      beforePrint: () => this.#beforePrint(),
      afterPrint: () => this.#afterPrint(),
    });
    fill(root, this.#overview.element, this.#toolbar.element, this.#list.element, this.#frame.news);
    this.#setFilter(filter);
  }

  /** Stops it from listening to the page. */
  close() {
    this.#frame.close();
  }

  /** After a change to the decisions. @param {string} [news] */
  redraw(news = "") {
    this.#drawSummary();
    this.#list.update();
    this.#frame.tell(news, this.#review.isStored);
  }

  #drawSummary() {
    const figures = this.#countFigures();
    this.#overview.draw(figures, this.#filter.term);
    this.#toolbar.draw(this.#filter, this.#countCandidates?.() ?? figures.segments);
    this.#undo.disabled = !this.#review.steps;
    this.#host.onDraw?.(figures);
  }

  /** @param {Partial<Filter>} changes */
  #setFilter(changes) {
    const filter = { ...this.#filter, ...changes };
    this.#filter = filter;
    const found = candidates(this.#review, filter);
    this.#countCandidates = found.length < this.#review.run.segments.length ? kindCounter(this.#review, found) : null;
    this.#passing = found.filter((one) => KINDS[filter.status].segment(this.#review.state(one), one));
    this.#sections = filter.layout === "terms" ? sectionsOf(this.#review, this.#groups, filter, this.#passing) : [];
    this.#drawSummary();
    this.#list.show(this.#rows());
    this.#host.onFilter?.(filter);
  }

  /** @returns {Row[]} */
  #rows({ whole = false } = {}) {
    if (this.#filter.layout === "segments") return this.#passing.map((segment) => ({ kind: "segment", segment }));
    return rowsOfSections(
      this.#sections,
      ({ group }) => whole || this.#sections.length === 1 || this.#expanded.has(group),
    );
  }

  /** @param {Section} section */
  #expand(section) {
    this.#expanded.add(section.group);
    this.#list.show(this.#rows(), this.#list.cursor);
    this.#list.focus();
  }

  /** @returns {Binding[]} */
  #bindings() {
    const [list, deciding] = [this.#list, this.#deciding];
    const copy = () => list.current?.kind === "segment" && deciding.copy(list.current.segment);
    const open = () => {
      const row = list.current;
      if (row?.kind === "more") this.#expand(row.section);
      else if (row?.kind === "segment") deciding.edit(row.segment);
    };
    const copying = { keys: ["c"], text: "Copy the translation", act: copy };
    if (!this.#review.isEdit) return [{ keys: ["e", "Enter"], text: "Show the rest of a group", act: open }, copying];
    return [
      { keys: ["a"], text: "Accept the row, or the group of a heading", act: () => deciding.ruleCurrent("accept") },
      { keys: ["r"], text: "Reject it", act: () => deciding.ruleCurrent("reject") },
      { keys: ["e", "Enter"], text: "Correct the text, or show the rest of a group", act: open },
      undoing(() => deciding.undo()),
      copying,
    ];
  }

  #beforePrint() {
    this.#overview.drawChart(Number.POSITIVE_INFINITY);
    this.#list.drawAll(this.#rows({ whole: true }));
  }

  #afterPrint() {
    this.#overview.drawChart();
    this.#list.draw();
  }
}
