// The controls that filter the list.

import { button, element } from "./dom.js";
import { KINDS } from "./filters.js";
import { number } from "./numbers.js";

export class Toolbar {
  search = element("input", { id: "search", type: "search", placeholder: "Search", autocomplete: "off" });
  #files = element("select", { id: "file-filter", ariaLabel: "File", autocomplete: "off" });
  #layouts;
  #chips;
  #term;

  /**
   * @param {RunData["command"]} command @param {string[]} fileNames
   * @param {(changes: Partial<Filter>) => void} onChange @param {Child[]} actions
   */
  constructor(command, fileNames, onChange, actions) {
    this.#layouts = /** @type {const} */ (["terms", "segments"]).map((layout) =>
      button(layout === "terms" ? "By term" : "By segment", () => onChange({ layout }), { value: layout }),
    );
    this.#chips = Object.entries(KINDS).flatMap(([status, { [command]: name }]) =>
      name
        ? button([name, element("small", {})], () => onChange({ status }), { className: "chip", value: status })
        : [],
    );
    const showAllTerms = () => {
      onChange({ term: null });
      this.#chips[0].focus();
    };
    this.#term = button("", showAllTerms, { id: "term-filter", className: "chip", title: "Show all terms again" });
    this.#files.append(new Option("All files", ""), ...fileNames.map((name, index) => new Option(name, String(index))));
    this.#files.hidden = fileNames.length < 2;
    this.#files.onchange = () => onChange({ file: this.#files.value ? Number(this.#files.value) : null });
    this.search.ariaLabel = "Search the texts, terms, reasons and ids";
    this.search.oninput = () => onChange({ search: this.search.value });
    this.element = element(
      "div",
      { className: "toolbar" },
      element(
        "div",
        {},
        element("span", { id: "layouts", role: "group", ariaLabel: "Order" }, this.#layouts),
        this.#files,
        this.search,
        element("span", { className: "actions" }, actions),
      ),
      element("div", { id: "statuses", role: "group", ariaLabel: "Show segments" }, this.#chips, this.#term),
    );
  }

  /** @param {Filter} filter @param {Record<string, number>} counts */
  draw(filter, counts) {
    for (const choice of this.#layouts) choice.ariaPressed = String(choice.value === filter.layout);
    for (const chip of this.#chips) {
      const isChosen = chip.value === filter.status;
      chip.children[0].textContent = number(counts[chip.value]);
      chip.ariaPressed = String(isChosen);
      chip.hidden = !(counts[chip.value] || isChosen || chip.value === "all");
    }
    Object.assign(this.#term, { hidden: filter.term === null, textContent: `${filter.term} ×` });
    this.#files.value = String(filter.file ?? "");
    if (this.search.value !== filter.search) this.search.value = filter.search;
  }
}
