// Choosing a table's sheet and columns, beside its first rows.

import { element, fill } from "../../report/view/dom.js";

/** A for 0, and AA for 26. @param {number} index @returns {string} */
const letterOf = (index) =>
  (index < 26 ? "" : letterOf(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

/**
 * It writes the choice into `chosen`. Until then, and with "automatic", the server finds the columns itself.
 * @param {Chosen} chosen @param {Preview[]} previews @param {string} targetName
 */
export function chooser(chosen, previews, targetName) {
  if (!previews.length) return element("p", { className: "chooser" }, "This file has no two columns to choose from.");
  const sheets = element("select", { className: "sheet" }, new Option("automatic", ""));
  sheets.append(...previews.map(({ sheet }) => new Option(sheet, sheet)));
  const [source, target] = ["source", "target"].map((className) => element("select", { className }));
  const hasHeadings = element("input", { type: "checkbox", checked: true });
  const table = element("table", {});
  const shown = () => previews.find(({ sheet }) => sheet === sheets.value) ?? previews[0];

  function offerColumns() {
    for (const select of [source, target]) {
      const options = shown().rows[0].map((text, index) => new Option(`${letterOf(index)}: ${text}`, String(index)));
      select.replaceChildren(new Option("automatic", ""), ...options);
    }
    choose();
  }

  function choose() {
    const { rows, sheet } = shown();
    const columns = [source, target].flatMap(({ value }) => (value ? Number(value) : []));
    const isIncomplete = columns.length === 1 || (columns.length === 2 && columns[0] === columns[1]);
    target.setCustomValidity(isIncomplete ? "Choose two different columns." : "");
    // Only by name does the server know a row of unfamiliar headings for what it is.
    const names = columns.map((column) => rows[0][column]);
    const isByName =
      hasHeadings.checked && names.every((name) => name && rows[0].indexOf(name) === rows[0].lastIndexOf(name));
    chosen.columns = (isByName && !names[0]?.includes(",") ? names : columns.map((column) => column + 1)).join(",");
    chosen.sheet = sheets.value || (columns.length ? sheet : "");
    const cells = [rows[0].map((_, index) => letterOf(index)), ...rows].map((row, line) =>
      row.map((text, index) =>
        element(line ? "td" : "th", { className: columns.includes(index) ? "chosen" : "" }, text),
      ),
    );
    fill(
      table,
      cells.map((row) => element("tr", {}, row)),
    );
  }

  sheets.onchange = offerColumns;
  for (const control of [source, target, hasHeadings]) control.onchange = choose;
  offerColumns();
  return element(
    "div",
    { className: "chooser" },
    previews.length > 1 && element("label", {}, "Sheet ", sheets),
    element("label", {}, "Source ", source),
    element("label", {}, `${targetName} `, target),
    element("label", {}, hasHeadings, " The first row has headings"),
    element("div", { className: "preview" }, table),
  );
}
