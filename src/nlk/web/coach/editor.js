// Setting up a position by tapping its cards.

import { cardWord } from "../board/cards.js";
import { SUITS } from "../board/deck.js";
import { Hand } from "../board/hand.js";
import { button, choice, fill, form, h, list, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { houseRuleFields, settingField } from "../table/settings.js";
import { COUNTS, deckOf, lowestRank, namesOf, pilesInUse, TRICK } from "./draft.js";

/** @typedef {import("./draft.js").Draft} Draft */

export class Editor {
  /** The pile that gets the next card. */
  #target = 0;
  #piles = h("div", { class: "piles", role: "group", "aria-label": t("adviser.whose") });
  #deck = new Hand((card) => this.#place(card));
  #how = h("p");
  #draft;
  #onChange;
  #fields;
  #rules;

  /**
   * @param {Draft} draft
   * @param {(draft: Draft) => void} onChange
   * @param {() => unknown} onEnter For Enter in the field of names.
   */
  constructor(draft, onChange, onEnter) {
    this.#draft = draft;
    this.#onChange = onChange;
    const change = (/** @type {Partial<Draft>} */ changed) => this.#change(changed);
    /** @type {(name: keyof Draft, options: [string, string][]) => ReturnType<typeof choice>} */
    const number = (name, options) =>
      choice(t(`adviser.${name}`), options, "", (value) => change({ [name]: Number(value) }));
    /** @type {[string, string][]} */
    const counts = COUNTS.map((count) => [`${count}`, count ? `${count}` : t("adviser.usual")]);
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
    };
    this.#rules = houseRuleFields(change);
    /** @type {HTMLInputElement} */
    const names = h("input", {
      value: draft.names,
      maxlength: 200,
      placeholder: t("adviser.names"),
      "aria-label": t("adviser.names"),
      oninput: () => change({ names: names.value }),
    });
    const fields = [...Object.values(this.#fields), ...this.#rules];
    const [seats, phase, ...rest] = fields.map((field) => field.element);
    this.cards = h(
      "div",
      { class: "stack editor" },
      h("div", {}, seats, phase),
      this.#how,
      this.#piles,
      this.#deck.element,
    );
    this.more = h("div", { class: "box stack" }, form(onEnter, names), h("div", {}, ...rest));
    this.#show();
  }

  clear() {
    this.#target = 0;
    this.#change({ piles: this.#draft.piles.map(() => []) });
  }

  /** @param {Partial<Draft>} changed */
  #change(changed) {
    const draft = (this.#draft = { ...this.#draft, ...changed });
    draft.turn = Math.min(draft.turn, draft.seats - 1);
    if (this.#target === TRICK ? draft.phase !== 2 : this.#target >= draft.seats) this.#target = 0;
    this.#show();
    this.#onChange(draft);
  }

  /** @param {string} card A card that is in use goes back to the deck. */
  #place(card) {
    const { phase, seats } = this.#draft;
    const piles = pilesInUse(this.#draft);
    const holder = piles.findIndex((cards) => cards.includes(card));
    if (holder >= 0) {
      this.#target = holder;
      piles[holder] = piles[holder].filter((other) => other !== card);
    } else {
      piles[this.#target].push(card);
      // In a new deal each seat gets one card, so go on to the next by itself.
      const empty = piles.findIndex((cards, seat) => seat < seats && !cards.length);
      if (phase === 1 && piles[this.#target].length === 1 && empty >= 0) this.#target = empty;
    }
    this.#change({ piles });
  }

  #show() {
    const draft = this.#draft;
    const [names, piles, fields] = [namesOf(draft), pilesInUse(draft), this.#fields];
    const shedding = draft.phase === 2;
    fill(fields.turn.select, ...names.map((name, seat) => h("option", { value: seat }, name)));
    for (const [name, field] of Object.entries(fields))
      field.select.value = `${draft[/** @type {keyof Draft} */ (name)]}`;
    for (const field of this.#rules) field.show(draft);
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
        fill(element, h("bdi", {}, names[pile] ?? t("trick")), ...piles[pile].map(cardWord));
        set(element, { "aria-pressed": String(pile === this.#target) });
      },
    );
    const [cards, lowest] = [deckOf(draft.seats), lowestRank(draft.seats)];
    this.#deck.show({ label: t("adviser.deck"), cards, lowest, used: piles.flat() });
  }
}
