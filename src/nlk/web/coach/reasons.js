// Why a move was bad, in words.

import { cardWord } from "../board/cards.js";
import { phrase, SENTENCE_GAP } from "../common/words.js";

/** These only say again which move the engine prefers. See nlk/review/reason_kinds.py. */
const VAGUE = ["position", "keep_it", "give_it", "give_elsewhere"];

/** @param {Why} why */
export const isVague = ({ reason }) => VAGUE.includes(reason);

/**
 * @param {Why & {detail?: Why}} why A review's moment will do.
 * @param {{name: string}[]} players
 * @returns {Child[]}
 */
export function reasonWords({ reason, count, rival, card, detail }, players) {
  /** @type {Record<string, Child>} */
  const blanks = { count: `${count}`, rival: players[rival].name, card: card && cardWord(card) };
  const more = detail ? [SENTENCE_GAP, ...reasonWords(detail, players)] : [];
  return [...phrase(`reason.${reason}`, blanks), ...more];
}
