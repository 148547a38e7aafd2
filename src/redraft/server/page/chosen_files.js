// A list of files that are dropped or chosen.

import { button, element } from "../../report/view/dom.js";
import { chooser } from "./chooser.js";

const TABLE = /\.(csv|tsv|tab|txt|xlsx|xlsm)$/i;
// Those that hold one language only.
const RESOURCE = /\.(jsonc?|arb|xml|strings|stringsdict|properties|res[xw]|ya?ml)$/i;

/** @param {Chosen} chosen */
export const isResource = ({ file }) => RESOURCE.test(file.name);

export class ChosenFiles {
  /** Each with its line in the list. @type {Map<Chosen, HTMLElement>} */
  #lines = new Map();
  #list;
  #targetName;
  #previewsOf;
  onChange = () => {};
  /** Whether a resource file can be given its source file. */
  takesSources = false;

  /**
   * @param {HTMLInputElement} input @param {HTMLElement} list @param {string} targetName
   * @param {(file: File) => Promise<Preview[] | undefined>} previewsOf
   */
  constructor(input, list, targetName, previewsOf) {
    this.#list = list;
    this.#targetName = targetName;
    this.#previewsOf = previewsOf;
    input.onchange = () => {
      this.add([...(input.files ?? [])]);
      // So that the same file can be chosen again.
      input.value = "";
    };
  }

  get all() {
    return [...this.#lines.keys()];
  }

  /** A file takes the place of an earlier one of its name. @param {File[]} files */
  add(files) {
    const names = new Set();
    for (const given of files) {
      let file = given;
      for (let count = 2; names.has(file.name); count++) {
        file = new File([given], given.name.replace(/(\.[^.]*)?$/, ` (${count})$1`));
      }
      names.add(file.name);
      const earlier = this.all.find((one) => one.file.name === file.name);
      if (earlier) earlier.file = file;
      else this.#append({ file, columns: "", sheet: "" });
    }
    this.onChange();
  }

  /** Adds it before the others. @param {File} file */
  addFirst(file) {
    this.add([file]);
    for (const chosen of this.all) if (chosen.file.name === file.name) this.#putFirst(chosen);
  }

  /** Opens the choosers of the tables that a message names. @param {string} message */
  async offerColumns(message) {
    // The server spells a name with plain characters, and shortens it.
    const named = this.all.filter(({ file }) =>
      message.includes(file.name.replace(/[^\p{L}\p{N}. ()-]/gu, "_").slice(-50)),
    );
    await Promise.all(named.map((chosen) => this.#showChooser(chosen)));
  }

  /** @param {Chosen} chosen */
  #append(chosen) {
    const { name } = chosen.file;
    const remove = () => {
      line.remove();
      this.#lines.delete(chosen);
      this.onChange();
    };
    const columns = button("Columns", () => this.#showChooser(chosen), { className: "link columns" });
    const removal = button("Remove", remove, { className: "link remove", ariaLabel: `Remove ${name}` });
    const putFirst = () => {
      this.#putFirst(chosen);
      removal.focus();
    };
    const first = button("Put first", putFirst, { className: "link first" });
    const source = this.takesSources && isResource(chosen) && sourceChooser(chosen, () => this.onChange());
    const controls = [first, TABLE.test(name) && columns, source, removal];
    const line = element("li", {}, element("div", {}, element("bdi", {}, name), controls));
    this.#lines.set(chosen, line);
    this.#list.append(line);
  }

  /** @param {Chosen} chosen */
  #putFirst(chosen) {
    const line = this.#lines.get(chosen);
    if (!line) return;
    this.#lines = new Map([[chosen, line], ...this.#lines]);
    this.#list.prepend(line);
  }

  /** @param {Chosen} chosen */
  async #showChooser(chosen) {
    const [line, previews] = [this.#lines.get(chosen), await this.#previewsOf(chosen.file)];
    if (line && previews && !line.querySelector(".chooser")) line.append(chooser(chosen, previews, this.#targetName));
  }
}

/** @param {Chosen} chosen @param {() => void} onChange */
function sourceChooser(chosen, onChange) {
  const input = element("input", { type: "file", className: "source-file", hidden: true });
  const opening = button("Source file", () => input.click(), {
    className: "link source",
    title: "The same file in the source language",
  });
  input.onchange = () => {
    chosen.source = input.files?.[0] ?? chosen.source;
    if (chosen.source) opening.textContent = `Source file: ${chosen.source.name}`;
    input.value = "";
    onChange();
  };
  return [input, opening];
}

/**
 * A file that misses its zone must not replace the page. Dragged text still goes into the fields.
 * @param {(target: Element) => [zone: Element, take: (files: File[]) => void]} zoneAt
 */
export function acceptDrops(zoneAt) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!(event.dataTransfer?.types.includes("Files") && event.target instanceof Element)) return;
      event.preventDefault();
      const [zone, take] = zoneAt(event.target);
      document.querySelector(".over")?.classList.remove("over");
      zone.classList.toggle("over", type === "dragover");
      if (type === "drop") take([...event.dataTransfer.files]);
    });
  }
}
