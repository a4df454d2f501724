// A table as its states add up. A state leaves out what the one before it has said.

import { isOnDevice } from "../transport/index.js";

const LOG_WITH_HIDDEN_HANDS = 8;
const LOG_WITH_OPEN_HANDS = 200;

export class Feed {
  /** @type {TableInfo | undefined} */
  table;
  /** @type {Scene | null} */
  scene = null;
  /** @type {Played[]} The latest moves of this deal. */
  steps = [];
  /** @type {number[]} Those of them that a bot made when the turn timer ran out. */
  timedOut = [];
  /** Whether this deal was still going when the page came to it. */
  #sawItGoing = false;

  /** Whether there are cards to look at. Last week's are of no interest. */
  get isDealt() {
    const { deal, evening } = this.table ?? {};
    if (!deal || deal.abandoned) return false;
    if (!this.scene?.result) return true;
    if (!evening?.ended) return !!evening || this.#sawItGoing;
    return evening.ending === "target" && this.#sawItGoing;
  }

  /**
   * Takes in a state, and says what has changed.
   * @param {State} state
   */
  take(state) {
    const old = this.table;
    const table = (this.table = state.table ?? /** @type {TableInfo} */ (old));
    const { deal } = table;
    const { scene } = state;
    const isNew = deal?.number !== old?.deal?.number;
    const undone = !isNew && deal?.undos !== old?.deal?.undos;
    const seen = isNew ? 0 : (this.scene?.step ?? 0);
    const ended = !isNew && !!scene?.result && !this.scene?.result;
    this.scene = scene;
    this.#sawItGoing = !scene?.result || (this.#sawItGoing && !isNew);

    const from = isNew || undone ? 0 : (state.steps[0]?.step ?? Infinity);
    const length = deal?.open_hands || scene?.result ? LOG_WITH_OPEN_HANDS : LOG_WITH_HIDDEN_HANDS;
    this.steps = [...this.steps.filter(({ step }) => step < from), ...state.steps].slice(-length);
    this.timedOut = [...this.timedOut.filter((step) => step < from), ...state.timed_out];
    const fresh = old && !undone ? state.steps.filter(({ step }) => step > seen) : [];
    return { old, table, scene, isNew, undone, ended, fresh };
  }
}

/**
 * Whether a deal is under way.
 * @param {TableInfo} table
 * @param {Scene | null} scene
 */
export const isGoing = ({ deal }, scene) => !!deal && !deal.abandoned && !scene?.result;

/**
 * A member's name, or "" for anybody else.
 * @param {TableInfo} table
 * @param {string | null} id
 */
export const nameOf = ({ members }, id) => members.find((member) => member.id === id)?.name ?? "";

/** @param {TableInfo} table */
export const isPassedRound = ({ code, members }) => isOnDevice(code) && members.length > 1;

/** @param {TableInfo} table */
export const isHost = ({ you, host }) => !!you && you === host;
