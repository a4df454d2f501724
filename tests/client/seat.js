// A player's `Turns` at a table whose news the test writes. The player has seat 0.

import { pass } from "./browser.js";
import { Turns } from "../../src/nlk/web/table/turns.js";

const HAND = ["7s", "Kc", "Ac"];
export const CHOICE = { turn: 0, legal: ["Kc", "Ac", "take"] };
export const FORCED_TAKE = { turn: 0, legal: ["take"] };
export const FORCED_DRAW = { phase: 1, turn: 0, legal: ["draw"] };
export const THEIRS = { turn: 1, legal: [] };

export const piles = (...sizes) =>
  sizes.map((cards, seat) => ({ cards, hand: seat ? null : HAND.slice(0, cards) }));

export class Seat {
  /** Each request with its options, and `answer` to settle it. */
  requests = [];
  changes = 0;
  canUndo = true;
  scene = { step: 0, phase: 2, piles: piles(3, 3, 3, 3), trick: ["8c"], to_take: "8c", ...THEIRS };

  constructor({ pace = "normal", guided = false, ...deal } = {}) {
    const seats = [{}, {}, {}, {}];
    this.deal = { number: 1, undos: 0, among_bots: true, open_hands: false, seats, ...deal };
    this.table = { deal: this.deal, seat: 0, paused: false, settings: { pace } };
    const send = (request, options = {}) =>
      new Promise((answer) => {
        this.requests.push({ request, answer, ...options });
        options.signal?.addEventListener("abort", () => answer(null));
      });
    this.turns = new Turns({ send }, () => this.changes++, guided);
    this.tell();
  }

  /** News of the table as it stands, after these moves. */
  tell(steps = []) {
    const table = structuredClone(this.table);
    this.turns.update(table, { scene: this.scene, steps, can_undo: this.canUndo });
  }

  /** Moves are made, one unless more are given, and the scene changes so. */
  after(changes, ...moves) {
    const steps = (moves.length ? moves : [{}]).map((move, index) => ({
      step: this.scene.step + index + 1,
      kind: "play",
      set_aside: [],
      ...move,
    }));
    this.scene = { ...this.scene, step: steps.at(-1).step, ...changes };
    this.tell(steps);
  }

  /** The deal goes back to an earlier step. */
  undone(changes) {
    this.deal.undos++;
    this.scene = { ...this.scene, ...changes };
    this.tell();
  }

  /** The moves and the types of other requests, in the order that they were sent. */
  get sent() {
    return this.requests.map(({ request }) => request.move ?? request.type);
  }

  get last() {
    return this.requests.at(-1);
  }

  /** How long it is until the next request, to within 10 ms. */
  async timeToNextRequest(most = 10_000) {
    const [before, start] = [this.requests.length, Date.now()];
    while (this.requests.length === before) {
      if (Date.now() - start > most) return Infinity;
      await pass(10);
    }
    return Date.now() - start;
  }
}
