// The report's page: the view, on the run that the file holds.

import { about, filesOf, messages } from "./about.js";
import { button, byId, element, fill } from "./dom.js";
import { download } from "./exporting.js";
import { counted } from "./numbers.js";
import { Review } from "./review.js";
import { decisionsFile } from "./saving.js";
import { View } from "./view.js";

/** @type {RunData} */
const run = JSON.parse(byId("data", HTMLScriptElement).text);
const review = new Review(run);
const root = byId("review", HTMLElement);
const pending = element("p", { id: "pending" });

document.title = `redraft: ${filesOf(run)}`;
byId("purpose", HTMLElement).textContent = review.isEdit ? "Review of terminology edits" : "Terminology check";
const failures = run.errors.map((error) => `Failed: ${error}`);
root.before(about(run), messages("errors", failures), messages("warnings", run.warnings));

const finish = button("Save decisions", () => download("decisions.json", decisionsFile(review)), {
  id: "save",
  className: "primary",
});
const glossaryAdvice = ["Give it with ", element("code", {}, "-g"), " before your other glossaries."];
// A reload may bring the report of another run.
const subject = JSON.stringify([run.command, run.files]);

new View(
  root,
  review,
  {
    finish,
    glossaryAdvice,
    onDraw({ decisions }) {
      const advice = [
        `The edited files lack your decisions on ${counted(decisions.pending, "segment")}. `,
        "Save them, and run the same command on the original files with ",
        element("code", {}, "--review decisions.json"),
      ];
      fill(pending, decisions.pending > 0 && advice);
    },
    // So that it survives a reload, and the way back from another page.
    onFilter: (filter) => history.replaceState({ subject, filter }, ""),
  },
  history.state?.subject === subject ? history.state.filter : {},
);
root.after(pending);
