// The page of a report on consistency: the view for picking, on the findings that the file holds.

import { aboutReading, messages, namedFiles } from "./about.js";
import { byId, element, fill } from "./dom.js";
import { GLOSSARY_NAME, PickView } from "./pick_view.js";
import { Picks } from "./picks.js";

/** @type {ConsistencyData} */
const data = JSON.parse(byId("data", HTMLScriptElement).text);
const picks = new Picks(data);
const root = byId("review", HTMLElement);
const pending = element("p", { id: "pending" });

document.title = `redraft: ${namedFiles(data.files)}`;
byId("purpose", HTMLElement).textContent = "Consistency of terms";
const failures = data.errors.map((error) => `Failed: ${error}`);
root.before(aboutReading(data), messages("errors", failures), messages("warnings", data.warnings));

function drawAdvice() {
  const { terms, lacking } = picks.totals();
  const left = lacking.map(([, target]) => target).join(", ");
  const advice = [
    "To unify the files, save the glossary and run ",
    element("code", {}, `redraft edit FILES -g ${GLOSSARY_NAME} --in-place`),
    left && ` without the files in ${left}, for which it has no term`,
  ];
  fill(pending, terms > 0 && advice);
}

// A reload may bring the report of another run.
const subject = JSON.stringify(["consistency", data.files, data.pairs]);

new PickView(
  root,
  picks,
  {
    onDraw: drawAdvice,
    onFilter: (filter) => history.replaceState({ subject, filter }, ""),
  },
  history.state?.subject === subject ? history.state.filter : {},
);
root.after(pending);
