// The cards' faces and names.

import { h, svg } from "../common/dom.js";
import { t } from "../common/words.js";
import { rankOf } from "./deck.js";

/** @type {Record<string, string>} Each in a box of 20. */
const PIPS = {
  c: "M10 .5a4.6 4.6 0 0 0-3.6 7.4 4.6 4.6 0 1 0 2.7 6.4C9 16.5 8 18.5 6.5 19.5h7c-1.5-1-2.5-3-2.6-5.2a4.6 4.6 0 1 0 2.7-6.4A4.6 4.6 0 0 0 10 .5",
  d: "M10 0q3.5 5.5 8 10-4.5 4.5-8 10-3.5-5.5-8-10 4.5-4.5 8-10",
  h: "M10 19C7 14.5.5 11 .5 6.2c0-5.7 7.7-6.7 9.5-1 1.8-5.7 9.5-4.7 9.5 1C19.5 11 13 14.5 10 19",
  s: "M10 0C7.5 4.5 1 7.5 1 12c0 4.5 6 5.2 8.1 2-.1 2.5-1.1 4.5-2.6 5.5h7c-1.5-1-2.5-3-2.6-5.5 2.1 3.2 8.1 2.5 8.1-2 0-4.5-6.5-7.5-9-12",
};
/** @type {Record<string, string>} A feathered cap, a tiara and a crown, worn by the large pip. */
const HEADWEAR = {
  J: "M2 12c0-7 10-9 14-5 1-3 3-6 6-7 0 4-1 7-4 9l1 3z",
  Q: "M2 12 0 4q5 5 7 2l3-5 3 5q2 3 7-2l-2 8z",
  K: "M1 12V3l5 4 3-3V3H7.5V1H9v-2h2v2h1.5v2H11v1l3 3 5-4v9z",
};

/** @param {string} card The card as it is spoken. */
export function cardName(card) {
  const rank = "JQKA".includes(card[0]) ? t(`rank.${card[0]}`) : rankOf(card);
  return t("card", { rank, suit: t(`suit.${card[1]}`) });
}

/** @param {string} suit */
export function pip(suit) {
  const attributes = { viewBox: "0 0 20 20", class: "pip", "data-suit": suit, "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: PIPS[suit] }));
}

/** @param {string} card A card within a line of text. */
export function cardWord(card) {
  const attributes = { class: "card-word", "data-suit": card[1], role: "img" };
  return h("span", { ...attributes, "aria-label": cardName(card) }, rankOf(card), pip(card[1]));
}

/**
 * Many cards in little room. Neighbours of one suit share a pip, as in "7 9 K♠ 10♥".
 * @param {string[]} cards
 */
export function cardRun(cards) {
  /** @type {string[][]} */
  const groups = [];
  cards.forEach((card, at) => {
    if (card[1] !== cards[at - 1]?.[1]) groups.push([]);
    groups[groups.length - 1].push(card);
  });
  const parts = groups.flatMap((group, at) => [
    at > 0 && " ",
    h("span", { "data-suit": group[0][1] }, group.map(rankOf).join(" "), pip(group[0][1])),
  ]);
  const label = cards.map(cardName).join(", ");
  return h("span", { class: "card-run", role: "img", "aria-label": label }, ...parts);
}

/**
 * An index and a picture. Where cards are small, the style sheets show the index alone.
 * @param {string} card
 */
export function cardFace(card) {
  const shape = PIPS[card[1]];
  const fit = card[0] === "T" ? { textLength: 20, lengthAdjust: "spacingAndGlyphs" } : {};
  const index = svg(
    "svg",
    { viewBox: "0 0 22 36", class: "index" },
    svg("text", { x: 11, y: 17, ...fit }, rankOf(card)),
    svg("path", { d: shape, transform: "translate(4 20.5) scale(.7)" }),
  );
  const worn = HEADWEAR[card[0]];
  const picture = svg(
    "svg",
    { viewBox: "-2 -15 24 36", class: "picture" },
    worn && svg("path", { d: worn, class: "headwear", transform: "translate(0 -13)" }),
    svg("path", { d: shape }),
  );
  return h("span", { class: "card", "data-suit": card[1], "aria-hidden": true }, index, picture);
}

export function cardBack() {
  const tulip =
    "M10 14C4 14 3 8 3 3l4 3 3-5 3 5 4-3c0 5-1 11-7 11v9M10 22c-4 0-7-2-7-5m7 5c4 0 7-2 7-5";
  const picture = svg("svg", { viewBox: "0 0 20 24" }, svg("path", { d: tulip }));
  return h("span", { class: "card back", "aria-hidden": true }, picture);
}

export function cardGap() {
  return h("span", { class: "card gap", "aria-hidden": true });
}
