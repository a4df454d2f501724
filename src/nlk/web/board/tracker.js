// The strip under the felt that remembers for the player: the tracker, or all the open hands.

import { h, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { cardRun } from "./cards.js";
import { bySuit, othersTrumps } from "./deck.js";
import { face } from "./faces.js";
import { write } from "./fit.js";

const NAMED_SEATS = 6;

export class Tracker {
  element = h("div", { class: "tracker fitted", role: "group", hidden: true });

  /** @param {import("./board.js").Showing} showing */
  show({ scene, players, me, aid }) {
    set(this.element, { hidden: !aid, "aria-label": aid && t(`aid.${aid}`) });
    if (!aid) return;
    if (!scene) return write(this.element, []);
    // With many seats there is no room for names, which is not worth finding out at every move.
    const wordings = (players.length <= NAMED_SEATS ? [true, false] : [false]).map((withNames) => {
      /** @type {(cardsOf: (seat: number) => string[] | null | undefined) => Child[]} */
      const bySeat = (cardsOf) =>
        players.flatMap((player, seat) => holding(player, cardsOf(seat) ?? [], withNames));
      const { piles, tracker } = scene;
      if (scene.phase === 1) {
        const stacks = bySeat((seat) => piles[seat].stack);
        return [entry("stacks", stacks), aid === "tracker" && entry("soon", [" "])];
      }
      const setAside = entry("set_aside", run(bySuit(tracker?.set_aside ?? [])));
      if (aid === "hands") {
        const hands = bySeat((seat) => (seat === me ? null : bySuit(piles[seat].hand ?? [])));
        return [h("span", { class: "tracked" }, ...hands), setAside];
      }
      const mine = (me !== null && piles[me].hand) || [];
      const took = bySeat((seat) => (seat === me ? null : tracker?.took[seat]));
      return [entry("trumps", run(othersTrumps(scene, mine))), setAside, entry("took", took)];
    });
    const runOn = [h("span", { class: "run-on" }, ...wordings[wordings.length - 1].map(copy))];
    write(this.element, ...wordings, runOn);
  }
}

/** @param {Child} line */
const copy = (line) => line instanceof Node && line.cloneNode(true);

/** @param {string[]} cards */
const run = (cards) => (cards.length ? [cardRun(cards)] : []);

/**
 * @param {string} name
 * @param {Child[]} content
 */
function entry(name, content) {
  const label = h("small", {}, t(`tracker.${name}`));
  return h("span", { class: "tracked" }, label, " ", ...(content.length ? content : ["–"]), " ");
}

/**
 * @param {Sitter} player
 * @param {string[]} cards
 * @param {boolean} withName Otherwise the face alone shows whose they are.
 */
function holding(player, cards, withName) {
  if (!cards.length) return [];
  const label = { role: "img", "aria-label": player.name, title: player.name };
  const owner = h("span", label, face(player), withName && h("bdi", {}, player.name));
  return [h("span", { class: "holding" }, owner, " ", cardRun(cards)), " "];
}
