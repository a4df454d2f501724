// A deal on screen. It knows no rules: it shows a scene, and reports the moves that are tapped.

import { toast } from "../common/dialogs.js";
import { h, set, shortcuts } from "../common/dom.js";
import { onPreferences, preferences } from "../common/preferences.js";
import { Commentary } from "./commentary.js";
import { Felt } from "./felt.js";
import { keepFitted } from "./fit.js";
import { Hand } from "./hand.js";
import { turnIsNear } from "./layout.js";
import { celebrate } from "./motion.js";
import { MoveButtons } from "./moves.js";
import { namings } from "./names.js";
import { about } from "./narration.js";
import { soundOf } from "./sounds.js";
import { ignoreDoubleTaps } from "./taps.js";
import { Tracker } from "./tracker.js";

/**
 * @typedef {object} Showing
 * @property {Scene | null} scene Null before the cards are dealt.
 * @property {Sitter[]} players
 * @property {number} bottom The seat that is drawn nearest.
 * @property {number | null} me The seat whose hand is laid out.
 * @property {Reader} [reader] The seat that is "you". Replays and the adviser have none.
 * @property {number | null} [dealer]
 * @property {boolean} active Whether a move may be made now.
 * @property {boolean} [trials] Whether moves may be tapped to try them, as in a review.
 * @property {boolean} [automatic] Whether the reader's move is about to play itself.
 * @property {boolean} [behind] Whether earlier taps are yet to be shown, so that the scene cannot
 *   tell what a tap means. Take is then on offer, and a tap on any seat is a gift.
 * @property {boolean} [premoves] Whether a move may be chosen in advance.
 * @property {string | null} [queued] The move that was.
 * @property {string | null} [dropped] The one that has just become impossible.
 * @property {Played} [last]
 * @property {string | null} [marked] A move to point out.
 * @property {"tracker" | "hands" | null} [aid] What the strip under the felt shows, if anything.
 * @property {string | null} [remark] In place of the last move.
 * @property {Child[]} [prompt] In place of the usual one.
 * @property {Child[] | null} [advice] In place of the prompt and the last move.
 * @property {HTMLElement | null} [panel] In place of the hand.
 */

/** @type {Record<number, Record<string, string>>} Each phase's keys, and the moves they begin. */
const KEYS = { 1: { d: "draw", k: "keep", g: "give" }, 2: { t: "take" } };

export class Board {
  /** @type {Showing | undefined} */
  #showing;
  #onMove;
  #handKind = preferences.hand;
  #hand = new Hand((card) => this.#tap(card));
  #buttons = new MoveButtons((move) => this.#tap(move));
  #commentary = new Commentary();
  #tracker = new Tracker();
  #panel = h("div", { class: "panel" });
  #below = h("div", { class: "below", tabindex: -1 });
  /** All but the felt: under it on an upright screen, and beside it on one held sideways. */
  #desk = h("div", { class: "desk" });
  felt = new Felt(
    (seat) => this.#tapSeat(seat),
    () => this.#tap("draw"),
  );

  /** @param {(move: string) => void} [onMove] */
  constructor(onMove = () => {}) {
    this.#onMove = onMove;
    const { latest, prompt, voice } = this.#commentary;
    const controls = h("div", { class: "controls" }, latest, prompt, this.#buttons.take);
    this.#below.append(this.#buttons.collect, this.#hand.element, this.#panel);
    this.#desk.append(this.#tracker.element, controls, this.#below);
    this.element = h("section", { class: "board" }, this.felt.element, this.#desk, voice);
    ignoreDoubleTaps(this.element);
    shortcuts((key, event) => !event.repeat && this.#press(key));
    onPreferences(() => {
      if (!this.#showing || preferences.hand === this.#handKind) return;
      this.#handKind = preferences.hand;
      this.#hand.forget();
      this.#showHand(this.#showing);
    });
  }

  /**
   * @param {Showing} showing
   * @param {Played[]} fresh The moves that have just been made.
   */
  show(showing, fresh = []) {
    const { scene, active, automatic, players, me, reader = null, aid, panel } = showing;
    const hadFocus = this.element.contains(document.activeElement);
    const step = fresh.length === 1 ? fresh[0] : null;
    const inHand = () => (step?.seat === me ? this.#hand.face(step.card) : null);
    const flight = step && this.felt.takeOff(step, inHand());
    if (me !== this.#showing?.me) this.#hand.forget();
    this.#showing = showing;
    set(this.element, {
      "data-active": active,
      "data-automatic": !!automatic,
      "data-step": scene?.step,
      "data-seats": players.length,
      "data-aid": aid,
      "data-over": !!scene?.result && !!panel,
    });
    set(this.#panel, { hidden: !panel });
    if (this.#panel.firstChild !== (panel ?? null)) this.#panel.replaceChildren(panel ?? "");
    const named = namings(players);
    this.felt.show(showing, named);
    this.#tracker.show(showing);
    this.#buttons.show(showing, named);
    this.#showHand(showing);
    this.#commentary.show(showing, named, fresh);
    flight?.(inHand());
    if (fresh.length) soundOf(fresh[fresh.length - 1], reader);
    if (fresh.some(({ went_out, seat }) => went_out && seat === reader))
      celebrate(this.felt.element);
    // Only if the focused control has gone. Otherwise the focus is the player's own to move.
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    if (hadFocus && !focused.offsetParent) {
      (this.#hand.element.hidden ? this.#below : this.#hand.element).focus({ preventScroll: true });
    }
  }

  /**
   * @param {HTMLElement} teacher A box of explanations, to stand between the felt and the hand.
   * @param {boolean} fitted Whether its text shrinks to fit it.
   */
  teachWith(teacher, fitted = true) {
    this.element.classList.add("with-teacher");
    this.#desk.prepend(fitted ? keepFitted(teacher) : teacher);
  }

  /** Says that the next scene is of another deal, whose hand owes nothing to this one's. */
  startAnew() {
    this.#hand.forget();
  }

  /** Empties the screen reader's log, when the moves in it no longer hold. */
  forgetSpoken() {
    this.#commentary.forgetSpoken();
  }

  sayPrompt() {
    this.say(h("span", {}, ...this.#commentary.prompt.cloneNode(true).childNodes));
  }

  /** @param {Child} text For a screen reader. */
  say(text) {
    this.#commentary.say(text);
  }

  /** @param {Showing} showing */
  #showHand({ scene, players, me, reader = null, premoves, marked, queued, panel }) {
    const cards = !panel && me !== null && scene?.piles[me].hand;
    set(this.#hand.element, { hidden: !cards });
    if (!cards) return this.#hand.forget();
    this.#hand.show({
      label: about("hand_of", me, players, reader),
      cards,
      lowest: scene.lowest_rank,
      trump: scene.trump,
      legal: scene.turn === me && !scene.result ? scene.legal : null,
      marked,
      queued,
      fan: preferences.hand !== "grid",
      near: (me === reader || !!premoves) && turnIsNear(scene, me),
    });
  }

  /** @param {number} seat A tap on it gives or keeps a card, or else shows the name in full. */
  #tapSeat(seat) {
    if (!this.#showing) return;
    const { scene, active, trials, players, behind } = this.#showing;
    const collecting = (active || trials) && (scene ? scene.phase === 1 : behind);
    if (collecting && (behind || seat !== scene?.turn)) this.#tap(`give:${seat}`);
    else if (collecting && scene?.drawn) this.#tap("keep");
    else toast(players[seat].name);
  }

  /** @param {string} move It may be illegal: the server will say why. */
  #tap(move) {
    const { active, trials, premoves } = this.#showing ?? {};
    if (active || trials || premoves) this.#onMove(move);
  }

  /** @param {string} key */
  #press(key) {
    const { scene, active, premoves, behind } = this.#showing ?? {};
    if (!scene || !(active || premoves) || !this.element.offsetParent) return false;
    if (this.#hand.press(key)) return true;
    const kind = KEYS[scene.phase][key];
    if (kind === "take" && !scene.to_take && !behind) return false;
    const move = kind === "give" ? scene.legal.find((legal) => legal.startsWith(kind)) : kind;
    if (move) this.#tap(move);
    return !!move;
  }
}
