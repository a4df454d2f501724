// This player's turns: tapped moves, premoves, forced moves that play themselves and, among bots,
// skipping, undoing and having an ending played out. It draws nothing; the page reads its fields.

import { onPreferences } from "../common/preferences.js";
import { ForcedMoves } from "./forced.js";
import { LateTaps } from "./late-taps.js";
import { isSamePlace, isSameRun, placeOf } from "./place.js";
import { canQueue, fateOf } from "./premove.js";

const DROPPED_SHOWN = 3000;
const DOUBLE_TAP = 500;
const RETRY_AFTER = 1000;

/**
 * @typedef {object} Now A deal that is under way, in which this player has a seat of their own.
 * @property {DealInfo} deal
 * @property {Scene} scene
 * @property {number} seat
 * @property {import("./place.js").Place} place
 * @property {boolean} canUndo
 */

/** What is known of one place in the deal, and forgotten with it. */
class Moment {
  began = Date.now();
  /** Withdraws the requests that were made here. */
  requests = new AbortController();
  /** @type {string | null} */
  sent = null;
  /** When a forced move is due. */
  due = 0;
  proved = false;
}

export class Turns {
  /** @type {string | null} The premove that was dropped in the last few seconds. */
  dropped = null;
  /** @type {Now | null} */
  #now = null;
  #moment = new Moment();
  /** @type {import("./premove.js").Premove | null} */
  #premove = null;
  /** @type {"" | "wanted" | "asked"} The server is asked anew after each move of this player. */
  #skipping = "";
  /** @type {AbortController | null} An undo that is on its way. */
  #undoing = null;
  #undoneAt = -Infinity;
  #forcedTimer = 0;
  #droppedTimer = 0;
  #lateTaps = new LateTaps();
  #forced;
  #connection;
  #onChange;

  /**
   * @param {TableConnection} connection
   * @param {() => void} onChange Called when a field changes, except during `update`.
   * @param {boolean} guided Whether this is the tutorial's deal, which goes more slowly.
   */
  constructor(connection, onChange, guided = false) {
    this.#connection = connection;
    this.#onChange = onChange;
    this.#forced = new ForcedMoves(guided);
    onPreferences(() => this.#changed());
  }

  /** Whether it is this player's turn, and theirs to play. */
  get active() {
    const now = this.#now;
    return !!now && now.scene.turn === now.seat && !now.deal.playing_out;
  }

  /** The move that was sent, until the table shows it. */
  get marked() {
    return this.#moment.sent;
  }

  /** The move that is queued for this player's next turn. */
  get premove() {
    return this.#premove?.move ?? null;
  }

  /** Whether a forced move is about to play itself, or the ending is being played out. */
  get automatic() {
    if (!this.#now) return false;
    const { deal, scene } = this.#now;
    if (deal.playing_out) return true;
    return this.active && scene.legal.length === 1 && this.#forced.playThemselves(deal);
  }

  get canSkip() {
    return !!this.#now?.deal.among_bots && (!this.active || this.automatic);
  }

  get canUndo() {
    return !!this.#now?.canUndo;
  }

  /** Whether the solver has proved this ending, and can make the player's remaining moves. */
  get canPlayOut() {
    return this.active && this.#moment.proved;
  }

  /**
   * Takes in the table's news.
   * @param {TableInfo} table
   * @param {Pick<State, "scene" | "steps" | "can_undo">} state
   */
  update({ deal, seat, paused, settings }, { scene, steps, can_undo: canUndo }) {
    const before = this.#now?.place;
    const going = deal && scene && !scene.result && !deal.abandoned && !paused;
    const now = (this.#now =
      going && seat !== null && !deal.seats[seat].covered
        ? { deal, scene, seat, canUndo, place: placeOf(deal, scene) }
        : null);
    const moved = !isSamePlace(before, now?.place);
    if (!isSameRun(before, now?.place)) this.#forgetPlans();
    else if (moved) this.#leaveMoment();
    if (now && moved) {
      const delay = this.#forced.delay(now.deal, now.scene, steps.at(-1), settings.pace);
      this.#moment.due = Date.now() + delay;
      this.#followPremove(now, steps);
      void this.#askForProof(now);
    }
    this.#proceed();
  }

  /**
   * Plays a move, or queues it before the player's turn. A second tap takes it off the queue.
   * @param {string} move On the player's turn it may be illegal: the server will say why.
   */
  tap(move) {
    if (!this.#now || this.#undoing) return;
    const { deal, scene, seat } = this.#now;
    if (this.#lateTaps.isLate(move, scene, this.active)) return;
    if (this.active) {
      const chosen = scene.legal.length > 1 && scene.legal.includes(move) && !this.marked;
      if (chosen && scene.phase === 2) this.#forced.noteThinking(Date.now() - this.#moment.began);
      void this.#play(move, false);
    } else if (canQueue(move, scene, seat) && !deal.playing_out) {
      this.#premove = this.premove === move ? null : { move, scene };
    } else return;
    this.dropped = null;
    this.#onChange();
  }

  /** Goes on without a pause until this player has a move to make by hand, or the deal ends. */
  skip() {
    if (!this.canSkip) return;
    this.#skipping = "wanted";
    this.#changed();
  }

  /** Goes back to just before this player's latest choice. */
  async undo() {
    const now = this.#now;
    if (!now?.canUndo || this.#undoing || Date.now() - this.#undoneAt < DOUBLE_TAP) return;
    this.#undoneAt = Date.now();
    this.#forgetPlans();
    const undoing = (this.#undoing = new AbortController());
    const { signal } = undoing;
    this.#changed();
    const ack = await this.#connection.send({ type: "undo", ...now.place }, { signal });
    // After an acknowledgement it is the table's news that ends the wait.
    if (ack || this.#undoing !== undoing) return;
    this.#undoing = null;
    this.#changed();
  }

  async playOut() {
    const moment = this.#moment;
    if (!this.#now || !this.canPlayOut || this.marked) return;
    moment.proved = false;
    this.#onChange();
    const request = { type: "play_out", ...this.#now.place };
    moment.proved = !(await this.#connection.send(request, { signal: moment.requests.signal }));
    this.#onChange();
  }

  #changed() {
    this.#proceed();
    this.#onChange();
  }

  #leaveMoment() {
    this.#moment.requests.abort();
    this.#moment = new Moment();
  }

  #forgetPlans() {
    this.#leaveMoment();
    this.#undoing?.abort();
    this.#undoing = this.#premove = this.dropped = null;
    this.#skipping = "";
  }

  /** Does whatever needs no tap: a forced move, or the next stretch of a skip. */
  #proceed() {
    clearTimeout(this.#forcedTimer);
    if (!this.#now || this.#undoing || this.marked) return;
    const { scene, place } = this.#now;
    if (this.active && this.automatic) {
      const play = () => {
        void this.#play(scene.legal[0], true);
        this.#onChange();
      };
      this.#forcedTimer = setTimeout(play, this.#skipping ? 0 : this.#moment.due - Date.now());
    } else if (this.active) {
      this.#skipping = "";
    } else if (this.#skipping === "wanted") {
      this.#skipping = "asked";
      void this.#connection.send({ type: "skip", ...place }, { quiet: true });
    }
  }

  /**
   * @param {string} move
   * @param {boolean} automatic
   */
  async #play(move, automatic) {
    const moment = this.#moment;
    if (!this.#now || moment.sent) return;
    const { scene, place } = this.#now;
    clearTimeout(this.#forcedTimer);
    moment.sent = move;
    this.#skipping = automatic && this.#skipping ? "wanted" : "";
    this.#lateTaps.note(move, scene, automatic);
    const options = { quiet: automatic, signal: moment.requests.signal };
    const ack = await this.#connection.send({ type: "move", ...place, move }, options);
    if (ack || moment !== this.#moment) return;
    Object.assign(moment, { sent: null, due: Date.now() + RETRY_AFTER });
    this.#skipping = "";
    this.#changed();
  }

  /**
   * @param {Now} now
   * @param {Played[]} steps
   */
  #followPremove({ scene, seat }, steps) {
    if (!this.#premove) return;
    const { move } = this.#premove;
    const fate = fateOf(this.#premove, scene, steps, seat);
    this.#premove = fate === "wait" ? { move, scene } : null;
    if (fate === "play") void this.#play(move, false);
    if (fate !== "drop") return;
    this.dropped = move;
    clearTimeout(this.#droppedTimer);
    this.#droppedTimer = setTimeout(() => {
      this.dropped = null;
      this.#onChange();
    }, DROPPED_SHOWN);
  }

  /** @param {Now} now */
  async #askForProof({ deal, scene, place }) {
    const isEnding = scene.phase === 2 && scene.piles.filter(({ cards }) => cards).length === 2;
    if (!deal.among_bots || !isEnding || !this.active || this.automatic || this.marked) return;
    const moment = this.#moment;
    const options = { quiet: true, signal: moment.requests.signal };
    const ack = await this.#connection.send({ type: "prove", ...place }, options);
    moment.proved = !!ack?.proved;
    if (moment.proved) this.#onChange();
  }
}
