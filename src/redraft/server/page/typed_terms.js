// Typed or pasted terms become a table, so that they mean what they mean in a file.

import { Problem } from "./api.js";

const NAME = "Typed terms";

/** @param {string} text */
const isFromSpreadsheet = (text) => text.trim().split("\n")[0].includes("\t");

/** Rows from a spreadsheet may bring their own header. Typed lines get one, since they never have it. @param {string} text */
export function typedTerms(text) {
  if (!text.trim()) return undefined;
  const lines = text.split("\n").map((line, index) => {
    if (!line.trim() || line.includes("\t")) return line;
    const [, source, target] = /^(.*?)(?:=>|=|→|->)(.*)$/.exec(line) ?? [];
    if (source?.trim() && target.trim()) return `${source.trim()}\t${target.trim()}`;
    // A spreadsheet's cell may have several lines.
    if (isFromSpreadsheet(text)) return line;
    throw new Problem(`${NAME}, line ${index + 1}: write it as source = target`);
  });
  return new File([isFromSpreadsheet(text) ? "" : "source\ttarget\n", lines.join("\n")], NAME);
}

/** A message of the server's, with the lines as the user counts them. @param {string} message @param {string} text */
export function withTypedLines(message, text) {
  const header = isFromSpreadsheet(text) ? 0 : 1;
  return message.replace(new RegExp(`(?<=${NAME}, line )\\d+`), (line) => String(Math.max(Number(line) - header, 1)));
}
