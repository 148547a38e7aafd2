// The controls that filter the list.

import { button, element } from "./dom.js";
import { number } from "./numbers.js";

/**
 * What a view offers. Each record has the label for each value.
 * @template {string} Layout
 * @typedef {object} Offers
 * @property {Partial<Record<Layout, string>>} layouts
 * @property {Record<string, string | undefined>} statuses
 * @property {{ label: string, all: string, names: string[] }} parts The files or languages to choose from.
 * @property {string} searched
 */

/** @template {string} Layout */
export class Toolbar {
  search = element("input", { id: "search", type: "search", placeholder: "Search", autocomplete: "off" });
  #parts;
  #layouts;
  #chips;
  #term;

  /** @param {Offers<Layout>} offers @param {(changes: Partial<Filter<Layout>>) => void} onChange @param {Child[]} actions */
  constructor({ layouts, statuses, parts, searched }, onChange, actions) {
    this.#layouts = /** @type {Layout[]} */ (Object.keys(layouts)).map((layout) =>
      button(layouts[layout], () => onChange({ layout }), { value: layout }),
    );
    this.#chips = Object.entries(statuses).flatMap(([status, name]) =>
      name
        ? button([name, element("small", {})], () => onChange({ status }), { className: "chip", value: status })
        : [],
    );
    const showAllTerms = () => {
      onChange({ term: null });
      this.#chips[0].focus();
    };
    this.#term = button("", showAllTerms, { id: "term-filter", className: "chip", title: "Show all terms again" });
    this.#parts = element("select", { id: "file-filter", ariaLabel: parts.label, autocomplete: "off" });
    this.#parts.append(new Option(parts.all, ""), ...parts.names.map((name, index) => new Option(name, String(index))));
    this.#parts.hidden = parts.names.length < 2;
    this.#parts.onchange = () => onChange({ part: this.#parts.value ? Number(this.#parts.value) : null });
    this.search.ariaLabel = `Search ${searched}`;
    this.search.oninput = () => onChange({ search: this.search.value });
    this.element = element(
      "div",
      { className: "toolbar" },
      element(
        "div",
        {},
        this.#layouts.length > 1 &&
          element("span", { id: "layouts", role: "group", ariaLabel: "Order" }, this.#layouts),
        this.#parts,
        this.search,
        element("span", { className: "actions" }, actions),
      ),
      element("div", { id: "statuses", role: "group", ariaLabel: "Show" }, this.#chips, this.#term),
    );
  }

  /** @param {Filter<Layout>} filter @param {Record<string, number>} counts */
  draw(filter, counts) {
    for (const choice of this.#layouts) choice.ariaPressed = String(choice.value === filter.layout);
    for (const chip of this.#chips) {
      const isChosen = chip.value === filter.status;
      chip.children[0].textContent = number(counts[chip.value]);
      chip.ariaPressed = String(isChosen);
      chip.hidden = !(counts[chip.value] || isChosen || chip.value === "all");
    }
    Object.assign(this.#term, { hidden: filter.term === null, textContent: `${filter.term} ×` });
    this.#parts.value = String(filter.part ?? "");
    if (this.search.value !== filter.search) this.search.value = filter.search;
  }
}
