// Working by keyboard.

import { button, element, showDialog } from "./dom.js";

/** @import { List } from "./list.js" */

/**
 * `act` gets the key that was pressed. Unless it works `anywhere`, it is about the cursor's row.
 * @typedef {{ keys: string[], text: string, act: (key: string) => void, anywhere?: boolean }} Binding
 */

/** @type {Record<string, string>} */
const NAMES = { ArrowDown: "↓", ArrowUp: "↑", J: "Shift+J", K: "Shift+K" };
const CTRL_Z = "Ctrl+Z";

/** @param {() => void} act @returns {Binding} */
export const undoing = (act) => ({ keys: ["u", CTRL_Z], text: "Undo", act, anywhere: true });

export class Keys {
  #list;
  /** @type {Binding[]} */
  #bindings;

  /** @param {List<any>} list @param {HTMLElement} search @param {Binding[]} own those of this view */
  constructor(list, search, own) {
    this.#list = list;
    this.#bindings = [
      { keys: ["j", "ArrowDown"], text: "Next row", act: () => list.moveTo(list.cursor + 1) },
      { keys: ["k", "ArrowUp"], text: "Previous row", act: () => list.moveTo(list.cursor - 1) },
      { keys: ["J"], text: "Next group", act: () => list.moveByGroup(1) },
      { keys: ["K"], text: "Previous group", act: () => list.moveByGroup(-1) },
      { keys: ["n"], text: "Next page", act: () => list.turnPage(1), anywhere: true },
      { keys: ["p"], text: "Previous page", act: () => list.turnPage(-1), anywhere: true },
      ...own,
      { keys: ["/"], text: "Search", act: () => search.focus(), anywhere: true },
      { keys: ["?"], text: "These keys", act: () => this.show(), anywhere: true },
    ];
  }

  /** @param {KeyboardEvent} event */
  commandFor(event) {
    for (const key of meaningsOf(event)) {
      const binding = this.#bindings.find(({ keys }) => keys.includes(key));
      // The first key only shows the cursor, so that nothing is decided unseen.
      if (binding) return () => (binding.anywhere || this.#list.hasFocus ? binding.act(key) : this.#list.focus());
    }
    return undefined;
  }

  show() {
    const lines = this.#bindings.map(({ keys, text }) => {
      const shown = keys.length > 2 ? [`${keys[0]} to ${keys.at(-1)}`] : keys;
      const names = shown.map((key) => element("kbd", {}, NAMES[key] ?? key));
      return [element("dt", {}, names), element("dd", {}, text)];
    });
    const close = button("Close", () => dialog.close());
    const dialog = showDialog("Keys", element("dl", { id: "keys" }, lines), element("footer", {}, close));
  }
}

/** The keys that a press may stand for, the likeliest first. @param {KeyboardEvent} event */
function meaningsOf(event) {
  const { key, target } = event;
  if (!(target instanceof Element) || target.closest("input, textarea, select, dialog")) return [];
  if (event.ctrlKey || event.metaKey) return key === "z" && !event.shiftKey ? [CTRL_Z] : [];
  // Outside the list the arrows scroll, and on a button Enter presses it.
  const isTheirs = key === "Enter" ? !target.matches("#rows tr") : key.startsWith("Arrow") && !target.closest("#rows");
  if (event.altKey || isTheirs) return [];
  // With Cyrillic or Hebrew on the keys, their places count. So do those of the digits on a French keyboard.
  const letter = /^Key(.)$/.exec(event.code)?.[1];
  if (letter && /^\P{ASCII}$/u.test(key)) return [event.shiftKey ? letter : letter.toLowerCase()];
  return event.code.startsWith("Digit") && !event.shiftKey ? [key, event.code.slice(-1)] : [key];
}
