// The terms that were found in the files: inconsistent ones to pick from, or a new glossary.

import { aboutReading, shortNames } from "../../report/view/about.js";
import { button, byId, element, fill } from "../../report/view/dom.js";
import { exampleList } from "../../report/view/examples.js";
import { download } from "../../report/view/exporting.js";
import { List } from "../../report/view/list.js";
import { counted } from "../../report/view/numbers.js";
import { GLOSSARY_NAME, PickView } from "../../report/view/pick_view.js";
import { Picks } from "../../report/view/picks.js";
import { inLanguage } from "../../report/view/texts.js";
import { bytesOf } from "./api.js";

/** @param {Reading} reading @returns {HTMLElement} the place for the view */
function opened(reading) {
  Object.assign(byId("result", HTMLElement), { className: "", hidden: false });
  fill(byId("outputs", HTMLElement), aboutReading(reading));
  return byId("review", HTMLElement);
}

/** @param {ConsistencyData} data @param {(glossary: File) => void} editWith */
export function showConsistency(data, editWith) {
  const picks = new Picks(data);
  const finish = button("Unify the files", () => editWith(new File([picks.glossary()], GLOSSARY_NAME)), {
    id: "unify",
  });
  return new PickView(opened(data), picks, { finish });
}

/** @param {Extracted} data */
export function showExtraction(data) {
  const names = data.files.length > 1 ? shortNames(data.files) : [];
  /** @type {List<{ kind: string, term: ExtractedTerm }>} */
  const list = new List({
    headings: ["Term", "Source", "Translation"],
    nothing: "No term was found that the glossaries lack.",
    render: ({ term }) => termRow(term, data.pairs.length > 1, names),
  });
  list.element.classList.add("of-terms");
  list.show(data.terms.map((term) => ({ kind: "term", term })));
  const downloads = Object.entries(data.glossaries).map(([suffix, content], index) =>
    button(`Download ${suffix.slice(1).toUpperCase()}`, () => download(`terms${suffix}`, bytesOf(content)), {
      id: `download-${suffix.slice(1)}`,
      className: index ? "" : "primary",
    }),
  );
  const summary = element(
    "span",
    {},
    element(
      "b",
      {},
      `${counted(data.terms.length, "term")} from ${counted(data.segments, "segment")}, the best first.`,
    ),
    " Read them over in a spreadsheet, and then add the file under Glossary.",
  );
  const top = data.terms.length > 0 && element("div", { id: "extracted", className: "panel" }, summary, downloads);
  fill(opened(data), top, list.element);
  return { close() {} };
}

/** @param {ExtractedTerm} term @param {boolean} namesPair @param {string[]} fileNames */
function termRow({ pair, source, target, pos, gender, count, others, forbidden, example }, namesPair, fileNames) {
  const facts = [namesPair && pair.join(" → "), pos, gender, counted(count, "segment")].filter(Boolean);
  /** @param {string} label @param {string[]} words */
  const listed = (label, words) =>
    words.length > 0 && element("div", {}, element("small", {}, `${label}: ${words.join(", ")}`));
  const name = [element("bdi", inLanguage(pair[0]), source), " → ", element("bdi", inLanguage(pair[1]), target)];
  return element(
    "tr",
    { className: "rendering" },
    element(
      "td",
      {},
      element("b", {}, name),
      element("div", {}, element("small", {}, facts.join(", "))),
      listed("Also", others),
      listed("Forbidden", forbidden),
    ),
    element("td", { colSpan: 2 }, exampleList([example], pair, fileNames)),
  );
}
