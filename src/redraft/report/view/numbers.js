const FORMAT = new Intl.NumberFormat("en");

/** @param {number} value */
export const number = (value) => FORMAT.format(value);

/** @param {number} value @param {string} noun */
export const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

/** Rounded down, so that 100% means every one. @param {number} part @param {number} whole */
export const percent = (part, whole) => `${Math.floor((100 * part) / whole)}%`;
