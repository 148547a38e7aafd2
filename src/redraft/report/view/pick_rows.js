// The rows of the list of inconsistent terms: a finding's heading, and each of its renderings.

import { badge, button, element } from "./dom.js";
import { exampleList } from "./examples.js";
import { counted, number } from "./numbers.js";
import { bar } from "./overview.js";
import { inLanguage } from "./texts.js";

/** @import { Picks } from "./picks.js" */

const EXAMPLES_IN_ROW = 2;
/** @type {Record<Verdict, string>} */
const VERDICTS = { preferred: "preferred", admitted: "allowed", forbidden: "forbidden" };

/** @param {string} text @param {string} language */
const word = (text, language) => element("bdi", inLanguage(language), text);
/** @param {Finding} finding */
const usesOf = ({ renderings }) => renderings.reduce((sum, { count }) => sum + count, 0);

/** @param {Picks} picks @param {PickRow} row @param {PickCommands} commands @param {string[]} fileNames */
export function pickRow(picks, row, commands, fileNames) {
  const finding = row.section;
  if (row.kind === "heading") {
    return element("tr", { className: "heading" }, element("th", { colSpan: 3 }, heading(picks, finding, commands)));
  }
  const { rendering } = row;
  const [from, to] = finding.pair;
  const [isShared, verdict] = [picks.isShared(finding), picks.verdict(finding.pair, rendering)];
  const places = button(counted(rendering.count, "segment"), () => commands.showPlaces(finding, rendering), {
    className: "link places",
    title: "Show the places",
  });
  const name = [
    !isShared && element("kbd", {}, number(finding.renderings.indexOf(rendering) + 1)),
    element("b", {}, isShared ? word(rendering.source, from) : word(rendering.target, to)),
    !isShared && rendering.gender && element("small", {}, ` ${rendering.gender}`),
  ];
  return element(
    "tr",
    { className: `rendering ${verdict ?? ""}` },
    element(
      "td",
      { className: "word" },
      element("div", {}, name),
      element("div", { className: "share" }, bar("after", rendering.count, usesOf(finding)), places),
      (isShared ? sourceControls : renderingControls)(picks, finding, rendering, commands),
    ),
    element("td", { colSpan: 2 }, exampleList(rendering.examples.slice(0, EXAMPLES_IN_ROW), finding.pair, fileNames)),
  );
}

/** @param {Picks} picks @param {Finding} finding @param {PickCommands} commands */
function heading(picks, finding, commands) {
  const { pair, renderings } = finding;
  const [first] = renderings;
  const [isShared, standing] = [picks.isShared(finding), picks.standing(finding)];
  const choice = isShared ? undefined : picks.choice(pair, first);
  const name = isShared ? word(first.target, pair[1]) : word(first.source, pair[0]);
  const size = isShared ? `for ${counted(renderings.length, "term")}` : counted(renderings.length, "rendering");
  const facts = [picks.data.pairs.length > 1 && pair.join(" → "), first.pos, size].filter(Boolean);
  const isTyped = choice && !renderings.some(({ target }) => target === choice.target);
  return element(
    "div",
    {},
    element("h3", {}, name, choice && [" → ", word(choice.target, pair[1])]),
    element("small", {}, standing !== "open" && badge(standing), facts.join(", ")),
    element(
      "span",
      { className: "rulings" },
      isTyped && button("Discard", () => commands.discard(finding, first), { className: "discard" }),
      !isShared && button("Another word…", () => commands.type(finding, first), { className: "type" }),
      button("Fine as it is", () => commands.toggleFine(finding), {
        className: "accept fine",
        ariaPressed: String(standing === "fine"),
      }),
    ),
  );
}

/** @param {Picks} picks @param {Finding} finding @param {Rendering} rendering @param {PickCommands} commands */
function renderingControls(picks, finding, rendering, commands) {
  const verdict = picks.verdict(finding.pair, rendering);
  const isPreferred = verdict === "preferred";
  const prefer = button("Prefer", () => commands[isPreferred ? "discard" : "prefer"](finding, rendering), {
    className: "accept prefer",
    ariaPressed: String(isPreferred),
  });
  const allow = button("Allow too", () => commands.allow(finding, rendering), {
    className: "accept allow",
    ariaPressed: String(verdict === "admitted"),
    title: "It may stay beside the preferred word, as for another sense",
  });
  const isOther = verdict && !isPreferred;
  return element(
    "div",
    { className: "rulings" },
    prefer,
    isOther && allow,
    verdict && badge(verdict, VERDICTS[verdict]),
  );
}

/** @param {Picks} picks @param {Finding} finding @param {Rendering} rendering @param {PickCommands} commands */
function sourceControls(picks, finding, rendering, commands) {
  const choice = picks.verdict(finding.pair, rendering) === "forbidden" && picks.choice(finding.pair, rendering);
  return element(
    "div",
    { className: "rulings" },
    choice && element("ins", {}, word(choice.target, finding.pair[1])),
    button("Another word…", () => commands.type(finding, rendering), { className: "type" }),
    choice && button("Discard", () => commands.discard(finding, rendering), { className: "discard" }),
  );
}
