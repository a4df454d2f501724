// Keeps the ledger: stores what the player does at once, and has the rules check it in order.

import { isRuling } from "../coach/rulings.js";
import { RefusedError } from "../transport/errors.js";
import { booked, countUnshifted, nextBooking } from "./booking.js";
import { positionOf } from "./draft.js";
import { dropWaiting, goOnWith, reopened } from "./edits.js";
import { savedAdviser } from "./ledger.js";
import { unrecord } from "./undo.js";

/** @typedef {import("./ledger.js").Ledger} Ledger */
/** @typedef {import("./booking.js").Booking} Booking */

/**
 * What has just happened, until the player next does something.
 * @typedef {object} News
 * @property {"ruling" | "corrected" | "impossible" | "failure" | "other_tab"} kind
 * @property {unknown} [error]
 */

/** An answer lists no more moves than this, with who made them. */
const MOST_AT_ONCE = 40;
/** The codes with which a position is refused. */
const IMPOSSIBLE = /^(bad_input|no_talon|no_holder|turn_out|empty_trick|too_few_played|trick_)/;

/** @param {Ledger} ledger The same for two ledgers that have the same scene. */
const placeOf = ({ draft, moves }) => JSON.stringify(positionOf(draft)) + JSON.stringify(moves);

export class Clerk {
  ledger = savedAdviser.get();
  /** @type {Studied | undefined} The latest answer, which the ledger may be ahead of. */
  studied;
  /** @type {import("./booking.js").Obstacle | undefined} */
  obstacle;
  /** @type {News | undefined} */
  news;
  #studiedPlace = "";
  /** The stamp that this tab books for. Two tabs that both did might write over each other. */
  #owned = this.ledger.stamp;
  /** The stamp that the player has seen. A tap on an older deal would mean something else. */
  #seen = this.ledger.stamp;
  #most = MOST_AT_ONCE;
  /** @type {Promise<void> | undefined} */
  #working;
  #study;
  #onChange;

  /**
   * @param {(position: Position, moves: string[]) => Promise<Studied>} study
   * @param {() => void} onChange
   */
  constructor(study, onChange) {
    this.#study = study;
    this.#onChange = onChange;
    savedAdviser.watch(() => this.#catchUp() && this.#work());
  }

  /** Whether the scene shows all that has been tapped, or all up to an obstacle. */
  get isSettled() {
    if (placeOf(this.ledger) !== this.#studiedPlace || !this.studied) return false;
    return !!this.obstacle || !nextBooking(this.ledger, this.studied.scene, 1);
  }

  /** Whether the latest change is this tab's. */
  get isOwn() {
    return this.#owned === this.ledger.stamp;
  }

  /** Resolves once no request is under way. */
  async idle() {
    while (this.#working) await this.#working;
  }

  /** Goes on with whatever waits, whichever tab tapped it. */
  resume() {
    this.#catchUp();
    this.#owned = this.ledger.stamp;
    if (this.news?.kind === "failure") this.news = undefined;
    this.#work();
  }

  /**
   * Does what the player asked, unless another tab has changed the deal that they were looking at.
   * @param {(ledger: Ledger) => Ledger} edit
   */
  change(edit) {
    this.#catchUp();
    if (this.#seen === this.ledger.stamp) {
      const [first, stamp] = [this.ledger.waiting[0], Math.random().toString(36).slice(2)];
      const edited = edit(this.ledger);
      // A tap that only joins the queue leaves it held up.
      if (edited.waiting[0] !== first || edited.moves !== this.ledger.moves)
        this.obstacle = undefined;
      this.#store({ ...edited, stamp });
      [this.#owned, this.#seen, this.news] = [stamp, stamp, undefined];
    } else {
      this.news = { kind: "other_tab" };
    }
    this.#work();
  }

  /** @param {Ledger} ledger */
  #store(ledger) {
    savedAdviser.set(ledger);
    this.ledger = savedAdviser.get();
  }

  /** Takes over what another tab has stored, and says whether there was any. */
  #catchUp() {
    const stored = savedAdviser.get();
    if (JSON.stringify(stored) === JSON.stringify(this.ledger)) return false;
    [this.ledger, this.obstacle, this.news] = [stored, undefined, undefined];
    return true;
  }

  #work() {
    this.#working ??= Promise.resolve().then(() => this.#bookAll());
    this.#tell();
  }

  #tell() {
    // The scene of another position may not even have the same seats.
    const position = JSON.stringify(positionOf(this.ledger.draft));
    if (!this.#studiedPlace.startsWith(position))
      [this.studied, this.#studiedPlace] = [undefined, ""];
    const isShown = !this.ledger.moves || placeOf(this.ledger) === this.#studiedPlace;
    if (isShown) this.#seen = this.ledger.stamp;
    this.#onChange();
  }

  async #bookAll() {
    try {
      while (await this.#bookNext()) this.#tell();
    } catch (error) {
      this.news = { kind: "failure", error };
    }
    this.#working = undefined;
    this.#tell();
  }

  /** Makes at most one request. False if there was nothing to do. */
  async #bookNext() {
    const { ledger, studied } = this;
    if (!ledger.moves || this.obstacle) return false;
    if (!studied || placeOf(ledger) !== this.#studiedPlace) {
      await this.#look();
      return true;
    }
    const next = nextBooking(ledger, studied.scene, this.#most);
    if (!next) return false;
    if ("kind" in next) this.obstacle = next;
    else if (this.isOwn) await this.#book(next, studied.scene.turn);
    else return false;
    return true;
  }

  /** Gets the scene of moves that were accepted before. */
  async #look() {
    const answer = await this.#ask({ moves: [], count: 0 });
    if (!answer) return;
    if (!(answer instanceof RefusedError)) return this.#show(answer);
    // The position is impossible, or the stored moves are damaged. Either way none is dropped.
    const { ledger } = this;
    const waiting = reopened(ledger, [], 0);
    if (ledger.moves?.length) {
      this.#owned = ledger.stamp;
      this.#store({ ...ledger, moves: [], waiting, correcting: "replay", past: [], future: [] });
    } else {
      this.#store({ ...ledger, moves: null });
      this.news = { kind: "impossible", error: answer };
    }
  }

  /**
   * @param {Booking} booking
   * @param {number} turn
   */
  async #book(booking, turn) {
    if (!booking.moves.length)
      return this.#store(goOnWith(this.ledger, this.ledger.waiting.slice(1)));
    const answer = await this.#ask(booking);
    if (!answer) return;
    const { ledger } = this;
    if (answer instanceof RefusedError) {
      if (booking.count > 1) this.#most = Math.floor(booking.count / 2);
      else if (isRuling(answer) || ledger.correcting) this.#rule(answer);
      else throw answer;
      return;
    }
    const unshifted = countUnshifted(ledger, booking, answer.steps);
    this.#most = unshifted < booking.count ? unshifted : Math.min(2 * this.#most, MOST_AT_ONCE);
    if (unshifted < booking.count) return;
    this.#store(booked(ledger, booking, turn));
    this.#show(answer);
    if (ledger.correcting && !this.ledger.correcting) this.news = { kind: "corrected" };
  }

  /** @param {RefusedError} error The taps behind a refused one may not mean what they did. */
  #rule(error) {
    const { ledger } = this;
    if (ledger.correcting || ledger.waiting.length > 1) {
      this.obstacle = { kind: "ruling", error };
    } else {
      this.#store(unrecord(dropWaiting(ledger)));
      this.news = { kind: "ruling", error };
    }
  }

  /** @param {Studied} studied */
  #show(studied) {
    [this.studied, this.#studiedPlace] = [studied, placeOf(this.ledger)];
  }

  /**
   * What the rules say, or null if the ledger has changed meanwhile by more than further taps.
   * @param {Booking} booking
   */
  async #ask({ moves, count }) {
    /** @param {Ledger} ledger */
    const basisOf = (ledger) =>
      JSON.stringify([placeOf(ledger), ledger.correcting, ledger.waiting.slice(0, count)]);
    const [{ draft, moves: before }, basis] = [this.ledger, basisOf(this.ledger)];
    const answer = await this.#study(positionOf(draft), [...(before ?? []), ...moves]).catch(
      (error) => {
        const isImpossible = error instanceof RefusedError && IMPOSSIBLE.test(error.code);
        if (isRuling(error) || isImpossible) return /** @type {RefusedError} */ (error);
        throw error;
      },
    );
    this.#catchUp();
    return basisOf(this.ledger) === basis ? answer : null;
  }
}
