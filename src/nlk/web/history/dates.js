// Dates in the reader's language, and by the device's own clock and time zone.

import { language } from "../common/words.js";

const DAY = 86_400_000;

/** The reader's own variety of the language, such as en-GB, if the browser names one. */
const locale = navigator.languages.find((tag) => tag.startsWith(`${language}-`)) ?? language;

/** @type {(options: Intl.DateTimeFormatOptions) => Intl.DateTimeFormat} */
const formatOf = (options) => new Intl.DateTimeFormat(locale, options);

const THIS_YEAR = formatOf({ month: "long", day: "numeric" });
const OTHER_YEAR = formatOf({ dateStyle: "long" });
const TIME = formatOf({ timeStyle: "short" });

/** @param {Date} date The number of its local day. Days are not all 24 hours long. */
const dayNumber = (date) => Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) / DAY;

/**
 * "Today", "Yesterday" or the date.
 * @param {number} moment In milliseconds since 1970.
 */
export function dayInWords(moment) {
  const [then, now] = [new Date(moment), new Date()];
  const days = dayNumber(then) - dayNumber(now);
  if (days === 0 || days === -1) {
    const word = new Intl.RelativeTimeFormat(locale, { numeric: "auto" }).format(days, "day");
    return word[0].toLocaleUpperCase(locale) + word.slice(1);
  }
  return (then.getFullYear() === now.getFullYear() ? THIS_YEAR : OTHER_YEAR).format(then);
}

/** @param {number} moment */
export const timeInWords = (moment) => TIME.format(moment);

/** @param {Date} date Its local day, as YYYY-MM-DD. */
export const isoDay = (date) => new Date(dayNumber(date) * DAY).toISOString().slice(0, 10);
