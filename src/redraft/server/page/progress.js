// Sending jobs, with a bar that shows how far each is.

import { byId } from "../../report/view/dom.js";
import { number } from "../../report/view/numbers.js";
import { bytesOf } from "./api.js";

/** @import { Server } from "./api.js" */

export class Progress {
  #server;
  #stopping = new AbortController();

  /** @param {Server} server */
  constructor(server) {
    this.#server = server;
    byId("stop", HTMLElement).onclick = () => this.stop();
  }

  /** The job under way then fails with an `AbortError`. */
  stop() {
    this.#stopping.abort();
  }

  /** @param {Job} job @param {string} label @returns {Promise<Edited>} */
  async edit(job, label) {
    const { run, file } = await this.run("edit", job.form, label);
    return { run, content: bytesOf(file) };
  }

  /**
   * Without a `label` it names the file that is being read.
   * @template {keyof Results} Command
   * @param {Command} command @param {FormData} form @param {string} [label]
   */
  async run(command, form, label) {
    const [panel, text] = [byId("progress", HTMLElement), byId("progress-text", HTMLElement)];
    const bar = byId("progress-bar", HTMLProgressElement);
    this.#stopping = new AbortController();
    text.textContent = label ? `${label}: reading` : "Reading";
    bar.removeAttribute("value");
    panel.hidden = false;
    try {
      return await this.#server.run(command, form, this.#stopping.signal, ({ done, total, name }) => {
        text.textContent = `${label ?? name}: ${number(done)}${total ? ` of ${number(total)}` : ""} segments`;
        if (done && total) Object.assign(bar, { max: total, value: done });
      });
    } finally {
      panel.hidden = true;
    }
  }
}
