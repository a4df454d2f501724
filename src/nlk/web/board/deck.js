// Ranks, suits and their order. A card is its rank and its suit, such as "Th".

export const RANKS = "23456789TJQKA";
// Red and black take turns, so that neighbouring suits look different.
export const SUITS = ["s", "h", "c", "d"];

/** @param {string} card */
export const rankOf = (card) => (card[0] === "T" ? "10" : card[0]);

/** @param {string} card */
const order = (card) => SUITS.indexOf(card[1]) * RANKS.length + RANKS.indexOf(card[0]);

/** @param {string[]} cards By suit, and within a suit from low to high. */
export const bySuit = (cards) => [...cards].sort((a, b) => order(a) - order(b));

/**
 * The trumps that the other players hold: those that are not in view and not set aside.
 * @param {Pick<Scene, "trump" | "lowest_rank" | "trick" | "tracker">} scene
 * @param {string[]} hand The viewer's own.
 */
export function othersTrumps({ trump, lowest_rank, trick, tracker }, hand) {
  const seen = [...hand, ...trick, ...(tracker?.set_aside ?? [])];
  const trumps = [...RANKS.slice(lowest_rank - 2)].map((rank) => rank + trump);
  return trumps.filter((card) => !seen.includes(card));
}
