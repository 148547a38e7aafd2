// The result: the review view, and the downloads that have its decisions in them.

import { pairsOf } from "../../report/view/about.js";
import { button, byId, element, fill } from "../../report/view/dom.js";
import { copyText, download } from "../../report/view/exporting.js";
import { Review } from "../../report/view/review.js";
import { decisionsFile } from "../../report/view/saving.js";
import { inLanguage } from "../../report/view/texts.js";
import { View } from "../../report/view/view.js";

/**
 * @typedef {object} Services
 * @property {(job: Job, label: string) => Promise<Edited>} edit
 * @property {(work: () => Promise<void>) => void} attempt
 * @property {(warnings: string[]) => void} warn
 */

const GLOSSARY_ADVICE = "Add it under Glossary, and put it first.";

export class Result {
  #root = byId("result", HTMLElement);
  #done;
  #services;
  #review;
  #view;
  /** For each file, its last download that needed a further run. @type {Map<number, { decisions: string, edited: Edited }>} */
  #reviewed = new Map();

  /** @param {{ job: Job, edited: Edited }[]} done @param {boolean} isSegment @param {Services} services */
  constructor(done, isSegment, services) {
    this.#done = done;
    this.#services = services;
    const runs = done.map(({ edited }) => edited.run);
    const segments = runs.flatMap((run, file) => run.segments.map((segment) => Object.assign(segment, { file })));
    this.#review = new Review({ ...runs[0], files: runs.flatMap((run) => run.files), segments });
    this.#root.className = isSegment ? "single" : "";
    this.#root.hidden = false;
    this.#view = isSegment ? this.#showSegment(segments[0]) : this.#showFiles();
  }

  close() {
    this.#view.close();
  }

  /** @param {Segment} segment */
  #showSegment(segment) {
    const text = element("div", { className: "text", ...inLanguage(this.#review.pair(segment)[1]) });
    const copy = () =>
      this.#view.redraw(copyText(text.textContent) ? "Copied." : "This browser does not allow copying.");
    const copying = button("Copy", copy, { id: "copy", className: "primary" });
    fill(byId("outputs", HTMLElement), element("div", { id: "clean", className: "panel" }, text, copying));
    const onDraw = () => text.replaceChildren(this.#review.state(segment).output);
    const host = { finish: null, glossaryAdvice: GLOSSARY_ADVICE, onDraw };
    return new View(byId("review", HTMLElement), this.#review, host, { layout: "segments" });
  }

  #showFiles() {
    /** @param {number[]} files */
    const saving = (files) => () => this.#services.attempt(() => this.#download(files));
    const lines = this.#done.map(({ job, edited }, file) => {
      const languages = element("small", {}, ` ${pairsOf({ ...this.#review.run, segments: edited.run.segments })}`);
      const name = element("span", {}, element("b", {}, job.name), languages);
      return element("li", {}, name, button("Download", saving([file]), { ariaLabel: `Download ${job.name}` }));
    });
    fill(byId("outputs", HTMLElement), element("ul", { className: "panel" }, lines));
    const label = this.#done.length > 1 ? "Download all" : "Download";
    const finish = button(label, saving([...this.#done.keys()]), { id: "download", className: "primary" });
    return new View(byId("review", HTMLElement), this.#review, { finish, glossaryAdvice: GLOSSARY_ADVICE });
  }

  /** @param {number[]} files */
  async #download(files) {
    const warnings = [];
    for (const file of files) {
      const { job, edited } = this.#done[file];
      const final = this.#differs(file) ? await this.#withDecisions(file) : edited;
      download(job.name, final.content);
      warnings.push(...final.run.warnings.filter((warning) => !edited.run.warnings.includes(warning)));
    }
    this.#view.redraw(files.length > 1 ? "The files have your decisions." : "The file has your decisions.");
    if (warnings.length) this.#services.warn(warnings);
  }

  /** Accepting an edit that is made anyway changes nothing in the file. @param {number} file */
  #differs(file) {
    return this.#done[file].edited.run.segments.some((segment) => {
      const { correction, terms } = this.#review.state(segment);
      return (
        correction !== undefined || terms.some(({ term, ruling }) => ruling === "reject" || (ruling && !term.made))
      );
    });
  }

  /** The server keeps nothing, so it edits the file again. @param {number} file */
  async #withDecisions(file) {
    const [{ job }, decisions, last] = [this.#done[file], decisionsFile(this.#review, file), this.#reviewed.get(file)];
    if (last?.decisions === decisions) return last.edited;
    job.form.set("review", new File([decisions], "Your decisions"));
    const edited = await this.#services.edit(job, `Applying your decisions to ${job.name}`);
    this.#reviewed.set(file, { decisions, edited });
    this.#review.takeChecks(file, edited.run.segments);
    return edited;
  }
}
