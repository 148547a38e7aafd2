// What a run was about, and what went wrong in it.

import { element } from "./dom.js";
import { counted } from "./numbers.js";

const MOST_FILES_NAMED = 3;

/** Each path below the folder that has them all. @param {string[]} names */
export function shortNames(names) {
  const paths = names.map((name) => name.split("/"));
  let shared = 0;
  while (paths.length && paths.every((path) => shared < path.length - 1 && path[shared] === paths[0][shared])) shared++;
  return paths.map((path) => path.slice(shared).join("/"));
}

/** @param {RunData} run */
export const fileNames = (run) => shortNames(run.files.map(({ name }) => name));

/** @param {string[]} names */
export function namedFiles(names) {
  return names.length > MOST_FILES_NAMED ? counted(names.length, "file") : shortNames(names).join(", ");
}

/** @param {RunData} run */
export const filesOf = (run) => namedFiles(run.files.map(({ name }) => name));

/** @param {RunData} run */
export function pairsOf({ files, segments }) {
  const pairs = segments.length
    ? segments.map((one) => one.languages ?? files[one.file].languages)
    : files.map((one) => one.languages);
  return [...new Set(pairs.map((pair) => pair.join(" → ")))].join(", ");
}

/** @param {RunData} run */
export function about(run) {
  const glossaries = shortNames(run.glossaries);
  return factList([
    [run.files.length > 1 ? "Files" : "File", filesOf(run)],
    ["Languages", pairsOf(run)],
    [glossaries.length > 1 ? "Glossaries" : "Glossary", glossaries.join(", ") || "the segments' own"],
    ["Date", run.date],
  ]);
}

/** @param {Reading} reading */
export function aboutReading({ files, pairs, date }) {
  return factList([
    [files.length > 1 ? "Files" : "File", namedFiles(files)],
    ["Languages", pairs.map((pair) => pair.join(" → ")).join(", ")],
    ["Date", date],
  ]);
}

/** @param {string[][]} facts */
function factList(facts) {
  const entries = facts.map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value)));
  return element("dl", { id: "about" }, entries);
}

/** @param {string} id @param {string[]} lines */
export function messages(id, lines) {
  const items = lines.map((line) => element("li", {}, line));
  return element("ul", { id, className: "messages" }, items);
}
