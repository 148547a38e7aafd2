// Working by keyboard.

import { button, element, showDialog } from "./dom.js";

/** Each action, its keys, what it does, and whether it changes a decision. */
const KEYS = /** @type {const} */ ([
  ["next", ["j", "ArrowDown"], "Next row", false],
  ["previous", ["k", "ArrowUp"], "Previous row", false],
  ["nextGroup", ["J"], "Next group", false],
  ["previousGroup", ["K"], "Previous group", false],
  ["nextPage", ["n"], "Next page", false],
  ["previousPage", ["p"], "Previous page", false],
  ["accept", ["a"], "Accept the row, or the group of a heading", true],
  ["reject", ["r"], "Reject it", true],
  ["edit", ["e", "Enter"], "Correct the text, or show the rest of a group", true],
  ["undo", ["u"], "Undo; also Ctrl+Z", true],
  ["copy", ["c"], "Copy the translation", false],
  ["search", ["/"], "Search", false],
  ["help", ["?"], "These keys", false],
]);

/** @typedef {(typeof KEYS)[number][0]} Action */

/** @param {KeyboardEvent} event @returns {Action | undefined} */
export function actionOf(event) {
  const { key, target } = event;
  if (!(target instanceof Element) || target.closest("input, textarea, select, dialog")) return undefined;
  if (event.ctrlKey || event.metaKey) return key === "z" && !event.shiftKey ? "undo" : undefined;
  // Outside the list the arrows scroll, and on a button Enter presses it.
  const isTheirs = key === "Enter" ? !target.matches("#rows tr") : key.startsWith("Arrow") && !target.closest("#rows");
  if (event.altKey || isTheirs) return undefined;
  // With Cyrillic or Hebrew on the keys, their places count.
  const letter = /^Key(.)$/.exec(event.code)?.[1];
  const typed = letter && /^\P{ASCII}$/u.test(key) ? (event.shiftKey ? letter : letter.toLowerCase()) : key;
  return KEYS.find(([, keys]) => /** @type {readonly string[]} */ (keys).includes(typed))?.[0];
}

/** @param {boolean} canDecide */
export function showKeys(canDecide) {
  const names = /** @type {Record<string, string>} */ ({ ArrowDown: "↓", ArrowUp: "↑", J: "Shift+J", K: "Shift+K" });
  const lines = KEYS.filter(([, , , decides]) => canDecide || !decides).map(([, keys, text]) => [
    element(
      "dt",
      {},
      keys.map((key) => element("kbd", {}, names[key] ?? key)),
    ),
    element("dd", {}, text),
  ]);
  const close = button("Close", () => dialog.close());
  const dialog = showDialog("Keys", element("dl", { id: "keys" }, lines), element("footer", {}, close));
}
