// A term in its sentences, and where those stand.

import { element } from "./dom.js";
import { excerptText } from "./marking.js";

/** @param {Place} place @param {string[]} fileNames empty if there is only one file */
export function placeName([file, segment, line], fileNames) {
  const isOnlyLine = line !== null && segment === String(line);
  const id = segment.length > 40 ? `${segment.slice(0, 40)}…` : segment;
  return [fileNames[file ?? -1], !isOnlyLine && `segment ${id}`, line && `line ${line}`].filter(Boolean).join(", ");
}

/** @param {Example[]} examples @param {Pair} pair @param {string[]} fileNames */
export function exampleList(examples, [from, to], fileNames) {
  const items = examples.map(({ source, target, place }) =>
    element(
      "li",
      {},
      element("div", { className: "source" }, excerptText(source, from)),
      element("div", {}, excerptText(target, to), element("small", {}, placeName(place, fileNames))),
    ),
  );
  return element("ul", { className: "examples" }, items);
}
