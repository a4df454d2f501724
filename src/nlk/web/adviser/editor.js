// Setting up a position by tapping its cards. Start stays in view at the foot of the screen.

import { cardWord } from "../board/cards.js";
import { Hand } from "../board/hand.js";
import { button, fill, form, h, list, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { bundleChoice } from "../table/setting-values.js";
import { houseRuleFields, settingField } from "../table/settings.js";
import { cleared, deckOf, lowestRank, namesOf, pilesInUse, TRICK, UNANSWERED } from "./draft.js";
import { Questions } from "./questions.js";

/** @typedef {import("./draft.js").Draft} Draft */

export class Editor {
  /** The pile that gets the next card. */
  #target = 0;
  #piles = h("div", { class: "piles", role: "group", "aria-label": t("adviser.whose") });
  #deck = new Hand((card) => this.#place(card));
  #how = h("p", { class: "quiet" });
  #flaw = h("p", { class: "aside", role: "alert" });
  #buttons = h("div", { class: "row" });
  #questions = new Questions((changes) => this.#change(changes));
  #fields = [
    settingField("seats", (changes) => this.#change(changes)),
    ...houseRuleFields((changes) => this.#change(changes)),
  ];
  /** @type {HTMLInputElement} */
  #names = h("input", {
    maxlength: 200,
    placeholder: t("adviser.names"),
    "aria-label": t("adviser.names"),
    oninput: () => this.#change({ names: this.#names.value }),
  });
  #draft;
  #actions;

  /**
   * @param {Draft} draft
   * @param {{change(changes: Partial<Draft>): void, start(): void, cancel(): void}} actions
   *   A change is for the caller to make, and then to `show`.
   */
  constructor(draft, actions) {
    this.#draft = draft;
    this.#actions = actions;
    const [seats, ...rules] = this.#fields.map((field) => field.element);
    this.element = h(
      "div",
      { class: "stack editor" },
      h("div", {}, seats, this.#questions.beforeCards),
      form(() => this.#start(), this.#names),
      this.#how,
      this.#piles,
      this.#deck.element,
      this.#questions.afterCards,
      h(
        "details",
        // Rules that were chosen long ago must not come as a surprise.
        { open: bundleChoice("rules", { ...draft }) !== "standard" },
        h("summary", {}, t("adviser.rules")),
        ...rules,
      ),
      h("div", { class: "editor-foot" }, this.#flaw, this.#buttons),
    );
  }

  /**
   * @param {Draft} draft
   * @param {boolean} correcting Whether this is the start of a deal that is under way.
   */
  show(draft, correcting) {
    this.#draft = draft;
    const isGone = this.#target === TRICK ? draft.phase !== 2 : this.#target >= draft.seats;
    if (isGone) this.#target = 0;
    if (this.#names.value !== draft.names) this.#names.value = draft.names;
    for (const field of this.#fields) field.show(draft);
    this.#questions.show(draft);
    this.#showCards();
    fill(this.#how, t(correcting ? "adviser.how.correct" : `adviser.how.${draft.phase}`));
    fill(
      this.#buttons,
      correcting
        ? button(t("cancel"), () => this.#actions.cancel())
        : button(t("adviser.clear"), () => this.#clear()),
      button(t(correcting ? "adviser.save" : "adviser.start"), () => this.#start(), {
        class: "button primary",
      }),
    );
  }

  /** @param {string} flaw Why the deal cannot start. */
  complain(flaw) {
    fill(this.#flaw, flaw);
  }

  #start() {
    const flaw = this.#questions.askForMissing();
    if (flaw) this.complain(flaw);
    else this.#actions.start();
  }

  #clear() {
    this.#target = 0;
    this.#change(cleared(this.#draft));
  }

  /** @param {Partial<Draft>} changes */
  #change(changes) {
    const isOtherPhase = changes.phase && changes.phase !== this.#draft.phase;
    fill(this.#flaw);
    this.#actions.change(isOtherPhase ? { ...changes, ...UNANSWERED } : changes);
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

  /** After a reload or a change in another tab, the next first card is the first empty seat's. */
  aimAtEmptySeat() {
    const { phase, seats } = this.#draft;
    const empty = pilesInUse(this.#draft).findIndex((cards) => !cards.length);
    if (phase === 1 && empty < seats) this.#aim(empty);
  }

  /** @param {number} pile */
  #aim(pile) {
    this.#target = pile;
    this.#showCards();
  }

  #showCards() {
    const draft = this.#draft;
    const [names, piles] = [namesOf(draft), pilesInUse(draft)];
    list(
      this.#piles,
      [...names.keys(), ...(draft.phase === 2 ? [TRICK] : [])],
      String,
      (pile) => button("", () => this.#aim(pile), { class: "button small" }),
      (element, pile) => {
        fill(element, h("bdi", {}, names[pile] ?? t("trick")), ...piles[pile].map(cardWord));
        set(element, { "aria-pressed": String(pile === this.#target) });
      },
    );
    const [cards, lowest] = [deckOf(draft.seats), lowestRank(draft.seats)];
    this.#deck.show({ label: t("adviser.deck"), cards, lowest, used: piles.flat() });
  }
}
