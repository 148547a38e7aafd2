// Users' text only ever becomes text nodes.
const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

async function call(path, { headers, ...options } = {}) {
  const key = byId("key").value.trim();
  const response = await fetch(`v1/${path}`, { ...options, headers: { ...headers, ...(key && { Authorization: `Bearer ${key}` }) } })
    .catch(() => { throw new Error("The server cannot be reached, or has refused a file of this size."); });
  if (response.status === 401) {
    byId("key-field").hidden = false;
    throw new Error("Enter the server's API key.");
  }
  const body = await response.json();
  if (!response.ok) throw new Error(body.detail);
  return body;
}

const SUPPORT = { repairs: "With repairs", locating: "Locating only", checking: "Checking only" };
let setup;

function offerLanguages(select, usual) {
  const groups = Object.entries(SUPPORT).map(([support, label]) => element("optgroup", { label },
    ...setup.languages.filter((one) => one.support === support).map(({ code, name }) => new Option(name, code))));
  const name = setup.languages.find(({ code }) => code === usual)?.name ?? usual;
  select.replaceChildren(new Option(`automatic (${name})`, ""), ...groups.filter((group) => group.children.length));
}

async function showSetup() {
  setup = await call("setup");
  offerLanguages(byId("source-lang"), setup.source_lang);
  offerLanguages(byId("target-lang"), setup.target_lang);
  byId("named").replaceChildren(...Object.entries(setup.glossaries).map(([name, size]) =>
    element("label", {}, element("input", { type: "checkbox", value: name, checked: true }), size ? ` ${name} (${size} entries)` : ` ${name}`)));
}

function chosenOptions() {
  const options = { scope: byId("scope").value, source_lang: byId("source-lang").value, target_lang: byId("target-lang").value };
  return byId("min-confidence").value ? { ...options, min_confidence: byId("min-confidence").valueAsNumber } : options;
}

const chosenGlossaries = () => [...byId("named").querySelectorAll(":checked")].map((box) => box.value);

function typedTerms() {
  return byId("terms").value.split("\n").flatMap((line, index) => {
    const [source, target, ...rest] = line.split(/\t|=|→|->/).map((term) => term.trim());
    if (!line.trim()) return [];
    if (!source || !target || rest.length) throw new Error(`Terms, line ${index + 1}: write it as source = target.`);
    return [{ source, target }];
  });
}

function withChanges({ draft, changes }) {
  const characters = [...draft];
  const text = (start, end) => characters.slice(start, end).join("");
  const nodes = changes.flatMap((change, index) => [
    text(changes[index - 1]?.end ?? 0, change.start),
    ...[["del", text(change.start, change.end)], ["ins", change.text]].filter(([, words]) => words).map(([tag, words]) => element(tag, {}, words)),
  ]);
  return [...nodes, text(changes.at(-1)?.end ?? 0)];
}

function termNotes({ source, target, status, reason, confidence, suggestion }) {
  const isGraded = confidence !== null && (status === "fixed" || status === "unresolved");
  const grade = isGraded ? ` (confidence ${confidence.toFixed(2)})` : "";
  const note = element("small", { className: status }, `${source} → ${target}: ${status}${reason ? `, ${reason}` : ""}${grade}`);
  return suggestion ? [note, element("small", { className: "suggestion", dir: "auto" }, `Suggestion: ${suggestion}`)] : [note];
}

function show({ summary, results, warnings = [] }, name, content) {
  byId("summary").textContent = summary;
  byId("warnings").replaceChildren(...warnings.map((warning) => element("p", { className: "unresolved" }, warning)));
  byId("segments").replaceChildren();
  for (const result of results) {
    const notes = result.terms.flatMap(termNotes);
    if (result.withheld && !result.terms.some(({ reason }) => reason === result.withheld)) notes.push(element("small", { className: "unresolved" }, result.withheld));
    byId("segments").append(element("li", {},
      element("p", { className: "source", dir: "auto" }, `${result.id} · ${result.source}`),
      element("p", { dir: "auto" }, ...withChanges(result)),
      ...notes));
  }
  URL.revokeObjectURL(byId("download").href);
  Object.assign(byId("download"), { download: name, href: URL.createObjectURL(new Blob([content], { type: "application/octet-stream" })) });
  byId("result").hidden = false;
}

async function editSegment() {
  const segments = [{ source: byId("source").value, draft: byId("draft").value }];
  const body = JSON.stringify({ segments, glossary: typedTerms(), glossaries: chosenGlossaries(), ...chosenOptions() });
  const answer = await call("edit", { method: "POST", headers: { "Content-Type": "application/json" }, body });
  show(answer, "edited.txt", answer.results[0].output);
}

async function editFile() {
  const [file] = byId("file").files;
  const body = new FormData();
  body.append("file", file);
  for (const [name, value] of Object.entries(chosenOptions())) body.append(name, value);
  for (const glossary of byId("glossary").files) body.append("glossary", glossary);
  for (const name of ["", ...chosenGlossaries()]) body.append("glossaries", name);
  const answer = await call("review", { method: "POST", body });
  show(answer, file.name, Uint8Array.from(atob(answer.file), (byte) => byte.charCodeAt(0)));
}

async function attempt(work) {
  const buttons = document.querySelectorAll("button");
  for (const button of buttons) button.disabled = true;
  byId("error").textContent = "";
  byId("result").hidden = true;
  try {
    if (!setup) await showSetup();
    await work?.();
  } catch (error) {
    byId("error").textContent = error.message;
  }
  for (const button of buttons) button.disabled = false;
}

for (const [id, work] of [["text-form", editSegment], ["file-form", editFile]]) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(work);
  });
}
for (const type of ["dragover", "dragleave", "drop"]) {
  // A file that misses its zone must not replace the page. Dragged text still goes into the fields.
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    const zone = event.target.closest?.(".drop");
    zone?.classList.toggle("over", type === "dragover");
    if (zone && type === "drop") zone.control.files = event.dataTransfer.files;
  });
}
attempt();
