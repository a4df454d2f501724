// Which deals the history's page lists. The choices stand in its address, so Back finds them again.

/**
 * @typedef {object} Filters An empty text leaves that choice open.
 * @property {string} q Words to be found in a deal's names, its table's name or its code.
 * @property {string} outcome One of `OUTCOMES`.
 * @property {string} against "people", or a level for deals among bots alone.
 * @property {string} seats How many there were.
 * @property {string} help "with" or "without" hints and undo.
 * @property {string} from A day of the player's own, as YYYY-MM-DD.
 * @property {string} to The same. Both days are included.
 */

export const OUTCOMES = ["lost", "safe", "drawn"];

const NAMES = /** @type {const} */ (["q", "outcome", "against", "seats", "help", "from", "to"]);

/** @param {URLSearchParams} query */
export function readFilters(query) {
  const entries = NAMES.map((name) => [name, query.get(name) ?? ""]);
  return /** @type {Filters} */ (Object.fromEntries(entries));
}

/**
 * How it went for the player. On a device that was passed round, only a draw is everyone's.
 * @param {DealSummary} deal
 */
export function outcomeOf({ seat, loser, drawn }) {
  if (seat === null) return loser === null ? "drawn" : "";
  if (loser === seat) return "lost";
  return drawn.includes(seat) ? "drawn" : "safe";
}

/** @param {DealSummary} deal */
export const isAmongBots = ({ bots }) => bots.filter((level) => !level).length === 1;

/** @param {string} text So that "bela" finds "Béla", and "さくら" finds "サクラ". */
function folded(text) {
  const plain = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  const toHiragana = (/** @type {string} */ kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60);
  return plain.replace(/[ァ-ヶ]/g, toHiragana).toLowerCase();
}

/**
 * @param {Filters} filters All but the days, which `spanOf` takes.
 * @returns {(deal: DealSummary) => boolean}
 */
export function testFor({ q, outcome, against, seats, help }) {
  const words = folded(q)
    .split(/[\s,、]+/)
    .filter(Boolean);
  return (deal) => {
    if (outcome && outcome !== outcomeOf(deal)) return false;
    if (seats && Number(seats) !== deal.names.length) return false;
    if (help && (help === "with") !== (deal.hints || deal.undos > 0)) return false;
    const opponents = isAmongBots(deal) ? deal.bots : ["people"];
    if (against && !opponents.includes(against)) return false;
    const text = words.length ? folded([...deal.names, deal.table_name, deal.table].join(" ")) : "";
    return words.every((word) => text.includes(word));
  };
}

/**
 * From the first day's local midnight to the one that ends the last, whichever was given first.
 * @param {Filters} filters
 * @returns {[from: number, until: number]}
 */
export function spanOf({ from, to }) {
  const [first, last] = from && to && to < from ? [to, from] : [from, to];
  return [midnight(first, 0) ?? 0, midnight(last, 1) ?? Infinity];
}

/**
 * @param {string} day
 * @param {number} daysLater
 */
function midnight(day, daysLater) {
  const moment = new Date(`${day}T00:00`); // With a time and no zone, it is read as local.
  moment.setDate(moment.getDate() + daysLater);
  return Number.isNaN(moment.getTime()) ? null : Math.max(moment.getTime(), daysLater);
}
