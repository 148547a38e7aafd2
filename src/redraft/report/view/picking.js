// What the buttons and the keys do to the decisions on inconsistent terms.

import { undoing } from "./keys.js";
import { showPlaces, showTyping } from "./pick_dialogs.js";

/** @import { Binding } from "./keys.js" */
/** @import { List } from "./list.js" */
/** @import { Picks } from "./picks.js" */

/** @implements {PickCommands} */
export class Picking {
  #picks;
  #list;
  #fileNames;
  #onChange;

  /**
   * @param {Picks} picks @param {List<PickRow>} list @param {string[]} fileNames
   * @param {(news: string) => void} onChange
   */
  constructor(picks, list, fileNames, onChange) {
    this.#picks = picks;
    this.#list = list;
    this.#fileNames = fileNames;
    this.#onChange = onChange;
  }

  /** @param {Finding} finding @param {Rendering} rendering */
  prefer(finding, rendering) {
    this.#picks.prefer(finding, rendering, rendering);
    this.#onChange("");
  }

  /** @param {Finding} finding @param {Rendering} rendering */
  allow(finding, rendering) {
    const verdict = this.#picks.verdict(finding.pair, rendering);
    const isOther = verdict === "admitted" || verdict === "forbidden";
    if (isOther) this.#picks.toggleAllowed(finding, rendering);
    this.#onChange(isOther ? "" : "Prefer another word first.");
  }

  /** @param {Finding} finding @param {Rendering} rendering */
  discard(finding, rendering) {
    this.#picks.prefer(finding, rendering);
    this.#onChange("");
  }

  /** @param {Finding} finding @param {Rendering} rendering */
  type(finding, rendering) {
    this.#list.focus({ scroll: false });
    showTyping(finding.pair, rendering, this.#picks.choice(finding.pair, rendering), (word) => {
      this.#picks.prefer(finding, rendering, word);
      this.#onChange("");
    });
  }

  /** @param {Finding} finding */
  toggleFine(finding) {
    this.#picks.toggleFine(finding);
    this.#onChange("");
  }

  /** @param {Finding} finding @param {Rendering} rendering */
  showPlaces(finding, rendering) {
    showPlaces(finding.pair, rendering, this.#fileNames);
  }

  undo() {
    const finding = this.#picks.undo();
    this.#onChange(finding ? "Undone." : "There is nothing to undo.");
    const index = this.#list.rows.findIndex(({ section }) => section === finding);
    if (index >= 0) this.#list.moveTo(index);
  }

  /** On a heading they are about its first rendering. @returns {Binding[]} */
  get bindings() {
    /** @param {(finding: Finding, rendering: Rendering, key: string) => void} act */
    const atCursor = (act) => (/** @type {string} */ key) => {
      const row = this.#list.current;
      if (row) act(row.section, row.kind === "rendering" ? row.rendering : row.section.renderings[0], key);
    };
    return [
      {
        keys: [..."123456789"],
        text: "Prefer the rendering with this number, and go to the next term",
        act: atCursor((finding, _, key) => this.#preferAndMove(finding, finding.renderings[Number(key) - 1])),
      },
      {
        keys: ["a"],
        text: "Prefer this rendering, or on a heading the commonest, and go to the next term",
        act: atCursor((finding, rendering) => this.#preferAndMove(finding, rendering)),
      },
      { keys: ["o"], text: "Allow this rendering too, or no longer", act: atCursor(this.allow.bind(this)) },
      { keys: ["e", "Enter"], text: "Type another word", act: atCursor(this.type.bind(this)) },
      { keys: ["f"], text: "Fine as it is, and go to the next term", act: atCursor(this.#leaveAndMove.bind(this)) },
      { keys: ["l"], text: "List the places", act: atCursor(this.showPlaces.bind(this)) },
      undoing(() => this.undo()),
    ];
  }

  /** @param {Finding} finding @param {Rendering | undefined} rendering */
  #preferAndMove(finding, rendering) {
    if (this.#picks.isShared(finding)) this.#onChange("Type another word for a term, or leave it as fine.");
    else if (!rendering) this.#onChange("No rendering has this number.");
    else {
      this.prefer(finding, rendering);
      this.#moveOn();
    }
  }

  /** @param {Finding} finding */
  #leaveAndMove(finding) {
    if (this.#picks.standing(finding) !== "fine") this.toggleFine(finding);
    this.#moveOn();
  }

  #moveOn() {
    this.#list.moveByGroup(1);
    this.#list.revealGroup();
  }
}
