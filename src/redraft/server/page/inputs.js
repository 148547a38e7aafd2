// The form: what to edit, with which terms, and how.

import { byId, element, fill } from "../../report/view/dom.js";
import { number } from "../../report/view/numbers.js";
import { Problem } from "./api.js";
import { acceptDrops, ChosenFiles, isResource } from "./chosen_files.js";
import { typedTerms, withTypedLines } from "./typed_terms.js";

/** @import { Server } from "./api.js" */

/** @typedef {[name: string, value: string | File]} Field */

const SUPPORT = { repairs: "With repairs", locating: "Locating only", checking: "Checking only" };

/** @param {string} id */
const field = (id) => byId(id, HTMLTextAreaElement);

/**
 * A browser refuses to read a file that has been saved again since it was chosen.
 * @param {File} file
 */
async function snapshot(file) {
  const content = await file.arrayBuffer().catch(() => {
    throw new Problem(`${file.name}: has changed since you chose it, or cannot be read; choose it again`);
  });
  return new File([content], file.name);
}

/** @param {Chosen} chosen @returns {Promise<Field[]>} */
async function fieldsOf({ file, columns, sheet, source }) {
  return [
    ["file", await snapshot(file)],
    ["source_file", source ? await snapshot(source) : new File([], "none")],
    ["columns", columns],
    ["sheet", sheet],
  ];
}

export class Inputs {
  form = byId("job", HTMLFormElement);
  isSegment = false;
  #named = byId("named", HTMLElement);

  /** @param {(form: () => Promise<FormData>) => Promise<Preview[] | undefined>} previewsOf */
  constructor(previewsOf) {
    /** @param {File} file */
    const preview = (file) => previewsOf(async () => this.#withOptions([["file", await snapshot(file)]]));
    this.files = new ChosenFiles(
      byId("file", HTMLInputElement),
      byId("file-list", HTMLElement),
      "Translation",
      preview,
    );
    this.files.takesSources = true;
    this.glossaries = new ChosenFiles(
      byId("glossary", HTMLInputElement),
      byId("glossary-list", HTMLElement),
      "Target",
      preview,
    );
    byId("mode-files", HTMLElement).onclick = () => this.#setMode(false);
    byId("mode-segment", HTMLElement).onclick = () => this.#setMode(true);
    const glossaryPanel = byId("glossary-panel", HTMLElement);
    /** @param {File[]} files */
    const takeFiles = (files) => {
      this.#setMode(false);
      this.files.add(files);
    };
    acceptDrops((target) =>
      glossaryPanel.contains(target)
        ? [glossaryPanel, (files) => this.glossaries.add(files)]
        : [byId("files-area", HTMLElement), takeFiles],
    );
  }

  /** @param {Setup} setup */
  offer({ languages, glossaries, source_lang, target_lang }) {
    for (const [id, usual] of Object.entries({ "source-lang": source_lang, "target-lang": target_lang })) {
      const select = byId(id, HTMLSelectElement);
      const groups = Object.entries(SUPPORT).flatMap(([support, label]) => {
        const options = languages
          .filter((one) => one.support === support)
          .map(({ code, name }) => new Option(name, code));
        return options.length ? element("optgroup", { label }, options) : [];
      });
      const name = languages.find(({ code }) => code === usual)?.name ?? usual;
      fill(select, new Option(`the file's, or ${name}`, ""), groups);
    }
    const boxes = Object.entries(glossaries).map(([value, size]) => {
      const box = element("input", { type: "checkbox", name: "glossaries", value, checked: true });
      const note = `on the server${size ? `, ${number(size)} ${size === 1 ? "entry" : "entries"}` : ""}`;
      return element("label", {}, box, ` ${value} `, element("small", {}, note));
    });
    fill(this.#named, boxes);
  }

  /** One for each file. A segment goes as a file too, so that it gets the same glossaries and options. @param {Server} server */
  async jobs(server) {
    const files = this.isSegment
      ? [{ file: this.#segment(), columns: "", sheet: "" }]
      : await this.#translations(server);
    if (!files.length) throw new Problem("Drop or choose a file under Translation, or switch to One segment.");
    const glossaries = await this.#glossaryFields();
    /** @type {Job[]} */
    const jobs = [];
    for (const chosen of files) {
      jobs.push({ name: chosen.file.name, form: this.#withOptions([...(await fieldsOf(chosen)), ...glossaries]) });
    }
    return jobs;
  }

  /** All files in one form, since terms are found across them. @param {boolean} withGlossaries */
  async together(withGlossaries) {
    if (!this.files.all.length) throw new Problem("Drop or choose translated files under Translation.");
    const fields = (await Promise.all(this.files.all.map(fieldsOf))).flat();
    return this.#withOptions(withGlossaries ? [...fields, ...(await this.#glossaryFields())] : fields);
  }

  /** @param {string} message of the server's */
  explained(message) {
    return withTypedLines(message, field("terms").value);
  }

  /** Of `de.json` and `en.json`, the second is the source file of the first. @param {Server} server */
  async #translations(server) {
    const files = this.files.all;
    if (files.filter(isResource).length < 2) return files;
    const numbers = await server.sources(this.#withOptions(files.map(({ file }) => ["name", file.name])));
    return files
      .map((chosen, index) => ({ ...chosen, source: chosen.source ?? files[numbers[index] ?? -1]?.file }))
      .filter((_, index) => !numbers.includes(index));
  }

  async #glossaryFields() {
    const typed = typedTerms(field("terms").value);
    const all = [...(typed ? [{ file: typed, columns: "", sheet: "" }] : []), ...this.glossaries.all];
    /** @type {Field[]} */
    const fields = [["glossaries", ""]];
    for (const { file, columns, sheet } of all) {
      fields.push(["glossary", await snapshot(file)], ["glossary_columns", columns], ["glossary_sheet", sheet]);
    }
    return fields;
  }

  #segment() {
    const [source, draft] = [field("source").value, field("draft").value];
    if (!source.trim() || !draft.trim()) throw new Problem("Enter a source and its machine translation.");
    return new File([JSON.stringify({ source, draft })], "Your segment");
  }

  /** The controls that have a name are the options. @param {Field[]} fields */
  #withOptions(fields) {
    const form = new FormData();
    for (const [name, value] of [...fields, ...[...new FormData(this.form)].filter(([, value]) => value !== "")]) {
      form.append(name, value);
    }
    return form;
  }

  /** @param {boolean} isSegment */
  #setMode(isSegment) {
    this.isSegment = isSegment;
    byId("discovery", HTMLElement).hidden = isSegment;
    for (const mode of ["files", "segment"]) {
      const isChosen = isSegment === (mode === "segment");
      byId(`mode-${mode}`, HTMLElement).ariaPressed = String(isChosen);
      byId(`${mode}-area`, HTMLElement).hidden = !isChosen;
    }
  }
}
