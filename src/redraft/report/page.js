"use strict";

// Only one page of segments is in the document at a time, so the size of the report does not slow it down.
const PAGE_SIZE = 100;
const TERMS_AT_FIRST = 7;
const MORE_TERMS = 100;
const STAND_IN = /([\ufdd0\ufdd1\ufffc])/;

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);
const isEdit = report.command === "edit";
const view = { status: "all", term: null, file: "", search: "", page: 0, terms: TERMS_AT_FIRST };
let shown = [];

// Strings among the children become text nodes, so nothing from a user's file is ever read as HTML.
function element(name, properties, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...children.flat(2).filter(Boolean));
  return node;
}

const number = (value) => value.toLocaleString("en");
const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
// Rounded down, so that 100% means every one.
const percent = (part, whole) => `${Math.floor((100 * part) / whole)}%`;
const pairOf = ({ languages, file }) => languages ?? [report.files[file].source_lang, report.files[file].target_lang];
const isOptional = (segment) => "draft" in segment;

// Rejections

const storageKey = `redraft ${byId("data").dataset.hash}`;

function restoreRejections() {
  try {
    const stored = JSON.parse(localStorage.getItem(storageKey));
    const rejected = new Set(stored);
    if (stored) report.segments.forEach((segment, index) => (segment.rejected = rejected.has(index)));
  } catch {
    // Without storage the ticks last until the page is closed.
  }
}

function storeRejections() {
  const indices = report.segments.flatMap((segment, index) => (segment.rejected ? [index] : []));
  try {
    localStorage.setItem(storageKey, JSON.stringify(indices));
  } catch {
    // As above.
  }
  byId("saved").hidden = true;
  drawToolbar();
}

function saveRejections() {
  const rejected = report.segments
    .filter((segment) => segment.rejected)
    .map((segment) => ({ file: report.files[segment.file].file, id: segment.id, draft: segment.draft }));
  const text = JSON.stringify({ format_version: report.format_version, rejected }, null, 2);
  const href = URL.createObjectURL(new Blob([text, "\n"], { type: "application/json" }));
  element("a", { href, download: "rejected.json" }).click();
  byId("saved").hidden = false;
}

// Overview

function drawTotals() {
  const { segments, changed, unresolved, terms } = report.totals;
  const uses = terms.compliant + terms.fixed + terms.unresolved;
  const [before, after] = [terms.compliant, terms.compliant + terms.fixed].map((count) => percent(count, uses));
  const cards = [
    ["Terms in place", uses ? (isEdit ? `${before} → ${after}` : before) : "–", `of ${counted(uses, "use")}`],
    ["Segments", number(segments), `${number(report.totals.protected)} protected`],
    isEdit
      ? ["Changed", number(changed), `${counted(terms.fixed, "term")} fixed`]
      : ["Compliant", number(segments - unresolved), `${counted(terms.compliant, "term")} in place`],
    ["Unresolved", number(unresolved), `${counted(terms.unresolved, "term")} to look at`],
  ];
  for (const [name, value, note] of cards) {
    byId("totals").append(element("div", {}, element("dt", {}, name), element("dd", {}, value, element("small", {}, note))));
  }
}

function bar(kind, part, whole) {
  const fill = element("span", { className: kind });
  fill.style.width = `${(100 * part) / whole}%`;
  return element("span", { className: "track" }, fill);
}

function chartRow({ source, targets, uses, before, after }) {
  const name = `${source} → ${targets.join(", ")}`;
  const onclick = () => filter({ term: view.term === source ? null : source });
  return element(
    "button",
    { className: "bar-row", type: "button", title: name, ariaPressed: view.term === source, onclick },
    element("span", { className: "name" }, name),
    element("span", { className: "bars" }, bar("before", before, uses), isEdit && bar("after", after, uses)),
    element("span", { className: "figures" }, `${number(before)}${isEdit ? ` → ${number(after)}` : ""} of ${number(uses)}`),
  );
}

function drawChart() {
  const rows = report.terms.slice(0, view.terms).map(chartRow);
  byId("chart").replaceChildren(...(rows.length ? rows : ["No term of the glossary occurs in the sources."]));
  const left = report.terms.length - view.terms;
  Object.assign(byId("more-terms"), { hidden: left <= 0, textContent: `Show more (${counted(left, "term")})` });
}

// Segments

const FILTERS = {
  all: () => true,
  unresolved: (segment) => segment.status === "unresolved",
  changed: isOptional,
  rejected: (segment) => segment.rejected,
  protected: (segment) => segment.protections,
  unchanged: (segment) => segment.status === "unchanged",
};

function searchText(segment) {
  const side = (index) => segment.pieces.map((piece) => (Array.isArray(piece) ? piece[index] : piece)).join("");
  const texts = [segment.id, segment.source, side(0), side(1), ...segment.terms.map((term) => term.target)];
  return (segment.searchText ??= texts.join("\n").replace(/[\ufdd0\ufdd1]/g, "").toLowerCase());
}

function passesOtherFilters(segment) {
  return (
    (view.file === "" || segment.file === Number(view.file)) &&
    (view.term === null || segment.terms.some((term) => term.source === view.term)) &&
    (view.search === "" || (segment.searchText ?? searchText(segment)).includes(view.search))
  );
}

function drawToolbar() {
  const candidates = report.segments.filter(passesOtherFilters);
  for (const chip of byId("statuses").children) {
    const count = candidates.filter(FILTERS[chip.value]).length;
    chip.lastChild.textContent = number(count);
    chip.ariaPressed = view.status === chip.value;
    chip.hidden = !count && view.status !== chip.value && chip.value !== "all";
  }
  Object.assign(byId("term-filter"), { hidden: view.term === null, textContent: `${view.term} ×` });
  byId("save").textContent = `Save rejections (${number(report.segments.filter(FILTERS.rejected).length)})`;
  const edits = shown.filter(isOptional);
  const kept = edits.filter((segment) => !segment.rejected).length;
  const indeterminate = kept > 0 && kept < edits.length;
  Object.assign(byId("keep-all"), { disabled: !edits.length, checked: kept > 0, indeterminate });
}

function withTags(text, tags, decorate = (words) => words) {
  return text.split(STAND_IN).map((part, index) => {
    if (index % 2 === 0) return decorate(part);
    const tag = tags.shift() ?? part;
    const name = /^<\/?(?:[\w.-]+:)?[\w.-]+/.exec(tag)?.[0].slice(1) ?? "…";
    return tag && element("span", { className: "tag", title: tag }, name);
  });
}

function sourceText(segment) {
  const terms = segment.terms.filter((term) => term.status !== "skipped").map((term) => term.source);
  // A rough match is enough to guide the eye: the term, perhaps with another ending.
  const stems = terms.map((term) => term.replace(/(?<=\w{3})[ey]$/, "").replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const pattern = new RegExp(`(?<![a-z])((?:${stems.sort((a, b) => b.length - a.length).join("|") || "(?!)"})[a-z]{0,3})(?![a-z])`, "i");
  const marked = (words) => words.split(pattern).map((part, index) => (index % 2 ? element("mark", {}, part) : part));
  return element("div", { className: "text" }, withTags(segment.source, [...(segment.sourceTags ?? [])], marked));
}

function translationText(segment, causes) {
  const tags = [...(segment.draftTags ?? [])];
  const nodes = segment.pieces.flatMap((piece) => {
    if (!Array.isArray(piece)) return withTags(piece, tags);
    const [old, fresh, term] = piece;
    const title = term === null ? "The model's correction" : `For the term “${term}”`;
    const note = causes.includes(term) && element("sup", {}, String(causes.indexOf(term) + 1));
    return [old && element("del", { title }, old), fresh && element("ins", { title }, fresh), note];
  });
  return element("div", { className: "text" }, nodes);
}

const badge = (status) => element("span", { className: `badge ${status}` }, status);

function termList(segment, causes) {
  const items = segment.terms.map(({ source, target, status, reason, confidence, doubtful, suggestion }) => {
    const note = causes.includes(source) && element("sup", {}, String(causes.indexOf(source) + 1));
    const isGraded = confidence !== undefined && (status === "fixed" || status === "unresolved");
    const grade = isGraded && element("span", { className: "confidence" }, ` (${doubtful ? "doubtful, " : ""}confidence ${confidence.toFixed(2)})`);
    const held = suggestion && element("div", { className: "suggestion text" }, "Suggestion: ", withTags(suggestion, [...(segment.draftTags ?? [])]));
    return element("li", {}, badge(status), element("b", {}, `${source} → ${target}`), note, reason && ` – ${reason}`, grade, held);
  });
  if (segment.refusal && !segment.terms.some((term) => term.reason === segment.refusal)) {
    items.push(element("li", {}, badge("unresolved"), segment.refusal));
  }
  return element("ul", { className: "terms" }, items);
}

function segmentRow(segment) {
  const file = report.files[segment.file];
  const [sourceLang, targetLang] = pairOf(segment);
  const named = new Set(segment.pieces.filter(Array.isArray).map((piece) => piece[2]));
  // Numbers tie changes to their terms where there is more than one cause.
  const causes = named.size > 1 ? [...named].filter((term) => term !== null) : [];
  const where = [report.files.length > 1 && file.file.split("/").pop(), segment.line && `line ${segment.line}`].filter(Boolean).join(", ");
  const keep = element("input", { type: "checkbox", checked: !segment.rejected, ariaLabel: `Keep the edit of ${segment.id}` });
  const status = badge("");
  const row = element(
    "tr",
    {},
    isEdit && element("td", { className: "keep" }, isOptional(segment) && keep),
    element("td", { className: "place" }, element("b", {}, segment.id), element("small", { title: file.file }, where), status, (segment.protections ?? []).map(badge)),
    element("td", { lang: sourceLang }, sourceText(segment)),
    element("td", { lang: targetLang }, translationText(segment, causes), termList(segment, causes)),
  );
  const mark = () => {
    const now = isOptional(segment) && segment.status !== "unresolved" ? (segment.rejected ? "rejected" : "changed") : segment.status;
    row.className = now + (segment.rejected || segment.refusal ? " withheld" : "");
    Object.assign(status, { className: `badge ${now}`, textContent: now });
  };
  keep.onchange = () => {
    segment.rejected = !keep.checked;
    mark();
    storeRejections();
  };
  mark();
  return row;
}

function drawPage() {
  const first = view.page * PAGE_SIZE;
  const page = shown.slice(first, first + PAGE_SIZE);
  byId("segments").replaceChildren(...page.map(segmentRow));
  const range = `${number(first + 1)}–${number(first + page.length)} of ${number(shown.length)}`;
  byId("range").textContent = page.length ? range : "No segment matches.";
  byId("previous").disabled = view.page === 0;
  byId("next").disabled = first + PAGE_SIZE >= shown.length;
}

function filter(changes) {
  Object.assign(view, changes, { page: 0 });
  shown = report.segments.filter((segment) => FILTERS[view.status](segment) && passesOtherFilters(segment));
  if ("term" in changes) drawChart();
  drawToolbar();
  drawPage();
}

function turnPage(step) {
  view.page += step;
  drawPage();
  document.querySelector("main").scrollIntoView();
}

function start() {
  const pairs = new Set(report.files.map((file) => `${file.source_lang} → ${file.target_lang}`));
  for (const segment of report.segments) pairs.add(pairOf(segment).join(" → "));
  const files = report.files.length === 1 ? report.files[0].file : counted(report.files.length, "file");
  byId("subject").textContent = `${report.command} · ${files} · ${[...pairs].join(", ")}`;
  document.title = `redraft: ${files}`;
  document.body.className = report.command;
  byId("errors").append(...report.errors.map((error) => element("li", {}, `Failed: ${error}`)));
  report.files.forEach((file, index) => byId("file-filter").append(element("option", { value: index }, file.file)));
  byId("file-filter").hidden = report.files.length < 2;
  for (const value of Object.keys(FILTERS)) {
    const properties = { className: "chip", type: "button", value, onclick: () => filter({ status: value }) };
    byId("statuses").append(element("button", properties, value[0].toUpperCase() + value.slice(1), element("small", {})));
  }

  byId("file-filter").onchange = (event) => filter({ file: event.target.value });
  byId("search").oninput = (event) => filter({ search: event.target.value.trim().toLowerCase() });
  byId("term-filter").onclick = () => filter({ term: null });
  byId("previous").onclick = () => turnPage(-1);
  byId("next").onclick = () => turnPage(1);
  byId("save").onclick = saveRejections;
  byId("more-terms").onclick = () => {
    view.terms += MORE_TERMS;
    drawChart();
  };
  byId("keep-all").onchange = (event) => {
    shown.filter(isOptional).forEach((segment) => (segment.rejected = !event.target.checked));
    storeRejections();
    drawPage();
  };

  restoreRejections();
  drawTotals();
  filter({ term: null });
}

start();
