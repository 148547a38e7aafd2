// A glossary as CSV, in which each term loads as it is and no spreadsheet takes one for a formula.

/** Marks that would divide it into synonyms get a backslash, as in `escapes.py`. @param {string} term */
export const escaped = (term) => term.replace(/[|;]|,(?!\d)|(?<= )\/(?= )|^#|(?<=\\)[,/#]/g, "\\$&");

/** With a byte order mark, by which Excel knows UTF-8. @param {(string | boolean)[][]} rows */
export const csvOf = (rows) => `\ufeff${rows.map((row) => `${row.map(cellOf).join(",")}\r\n`).join("")}`;

/** @param {string | boolean} value */
function cellOf(value) {
  const text = String(value).replace(/^[=+\-@＝＋－＠]/, "'$&");
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
