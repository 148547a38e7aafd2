// What the buttons and the keys do to the decisions.

import { showEditor } from "./editor.js";
import { copyText } from "./exporting.js";
import { itemsOf } from "./groups.js";
import { counted } from "./numbers.js";
import { itemsIn } from "./rows.js";
import { withTags } from "./texts.js";

/** @import { List } from "./list.js" */
/** @import { Review } from "./review.js" */

export class Deciding {
  #review;
  #list;
  #onChange;
  /** For each step that can be undone, the row at which it was taken. @type {(Row | undefined)[]} */
  #places = [];

  /** @param {Review} review @param {List<Row>} list @param {(news: string) => void} onChange */
  constructor(review, list, onChange) {
    this.#review = review;
    this.#list = list;
    this.#onChange = onChange;
  }

  /** @param {Item[]} items @param {Ruling | undefined} ruling */
  rule(items, ruling) {
    const isDone = this.#review.rule(items, ruling) > 0;
    this.#done(isDone ? "" : `There is nothing to ${ruling} here.`);
    return isDone;
  }

  /** @param {Section} section @param {Ruling} ruling */
  ruleGroup(section, ruling) {
    const items = itemsIn(section);
    const count = this.#review.ruleGroup(items, ruling);
    const kept = items.filter((item) => this.#review.stateOfItem(item).ruling !== ruling).length;
    const exceptions = kept ? ` ${counted(kept, "other")} stayed as before.` : "";
    this.#done(`${counted(count, "segment")} ${ruling}ed.${exceptions}`);
    return count > 0;
  }

  /** Decides on the cursor's row, and moves on. @param {Ruling} ruling */
  ruleCurrent(ruling) {
    const row = this.#list.current;
    if (row?.kind === "heading" && this.ruleGroup(row.section, ruling)) this.#list.moveByGroup(1);
    if (row?.kind === "segment" && this.rule(row.item ? [row.item] : itemsOf(row.segment), ruling)) {
      this.#list.moveTo(this.#list.cursor + 1);
    }
  }

  /** @param {Segment} segment */
  edit(segment, text = this.#review.state(segment).text) {
    if (!segment.key) {
      this.#onChange("This segment cannot be changed.");
      return;
    }
    this.#list.focus();
    showEditor(segment, this.#review.pair(segment), text, (correction) => {
      if (correction !== this.#review.state(segment).text) this.#review.correct(segment, correction);
      this.#done("");
    });
  }

  /** @param {Segment} segment */
  discard(segment) {
    this.#review.correct(segment, undefined);
    this.#done("The correction is discarded.");
  }

  /** @param {Segment} segment */
  copy(segment) {
    const isCopied = copyText(withTags(this.#review.state(segment).output, segment.draftTags));
    this.#onChange(isCopied ? "Copied." : "This browser does not allow copying.");
  }

  undo() {
    const hasSteps = this.#review.steps > 0;
    this.#review.undo();
    const place = this.#places.pop();
    this.#onChange(hasSteps ? "Undone." : "There is nothing to undo.");
    const index = place ? this.#list.rows.findIndex((row) => isSameRow(row, place)) : -1;
    if (index >= 0) this.#list.moveTo(index);
    else if (hasSteps) this.#list.focus();
  }

  /** @param {string} news */
  #done(news) {
    if (this.#review.steps > this.#places.length) this.#places.push(this.#list.current);
    this.#onChange(news);
  }
}

/** The rows are made anew for each filter. @param {Row} one @param {Row} other */
function isSameRow(one, other) {
  if (one.kind === "segment" && other.kind === "segment")
    return one.segment === other.segment && one.item === other.item;
  return one.kind === other.kind && one.section?.group === other.section?.group;
}
