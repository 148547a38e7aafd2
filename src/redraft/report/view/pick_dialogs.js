// The dialogs of the view for picking: a word of one's own, and a rendering's places.

import { button, element, onEnter, showDialog } from "./dom.js";
import { exampleList, placeName } from "./examples.js";
import { number } from "./numbers.js";
import { inLanguage } from "./texts.js";

const LONGEST_TERM = 200;
const GENDERS = { "": "from the dictionary", m: "masculine", f: "feminine", n: "neuter", c: "common" };
const WITHOUT_GENDER = /^(en|ja|zh)\b/;

/**
 * @param {Pair} pair @param {Rendering} rendering @param {Choice | undefined} choice
 * @param {(word: { target: string, gender: string | null }) => void} onSave
 */
export function showTyping([, to], { source, pos }, choice, onSave) {
  const field = element("input", {
    id: "word",
    value: choice?.target ?? "",
    maxLength: LONGEST_TERM,
    ...inLanguage(to),
  });
  const gender = element("select", { id: "gender" });
  gender.append(...Object.entries(GENDERS).map(([value, name]) => new Option(name, value)));
  gender.value = choice?.gender ?? "";
  const saving = button("Prefer", save, { id: "save-word", className: "primary" });
  const cancel = button("Cancel", () => dialog.close());
  const dialog = showDialog(
    `Another word for “${source}”`,
    element("label", {}, element("small", {}, "In its dictionary form"), field),
    pos === "noun" && !WITHOUT_GENDER.test(to) && element("label", {}, element("small", {}, "Gender"), gender),
    element("footer", {}, saving, cancel),
  );

  function check() {
    saving.disabled = !/[\p{L}\p{N}]/u.test(field.value);
  }

  function save() {
    if (saving.disabled) return;
    dialog.close();
    onSave({ target: field.value.normalize().trim().replace(/\s+/g, " "), gender: gender.value || null });
  }

  // The gender that was filled in is that of the earlier word.
  let isInherited = true;
  gender.onchange = () => {
    isInherited = false;
  };
  field.oninput = () => {
    if (isInherited) gender.value = "";
    check();
  };
  for (const control of [field, gender]) onEnter(control, save);
  check();
  field.select();
}

/** @param {Pair} pair @param {Rendering} rendering @param {string[]} fileNames */
export function showPlaces(pair, { source, target, count, places, examples }, fileNames) {
  const lines = places.map((place) => element("li", {}, placeName(place, fileNames)));
  const close = button("Close", () => dialog.close());
  const dialog = showDialog(
    `${source} → ${target}`,
    exampleList(examples, pair, fileNames),
    element(
      "h3",
      {},
      count > places.length ? `The first ${number(places.length)} of ${number(count)} places` : "Places",
    ),
    element("ul", { id: "places", tabIndex: 0 }, lines),
    element("footer", {}, close),
  );
}
