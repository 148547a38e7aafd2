// The review view, as the report and the server's page show it. It ties the parts together.

import { fileNames } from "./about.js";
import { Deciding } from "./deciding.js";
import { button, element, fill } from "./dom.js";
import { figureCounter, kindCounter } from "./figures.js";
import { candidates, KINDS, NO_FILTER, sectionsOf } from "./filters.js";
import { groupsOf } from "./groups.js";
import { actionOf, showKeys } from "./keys.js";
import { List, rowsOfSections } from "./list.js";
import { Overview } from "./overview.js";
import { rowElement } from "./rows.js";
import { showTeaching } from "./teaching.js";
import { Toolbar } from "./toolbar.js";

/** @import { Figures } from "./figures.js" */
/** @import { Action } from "./keys.js" */
/** @import { Review } from "./review.js" */

/**
 * What differs between the two pages.
 * @typedef {object} Host
 * @property {Child} finish The buttons that finish the job.
 * @property {Child} glossaryAdvice How to use the entries that the decisions give.
 * @property {(figures: Figures) => void} [onDraw]
 * @property {(filter: Filter) => void} [onFilter]
 */

const NEWS_MILLISECONDS = 4000;
const NOT_STORED = "This browser does not keep the decisions. They are lost when the page is closed.";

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
  #list;
  #deciding;
  #undo = button("Undo", () => this.#deciding.undo(), { id: "undo" });
  #news = element("p", { id: "news", role: "status" });
  #newsTimer = 0;
  #ending = new AbortController();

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
    this.#list = new List(
      (row) => rowElement(review, row, commands, names.length > 1 ? names : []),
      (segment) => review.state(segment),
    );
    this.#deciding = new Deciding(review, this.#list, (news) => this.redraw(news));
    this.#overview = new Overview(review.isEdit, (term) => this.#setFilter({ term }));
    const teach = button("Learn…", () => showTeaching(review, this.#groups, host.glossaryAdvice), { id: "teach" });
    const help = button("Keys", () => showKeys(review.isEdit), { id: "help" });
    const actions = [help, review.isEdit && [this.#undo, teach, host.finish]];
    this.#toolbar = new Toolbar(review.run.command, names, (changes) => this.#setFilter(changes), actions);
    fill(root, this.#overview.element, this.#toolbar.element, this.#list.element, this.#news);
    this.#listen();
    this.#setFilter(filter);
  }

  /** Stops it from listening to the page. */
  close() {
    this.#ending.abort();
  }

  /** After a change to the decisions. @param {string} [news] */
  redraw(news = "") {
    this.#drawSummary();
    this.#list.update();
    this.#news.textContent = this.#review.isStored ? news : NOT_STORED;
    clearTimeout(this.#newsTimer);
    if (this.#review.isStored) this.#newsTimer = setTimeout(() => this.#news.replaceChildren(), NEWS_MILLISECONDS);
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

  #listen() {
    const options = { signal: this.#ending.signal };
    const refresh = () => this.#review.refresh() && this.redraw();
    // A page that comes back from the browser's cache has missed what the other tabs did.
    for (const type of ["storage", "pageshow", "focus"]) addEventListener(type, refresh, options);
    const beforePrint = () => {
      this.#overview.drawChart(Number.POSITIVE_INFINITY);
      this.#list.drawAll(this.#rows({ whole: true }));
    };
    const afterPrint = () => {
      this.#overview.drawChart();
      this.#list.draw();
    };
    addEventListener("beforeprint", beforePrint, options);
    addEventListener("afterprint", afterPrint, options);
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const action = actionOf(event);
      if (!action) return;
      event.preventDefault();
      this.#act(action);
    };
    addEventListener("keydown", onKey, options);
    // The toolbar stays at the top, where it must not cover the row that has the focus.
    const bar = this.#toolbar.element;
    new ResizeObserver(() => document.documentElement.style.setProperty("--toolbar", `${bar.offsetHeight}px`)).observe(
      bar,
    );
  }

  /** @param {Action} action */
  #act(action) {
    const [list, row] = [this.#list, this.#list.current];
    /** @type {Partial<Record<Action, () => void>>} */
    const anywhere = {
      search: () => this.#toolbar.search.focus(),
      help: () => showKeys(this.#review.isEdit),
      undo: () => this.#deciding.undo(),
      nextPage: () => list.turnPage(1),
      previousPage: () => list.turnPage(-1),
    };
    /** @type {Partial<Record<Action, () => void>>} */
    const atCursor = {
      next: () => list.moveTo(list.cursor + 1),
      previous: () => list.moveTo(list.cursor - 1),
      nextGroup: () => list.moveByGroup(1),
      previousGroup: () => list.moveByGroup(-1),
      accept: () => this.#deciding.ruleCurrent("accept"),
      reject: () => this.#deciding.ruleCurrent("reject"),
      edit: () =>
        row?.kind === "more" ? this.#expand(row.section) : row?.kind === "segment" && this.#deciding.edit(row.segment),
      copy: () => row?.kind === "segment" && this.#deciding.copy(row.segment),
    };
    // The first key only shows the cursor, so that nothing is decided unseen.
    (anywhere[action] ?? (list.hasFocus ? atCursor[action] : () => list.focus()))?.();
  }
}
