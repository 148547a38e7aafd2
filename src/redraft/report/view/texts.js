// A segment's texts as strings.

export const STAND_IN = /[\ufdd0\ufdd1\ufffc]/g;

/** @param {string} text @param {Span} span */
export const cut = (text, [start, end]) => [...text].slice(start, end).join("");

/** @param {string} draft @param {Change[]} changes in order */
export function changed(draft, changes) {
  if (!changes.length) return draft;
  const characters = /[\ud800-\udfff]/.test(draft) ? [...draft] : draft;
  /** @param {number} start @param {number} [end] */
  const part = (start, end) => {
    const slice = characters.slice(start, end);
    return typeof slice === "string" ? slice : slice.join("");
  };
  const pieces = changes.map(([start, , text], index) => part(changes[index - 1]?.[1] ?? 0, start) + text);
  return pieces.join("") + part(changes[changes.length - 1][1]);
}

/** The text with its tags as the file writes them. @param {string} text @param {string[]} [tags] */
export function withTags(text, tags = []) {
  let next = 0;
  return text.replace(STAND_IN, (standIn) => tags[next++] ?? standIn);
}

/** Its characters, without the tags. @param {string} text */
export const lengthOf = (text) => [...text.replace(STAND_IN, "")].length;

/** Without what a reader cannot see or would not type. @param {string} text */
export function searchable(text) {
  const visible = text.normalize("NFKC").replace(/[\p{Cf}\ufdd0\ufdd1]/gu, "");
  return visible.replace(/\s+/g, " ").toLowerCase();
}

/** @type {Map<string, "ltr" | "rtl">} */
const directions = new Map();

/** @param {string} language */
export function directionOf(language) {
  if (!directions.has(language)) {
    let script = "";
    try {
      script = new Intl.Locale(language).maximize().script ?? "";
    } catch {
      // A file may name its language in any way.
    }
    directions.set(language, /^(Adlm|Arab|Hebr|Nkoo|Rohg|Syrc|Thaa)$/.test(script) ? "rtl" : "ltr");
  }
  return directions.get(language);
}

/** The properties of an element that holds text in this language. @param {string} language */
export const inLanguage = (language) => ({ lang: language, dir: directionOf(language) });
