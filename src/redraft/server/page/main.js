// The server's page: from the form to the result, and what to say when that fails.

import { messages } from "../../report/view/about.js";
import { byId, fill } from "../../report/view/dom.js";
import { KeyProblem, Problem, Server } from "./api.js";
import { showConsistency, showExtraction } from "./discovery.js";
import { Inputs } from "./inputs.js";
import { Progress } from "./progress.js";
import { Result } from "./result.js";

const [keyForm, key] = [byId("key-form", HTMLFormElement), byId("key", HTMLInputElement)];
const board = byId("messages", HTMLElement);
const commands = [...byId("commands", HTMLElement).querySelectorAll("button")];
const server = new Server(() => key.value);
const progress = new Progress(server);
const inputs = new Inputs((form) => reporting(async () => server.previews(await form())));
/** @type {{ close(): void } | undefined} */
let result;
let isSetUp = false;
let isBusy = false;

/** @param {string[]} errors @param {string[]} warnings */
function say(errors, warnings) {
  fill(board, messages("errors", [...new Set(errors)]), messages("warnings", [...new Set(warnings)]));
  if (errors.length || warnings.length) board.scrollIntoView({ block: "nearest" });
}

/** @param {unknown} error */
const isStop = (error) => error instanceof DOMException && error.name === "AbortError";

/** @template T @param {() => Promise<T>} work */
async function reporting(work) {
  try {
    return await work();
  } catch (error) {
    if (error instanceof KeyProblem) {
      keyForm.hidden = false;
      byId("key-status", HTMLElement).textContent = error.message;
      key.select();
    } else if (error instanceof Problem) say([error.message], []);
    else if (isStop(error)) say([], ["Stopped."]);
    else throw error;
    return undefined;
  }
}

/** @param {boolean} value */
function setBusy(value) {
  isBusy = value;
  for (const command of commands) command.disabled = value;
}

/** One thing at a time. @param {() => Promise<void>} work */
async function attempt(work) {
  if (isBusy) return;
  setBusy(true);
  try {
    await reporting(work);
  } finally {
    setBusy(false);
  }
}

async function setUp() {
  const setup = await server.setup();
  if (!isSetUp) inputs.offer(setup);
  isSetUp = keyForm.hidden = true;
}

function clear() {
  result?.close();
  result = undefined;
  byId("result", HTMLElement).hidden = true;
  say([], []);
}

/** What to say of a file that failed. Any other failure is thrown again. @param {unknown} error */
async function explained(error) {
  if (error instanceof KeyProblem || !(error instanceof Problem)) throw error;
  if (error.asksForColumns)
    await Promise.all([inputs.files, inputs.glossaries].map((it) => it.offerColumns(error.message)));
  return inputs.explained(error.message);
}

function showResult() {
  byId("result", HTMLElement).focus({ preventScroll: true });
  board.scrollIntoView();
}

async function editAll() {
  clear();
  if (!isSetUp) await setUp();
  const [isSegment, jobs] = [inputs.isSegment, await inputs.jobs(server)];
  const done = [];
  const [errors, warnings] = /** @type {string[][]} */ ([[], []]);
  for (const [index, job] of jobs.entries()) {
    try {
      const edited = await progress.edit(
        job,
        jobs.length > 1 ? `${job.name} (${index + 1} of ${jobs.length})` : job.name,
      );
      warnings.push(...edited.run.warnings.map((warning) => inputs.explained(warning)));
      if (edited.run.segments.length) done.push({ job, edited });
    } catch (error) {
      if (isStop(error)) {
        warnings.push(`Stopped at ${job.name}.`);
        break;
      }
      errors.push(await explained(error));
    }
  }
  say(errors, warnings);
  if (!done.length) return;
  /** @param {string[]} further */
  const warn = (further) => say(errors, [...further, ...warnings]);
  result = new Result(done, isSegment, { edit: (job, label) => progress.edit(job, label), attempt, warn });
  showResult();
}

/** @param {"extract" | "consistency"} command */
async function discover(command) {
  clear();
  if (!isSetUp) await setUp();
  const form = await inputs.together(command === "extract");
  const found = await progress.run(command, form).catch(async (error) => say([await explained(error)], []));
  if (!found) return;
  say(
    found.errors,
    found.warnings.map((warning) => inputs.explained(warning)),
  );
  result = "shared" in found ? showConsistency(found, editWith) : showExtraction(found);
  showResult();
}

/** @param {File} glossary */
function editWith(glossary) {
  inputs.glossaries.addFirst(glossary);
  inputs.form.requestSubmit();
}

for (const command of /** @type {const} */ (["extract", "consistency"])) {
  byId(command, HTMLElement).onclick = () => inputs.form.reportValidity() && attempt(() => discover(command));
}

for (const [form, work] of /** @type {const} */ ([
  [inputs.form, editAll],
  [keyForm, setUp],
])) {
  form.onsubmit = (event) => {
    event.preventDefault();
    attempt(work);
  };
}
// A result must not seem to be that of other files.
inputs.files.onChange = clear;
// A closed section could not show what is wrong with its field.
byId("more", HTMLElement).addEventListener(
  "invalid",
  () => Object.assign(byId("more", HTMLElement), { open: true }),
  true,
);
attempt(setUp);
