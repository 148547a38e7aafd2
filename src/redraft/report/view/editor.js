// The dialog in which a segment is corrected by hand.

import { button, element, onEnter, showDialog } from "./dom.js";
import { sourceText, tagLabel, translationText } from "./marking.js";
import { inLanguage } from "./texts.js";
import { Wording } from "./wording.js";

/** @param {Segment} segment @param {Pair} pair @param {string} text @param {(text: string) => void} onSave */
export function showEditor(segment, [from, to], text, onSave) {
  const wording = new Wording(segment);
  const field = element("textarea", { id: "correction", rows: 4, value: wording.shown(text), ...inLanguage(to) });
  const fault = element("p", { id: "fault", role: "alert" });
  const saving = button("Save", save, { id: "save-correction", className: "primary" });
  const legend = wording.markers.map((marker, index) => `${marker} ${tagLabel(segment.draftTags?.[index] ?? "")}`);
  const dialog = showDialog(
    `Correct ${segment.id}`,
    element("small", {}, "Source"),
    sourceText(segment, from, segment.terms),
    element("small", {}, "Draft"),
    translationText(segment, to, []),
    element("label", {}, element("small", {}, "Your wording. Enter saves it, and Shift+Enter breaks the line."), field),
    legend.length > 0 && element("small", {}, `Keep the tags, in this order: ${legend.join(", ")}`),
    fault,
    element(
      "footer",
      {},
      saving,
      button("Cancel", () => dialog.close()),
    ),
  );

  function check() {
    fault.textContent = wording.fault(field.value) ?? "";
    saving.disabled = Boolean(fault.textContent);
    return !saving.disabled;
  }

  function save() {
    if (!check()) return;
    dialog.close();
    onSave(wording.read(field.value));
  }

  field.oninput = check;
  onEnter(field, save);
  check();
  field.focus();
}
