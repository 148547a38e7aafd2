// Sending jobs, with a bar that shows how far each is.

import { byId } from "../../report/view/dom.js";
import { number } from "../../report/view/numbers.js";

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

  /** @param {Job} job @param {string} label */
  async edit(job, label) {
    const [panel, text] = [byId("progress", HTMLElement), byId("progress-text", HTMLElement)];
    const bar = byId("progress-bar", HTMLProgressElement);
    this.#stopping = new AbortController();
    text.textContent = `${label}: reading`;
    bar.removeAttribute("value");
    panel.hidden = false;
    try {
      return await this.#server.edit(job, this.#stopping.signal, (done, total) => {
        text.textContent = `${label}: ${number(done)} of ${number(total)} segments`;
        if (done) Object.assign(bar, { max: total, value: done });
      });
    } finally {
      panel.hidden = true;
    }
  }
}
