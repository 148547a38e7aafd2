// The dialog that offers glossary entries and training data from the decisions.

import { button, element, showDialog } from "./dom.js";
import { download } from "./exporting.js";
import { glossaryFile, lessonsOf } from "./lessons.js";
import { counted } from "./numbers.js";
import { trainingExamples } from "./saving.js";
import { inLanguage } from "./texts.js";

/** @import { Review } from "./review.js" */

/** @param {Review} review @param {Group[]} groups @param {Child} howToUse what to do with the glossary */
export function showTeaching(review, groups, howToUse) {
  const [offers, examples] = [lessonsOf(review, groups).map(offer), trainingExamples(review)];

  function saveGlossaries() {
    const lessons = offers.flatMap(({ taken }) => taken());
    for (const [pair, its] of Map.groupBy(lessons, ({ group }) => group.pair.join("-"))) {
      download(`learned.${pair}.csv`, glossaryFile(its));
    }
  }

  const saveExamples = () => download("reviewed.jsonl", `${examples.join("\n")}\n`);
  const dialog = showDialog(
    "Learn from the decisions",
    element("h3", {}, "Glossary entries"),
    offers.length
      ? [
          element("p", {}, "These would prevent the edits that you never kept. Put each word in its dictionary form."),
          element(
            "ul",
            { id: "lessons" },
            offers.map(({ line }) => line),
          ),
          element("p", {}, button("Save glossary", saveGlossaries, { id: "save-glossary" }), " ", howToUse),
        ]
      : element("p", {}, "There are none yet. They come from groups that you reject or correct throughout."),
    element("h3", {}, "Training data"),
    element(
      "p",
      {},
      button("Save training data", saveExamples, { id: "save-examples", disabled: !examples.length }),
      ` ${counted(examples.length, "fully reviewed segment")}, for `,
      element("code", {}, "redraft train --data reviewed.jsonl"),
    ),
    element(
      "footer",
      {},
      button("Close", () => dialog.close()),
    ),
  );
}

/** @param {Lesson} lesson */
function offer(lesson) {
  const { group, kind, target } = lesson;
  const isTaken = element("input", { type: "checkbox", checked: true });
  const word = element("input", {
    value: target,
    ariaLabel: `Word for ${group.term.source}`,
    ...inLanguage(group.pair[1]),
  });
  const effect = kind === "admitted" ? "is admitted beside " : "is put in, and no longer ";
  const line = element(
    "li",
    {},
    element("label", {}, isTaken, " ", element("bdi", {}, group.term.source), " → "),
    word,
    element("small", {}, effect, element("bdi", {}, group.term.target)),
  );
  return {
    line,
    taken: () => (isTaken.checked && word.value.trim() ? [{ ...lesson, target: word.value.trim() }] : []),
  };
}
