// Setting up a position by tapping its cards.

import { cardWord, RANKS, SUITS } from "../board/cards.js";
import { Hand } from "../board/hand.js";
import { button, choice, fill, h, list, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { settingField } from "../table/settings.js";

/**
 * `piles` has each seat's cards, bottom first, and at TRICK the trick's.
 * @typedef {{seats: number, phase: number, turn: number, trump: string, size: number,
 *   played: number, trick: string, take: string, names: string, piles: string[][]}} Draft
 */

const TRICK = 9;

/** @returns {Draft} */
export function blankDraft() {
  const piles = Array.from({ length: TRICK + 1 }, () => []);
  return {
    seats: 4,
    phase: 1,
    turn: 0,
    trump: "h",
    size: 0,
    played: 0,
    trick: "table",
    take: "bottom",
    names: "",
    piles,
  };
}

/** @param {Draft} draft */
export function namesOf({ names, seats }) {
  const given = names
    .split(/[,、，]/)
    .map((name) => [...name.replace(/\p{C}/gu, "").trim()].slice(0, 20).join(""));
  return Array.from(
    { length: seats },
    (_, seat) => given[seat] || t("adviser.seat", { number: seat + 1 }),
  );
}

/**
 * @param {Draft} draft
 * @returns {Position}
 */
export function positionOf({ seats, phase, turn, trump, size, played, trick, take, piles }) {
  const common = { players: seats, rules: { trick, take }, phase, turn };
  const [held, table] = [piles.slice(0, seats), piles[TRICK]];
  if (phase === 1) return { ...common, stacks: held, drawn: null, must_draw: false };
  const holders = held.filter((hand) => hand.length).length;
  return {
    ...common,
    hands: held,
    table,
    trump,
    trick_size: size || holders,
    played: played || table.length,
  };
}

export class Editor {
  #target = 0;
  #piles = h("div", { class: "piles", role: "group", "aria-label": t("adviser.whose") });
  #deck = new Hand((card) => this.#place(card));
  #how = h("p");
  #draft;
  #onChange;
  #fields;

  /**
   * @param {Draft} draft
   * @param {() => void} onChange
   */
  constructor(draft, onChange) {
    this.#draft = draft;
    this.#onChange = onChange;
    const change = (/** @type {Partial<Draft>} */ changed) => this.#change(changed);
    /** @type {(name: keyof Draft, options: [string, string][]) => ReturnType<typeof choice>} */
    const number = (name, options) =>
      choice(t(`adviser.${name}`), options, "", (value) => change({ [name]: Number(value) }));
    /** @type {[string, string][]} */
    const counts = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => [
      `${n}`,
      n ? `${n}` : t("adviser.usual"),
    ]);
    this.#fields = {
      seats: settingField("seats", change),
      phase: number("phase", [
        ["1", t("adviser.phase.1")],
        ["2", t("adviser.phase.2")],
      ]),
      turn: number("turn", []),
      trump: choice(
        t("trump"),
        SUITS.map((suit) => [suit, t(`suit.${suit}`)]),
        "",
        (trump) => change({ trump }),
      ),
      size: number("size", counts),
      played: number("played", counts),
      trick: settingField("trick", change),
      take: settingField("take", change),
    };
    /** @type {HTMLInputElement} */
    const names = h("input", {
      value: draft.names,
      maxlength: 200,
      placeholder: t("adviser.names"),
      "aria-label": t("adviser.names"),
      oninput: () => change({ names: names.value }),
    });
    const [seats, phase, ...rest] = Object.values(this.#fields).map((field) => field.element);
    this.cards = h(
      "div",
      { class: "stack editor" },
      h("div", {}, seats, phase),
      this.#how,
      this.#piles,
      this.#deck.element,
    );
    this.more = h("div", { class: "box stack" }, names, h("div", {}, ...rest));
    this.#show();
  }

  /** @param {Partial<Draft>} changed */
  #change(changed) {
    const draft = Object.assign(this.#draft, changed);
    const deck = this.#cards();
    const inUse = (/** @type {number} */ pile) =>
      pile === TRICK ? draft.phase === 2 : pile < draft.seats;
    draft.piles = draft.piles.map((cards, pile) =>
      cards.filter((card) => inUse(pile) && deck.includes(card)),
    );
    draft.turn = Math.min(draft.turn, draft.seats - 1);
    if (!inUse(this.#target)) this.#target = 0;
    this.#show();
    this.#onChange();
  }

  /** @param {string} card A card that is in use goes back to the deck. */
  #place(card) {
    const { piles, phase, seats } = this.#draft;
    if (piles.flat().includes(card)) {
      this.#target = piles.findIndex((cards) => cards.includes(card));
      return this.#change({ piles: piles.map((cards) => cards.filter((other) => other !== card)) });
    }
    piles[this.#target].push(card);
    // In a new deal each seat gets one card, so go on to the next by itself.
    const empty = piles.findIndex((cards, seat) => seat < seats && !cards.length);
    if (phase === 1 && piles[this.#target].length === 1 && empty >= 0) this.#target = empty;
    this.#change({});
  }

  get #lowest() {
    return 11 - this.#draft.seats;
  }

  #cards() {
    return [...RANKS.slice(this.#lowest - 2)].flatMap((rank) => SUITS.map((suit) => rank + suit));
  }

  #show() {
    const draft = this.#draft;
    const [names, shedding, fields] = [namesOf(draft), draft.phase === 2, this.#fields];
    fill(fields.turn.select, ...names.map((name, seat) => h("option", { value: seat }, name)));
    for (const [name, field] of Object.entries(fields))
      field.select.value = `${draft[/** @type {keyof Draft} */ (name)]}`;
    for (const field of [fields.trump, fields.size]) set(field.element, { hidden: !shedding });
    set(fields.played.element, { hidden: !shedding || draft.trick !== "played" });
    fill(this.#how, t(`adviser.how.${draft.phase}`));
    const aim = (/** @type {number} */ pile) => () => {
      this.#target = pile;
      this.#show();
    };
    list(
      this.#piles,
      [...names.keys(), ...(shedding ? [TRICK] : [])],
      String,
      (pile) => button("", aim(pile), { class: "button small" }),
      (element, pile) => {
        fill(element, h("bdi", {}, names[pile] ?? t("trick")), ...draft.piles[pile].map(cardWord));
        set(element, { "aria-pressed": String(pile === this.#target) });
      },
    );
    const [cards, used] = [this.#cards(), draft.piles.flat()];
    this.#deck.show({ label: t("adviser.deck"), cards, lowest: this.#lowest, used });
  }
}
