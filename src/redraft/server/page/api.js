// Talking to the server.

const MEGABYTE = 2 ** 20;

/** A failure with a message for the user. */
export class Problem extends Error {
  /** Whether choosing a table's columns may help. */
  asksForColumns = false;
}

/** The server wants a key, or another one. */
export class KeyProblem extends Problem {}

export class Server {
  #key;
  /** @type {Setup | undefined} */
  #setup;

  /** @param {() => string} key */
  constructor(key) {
    this.#key = key;
  }

  /** @returns {Promise<Setup>} */
  async setup() {
    const setup = await (await this.#call("v1/setup")).json();
    this.#setup = setup;
    return setup;
  }

  /** @param {FormData} form @returns {Promise<Preview[]>} */
  async previews(form) {
    return (await this.#call("page/table", form)).json();
  }

  /** For each `name`, the number of its source file among them. @param {FormData} form @returns {Promise<(number | null)[]>} */
  async sources(form) {
    return (await this.#call("page/sources", form)).json();
  }

  /**
   * @template {keyof Results} Command
   * @param {Command} command @param {FormData} form @param {AbortSignal} signal @param {(news: News) => void} onProgress
   * @returns {Promise<Results[Command]>}
   */
  async run(command, form, signal, onProgress) {
    for await (const line of linesOf(await this.#call(`page/${command}`, form, signal), signal)) {
      const news = JSON.parse(line);
      if (news.error) throw Object.assign(new Problem(news.error), { asksForColumns: Boolean(news.asksForColumns) });
      if (news.result) return news.result;
      onProgress(news);
    }
    throw new Problem("The connection to the server was lost. Try again.");
  }

  /** @param {string} path @param {FormData} [body] @param {AbortSignal} [signal] */
  async #call(path, body, signal) {
    const key = this.#key().trim();
    if (!/^[!-~]*$/.test(key))
      throw new KeyProblem("This is not the key: a key has only ASCII characters, and no spaces.");
    if (body) this.#requireRoom(body);
    const headers = new Headers(key ? { Authorization: `Bearer ${key}` } : {});
    const response = await fetch(path, { method: body ? "POST" : "GET", body, headers, signal }).catch(() => {
      signal?.throwIfAborted();
      throw new Problem("The server cannot be reached. Check that it is running, and try again.");
    });
    if (response.ok) return response;
    if (response.status === 401) throw new KeyProblem(key ? "This key is wrong." : "Enter the server's API key.");
    if (response.status === 429) throw new Problem("The server is busy. Try again in a moment.");
    const { detail } = await response.json().catch(() => ({ detail: `The server answered with ${response.status}.` }));
    throw new Problem(detail);
  }

  /** A server that refuses a body may hang up before the browser has read why. @param {FormData} body */
  #requireRoom(body) {
    const files = [...body.values()].filter((value) => value instanceof File).filter(({ size }) => size);
    const [size, most] = [files.reduce((sum, file) => sum + file.size, 0) / MEGABYTE, this.#setup?.max_body];
    if (most && size > most) {
      const cause = `${size.toFixed(1)} MB is more than the ${most} MB that this server takes at once`;
      throw new Problem(`${files.map(({ name }) => name).join(", ")}: ${cause}; split the largest file`);
    }
  }
}

/** @param {Response} response @param {AbortSignal} signal */
async function* linesOf(response, signal) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const chunk = await reader?.read().catch(() => signal.throwIfAborted());
    if (!chunk || chunk.done) return;
    const [first, ...others] = chunk.value.split("\n");
    const lines = [unfinished + first, ...others];
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
}

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}
