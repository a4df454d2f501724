// A deal on screen. It knows no rules: it shows a scene, and reports the moves that are tapped.

import { button, fill, h, list, set, shortcuts } from "../common/dom.js";
import { t } from "../common/words.js";
import { cardName, cardWord } from "./cards.js";
import { Hand } from "./hand.js";
import { Middle } from "./middle.js";
import { fly } from "./motion.js";
import { about, moveWords, spoken, task, verdict, written } from "./narration.js";
import { Seats } from "./seats.js";
import { ignoreDoubleTaps } from "./taps.js";

/**
 * @typedef {object} Showing
 * @property {Scene | null} scene Null before the cards are dealt.
 * @property {Sitter[]} players
 * @property {number} bottom The seat that is drawn nearest.
 * @property {number | null} me The seat whose hand is laid out.
 * @property {Reader} [reader] The seat that is "you". Replays and the adviser have none.
 * @property {boolean} active Whether a move may be made now.
 * @property {boolean} [premoves] Whether one may be chosen in advance.
 * @property {Played} [last]
 * @property {string | null} [marked] A move to point out.
 * @property {Child[]} [prompt] In place of the usual one.
 * @property {HTMLElement | null} [panel] In place of the hand.
 */

/** @type {Record<string, string>} */
const KEYS = { d: "draw", k: "keep", t: "take" };
const SPOKEN_KEPT = 12;

export class Board {
  /** @type {Showing | undefined} */
  #showing;
  #onMove;
  #seats = new Seats((seat) => this.#tapSeat(seat));
  #middle = new Middle(() => this.#tap("draw"));
  #hand = new Hand((card) => this.#tap(card));
  #prompt = h("p", { class: "prompt" });
  #latest = h("p", { class: "latest" });
  #voice = h("div", { class: "unseen", role: "log" });
  #take = this.#moveButton("take");
  #draw = this.#moveButton("draw");
  #keep = this.#moveButton("keep");
  #gives = h("div", { class: "gives" });
  #howTo = h("p", { class: "quiet how-to" });
  #collect = h("div", { class: "collect" }, this.#draw, this.#keep, this.#gives, this.#howTo);
  #panel = h("div", { class: "panel" });
  #below = h(
    "div",
    { class: "below", tabindex: -1 },
    this.#collect,
    this.#hand.element,
    this.#panel,
  );
  #announced = "";
  #drawn = "";

  /** @param {(move: string) => void} [onMove] */
  constructor(onMove = () => {}) {
    this.#onMove = onMove;
    const { element, trump, progress } = this.#middle;
    this.felt = h("div", { class: "felt" }, ...this.#seats.sides, element, trump, progress);
    this.tools = h("div", { class: "tools" });
    const words = h("div", { class: "words" }, this.#prompt, this.#latest);
    const controls = h("div", { class: "controls" }, words, this.tools, this.#take);
    this.element = h("section", { class: "board" }, this.felt, controls, this.#below, this.#voice);
    ignoreDoubleTaps(this.element);
    shortcuts((key, event) => !event.repeat && this.#press(key));
  }

  /**
   * @param {Showing} showing
   * @param {Played[]} fresh The moves that have just been made.
   */
  show(showing, fresh = []) {
    const hadFocus = this.element.contains(document.activeElement);
    this.#showing = showing;
    const { scene, active, last, players, reader = null } = showing;
    set(this.element, { "data-active": active, "data-step": scene?.step });
    this.#seats.show(showing);
    this.#middle.show(showing);
    this.#showBelow(showing);
    fill(this.#prompt, ...(showing.prompt ?? usualPrompt(showing)));
    const warning = scene?.repetitions === 2 && !scene.result && t("repetition");
    fill(this.#latest, ...(warning ? [warning] : last ? written(last, players, reader) : []));
    set(this.#latest, { "data-warning": !!warning });
    this.#announce(showing, fresh, warning);
    if (fresh.length === 1) this.#animate(fresh[0], showing.me);
    // Only if the focused control has gone. Otherwise the focus is the player's own to move.
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    if (hadFocus && !focused.offsetParent) {
      (this.#hand.element.hidden ? this.#below : this.#hand.element).focus({ preventScroll: true });
    }
  }

  sayPrompt() {
    this.say(this.#prompt.cloneNode(true));
  }

  /** @param {Child} text For a screen reader. */
  say(text) {
    this.#voice.append(h("p", {}, text));
    if (this.#voice.childElementCount > SPOKEN_KEPT) this.#voice.firstElementChild?.remove();
  }

  /**
   * @param {number | null} seat
   * @param {string} sign
   */
  bubble(seat, sign) {
    const bubble = h("span", { class: "bubble", "aria-hidden": true }, sign);
    ((seat !== null && this.#seats.pile(seat)?.parentElement) || this.felt).append(bubble);
    setTimeout(() => bubble.remove(), 2500);
  }

  /** @param {Showing} showing */
  #showBelow({ scene, players, me, reader = null, active, premoves, marked, panel }) {
    const hand = me === null ? null : scene?.piles[me].hand;
    set(this.#panel, { hidden: !panel });
    if (this.#panel.firstChild !== (panel ?? null)) this.#panel.replaceChildren(panel ?? "");
    set(this.#collect, { hidden: !!panel || scene?.phase !== 1 });
    set(this.#hand.element, { hidden: !!panel || !hand });
    set(this.#take, { hidden: !!panel || !hand });
    if (!scene) return;

    const onMove = scene.turn === me && !scene.result;
    /** @type {(element: HTMLElement, move: string, possible?: boolean) => void} */
    const offer = (element, move, possible = active && scene.legal.includes(move)) => {
      const known = move !== "keep" || (onMove && scene.drawn);
      fill(element, ...moveWords(move, known ? scene : { ...scene, to_give: null }, players));
      set(element, { "aria-disabled": !possible, "data-marked": marked === move });
    };
    offer(this.#draw, "draw");
    offer(this.#keep, "keep");
    offer(this.#take, "take", !!scene.to_take && (active || !!premoves));
    const gives = onMove ? scene.legal.filter((move) => move.startsWith("give")) : [];
    list(this.#gives, gives, String, (move) => this.#moveButton(move), offer);
    fill(this.#howTo, gives.length < 3 && t("how_to_collect", { rank: scene.lowest_rank }));
    if (hand && me !== null) {
      const { lowest_rank: lowest, trump } = scene;
      const label = about("hand_of", me, players, reader);
      this.#hand.show({
        label,
        cards: hand,
        lowest,
        trump,
        marked,
        legal: onMove ? scene.legal : null,
      });
    }
  }

  /**
   * @param {Showing} showing
   * @param {Played[]} fresh
   * @param {string | false} warning
   */
  #announce({ scene, players, reader = null, active }, fresh, warning) {
    for (const step of fresh.slice(-players.length)) this.say(spoken(step, players, reader));
    const moment = `${scene?.step} ${active} ${!!scene?.result}`;
    if (!scene || moment === this.#announced) return;
    this.#announced = moment;
    if (warning) this.say(warning);
    if (scene.result) this.say(verdict(scene.result, players, reader));
    else if (active) this.say(`${t("your_turn")} ${task(scene, cardName).join("")}`);
  }

  /**
   * @param {Played} step
   * @param {number | null} me
   */
  #animate({ kind, card, seat, to, began_shedding }, me) {
    const { talon, drawn, trick } = this.#middle;
    const pile = this.#seats.pile(seat);
    const held = (seat === me && this.#hand.place(card)) || pile;
    const wasDrawn = this.#drawn === card;
    this.#drawn = kind === "draw" ? card : "";
    if (kind === "play") fly(card, held, trick.lastElementChild);
    else if (kind === "take") fly(card, trick.firstElementChild, held);
    else if (kind !== "draw") fly(card, wasDrawn ? drawn : pile, this.#seats.pile(to ?? seat));
    else if (!began_shedding) fly(card, talon, drawn);
  }

  /** @param {string} move */
  #moveButton(move) {
    return button("", () => this.#tap(move), { class: "button move", "data-move": move });
  }

  /** @param {number} seat */
  #tapSeat(seat) {
    const scene = this.#showing?.scene;
    if (scene?.phase !== 1) return;
    if (seat !== scene.turn) this.#tap(`give:${seat}`);
    else if (scene.drawn) this.#tap("keep");
  }

  /** @param {string} move It may be illegal: the server will say why. */
  #tap(move) {
    if (this.#showing?.active || this.#showing?.premoves) this.#onMove(move);
  }

  /** @param {string} key */
  #press(key) {
    const { scene, active, premoves } = this.#showing ?? {};
    if (!scene || !(active || premoves) || !this.element.offsetParent) return false;
    if (this.#hand.press(key)) return true;
    const move = key === "g" ? scene.legal.find((m) => m.startsWith("give")) : KEYS[key];
    if (move) this.#tap(move);
    return !!move;
  }
}

/** @param {Showing} showing */
function usualPrompt({ scene, players, reader = null, active }) {
  if (!scene) return [];
  if (scene.result) return [verdict(scene.result, players, reader)];
  return active ? task(scene, cardWord) : [about("turn_of", scene.turn, players, reader)];
}
