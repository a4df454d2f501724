// A review, tied to the replay's board. It can be shown before it is whole, and then fills in.

import { Viewer } from "../board/viewer.js";
import { h } from "../common/dom.js";
import { t } from "../common/words.js";
import { Banner, verdictWordings } from "./review-banner.js";
import { Lists } from "./review-lists.js";
import { Panel, TABS } from "./review-panel.js";
import { keepPlace, keptPlace, onBack } from "./review-place.js";
import { ShownPosition } from "./review-position.js";
import { keyMoment, NEGLIGIBLE } from "./review-verdict.js";

/**
 * @typedef {object} Source What a review needs from the page that it is on.
 * @property {(question: DealQuestion) => Promise<Explored>} ask
 * @property {(kind: string) => HTMLElement} [lessonLink] For a kind of mistake.
 */

export class ReviewView {
  /** Called at every moment shown. */
  onShow = () => {};
  #banner = new Banner();
  #panel = new Panel(() => this.#position.explorer.retry());
  /** @type {Parameters<Banner["show"]>[0]} What the banner says until there is a verdict. */
  #waiting = { wordings: [[t("review.working")]], busy: true };
  /** The board goes to the key moment once that is known, unless the reader has moved it. */
  #awaitsKeyMoment = true;
  /** @type {Scene | undefined} */
  #described;
  /** @type {ShownPosition} */
  #position;

  /**
   * @param {Replay} replay
   * @param {{seat: number | null, at?: number | null}} wanted Whose choices to list, or null for
   *   everyone's; and where to begin, if not at the key moment.
   * @param {Source} source
   */
  constructor(replay, { seat, at = null }, source) {
    const [kept, players] = [keptPlace(replay), replay.names.map(() => null)];
    this.replay = replay;
    this.source = source;
    this.seat = kept ? kept.seat : seat;
    /** @type {PartialReview} */
    this.found = { players, has_luck: false, chances: [], choices: [], draws: [], moments: [] };
    /** @type {Viewer} */
    this.viewer = new Viewer(replay, seat ?? 0, (move) => void this.#position.try(move));
    this.viewer.board.teachWith(this.#panel.element, false);
    this.#position = new ShownPosition(this);
    this.lists = new Lists(this);
    this.element = h("div", { class: "reviewing" }, this.#banner.element, this.viewer.element);
    this.viewer.go(kept?.at ?? at ?? 0);
    this.#awaitsKeyMoment = !kept && at === null;
    this.#panel.tab = TABS.find((tab) => tab === kept?.tab) ?? "why";
    this.viewer.onShow = () => this.#describe();
    this.viewer.redraw();
    const branch = kept?.branch;
    if (branch) void this.#position.follow(branch.name, branch.moves, branch.depth);
    onBack(() => this.#leaveLine());
  }

  /** The moment that mattered most to the subject, once that is known. */
  get keyMoment() {
    return keyMoment(this.found, this.replay, this.subject);
  }

  /**
   * Whom the verdict is about: the chosen player, or else the loser.
   * @returns {number}
   */
  get subject() {
    return this.seat ?? this.replay.scenes.at(-1)?.result?.loser ?? 0;
  }

  /** What has not come yet: how many players, and whether the luck. */
  get missing() {
    const { players, has_luck } = this.found;
    return { players: players.filter((player) => !player).length, luck: !has_luck };
  }

  /** @param {Review | PartialReview} review More of it than before. */
  show(review) {
    const found = { has_luck: true, ...review };
    const [had, has] = [this.found, found].map(readyParts);
    // A server that was restarted begins again, and so may have less than it has sent before.
    if (has.length === had.length || had.some((part) => !has.includes(part))) return;
    this.found = found;
    this.lists.show();
    const key = this.keyMoment;
    if (this.#awaitsKeyMoment && key !== null) this.viewer.go(key);
    else this.viewer.redraw();
  }

  /** @param {Parameters<Banner["show"]>[0]} content What holds up the verdict. */
  wait(content) {
    this.#waiting = content;
    this.#showBanner();
  }

  /** @param {number | null} seat */
  choose(seat) {
    this.seat = seat;
    this.lists.show();
    this.viewer.redraw();
  }

  /** @param {number} at Shows this moment of the deal, with what the review says of it. */
  visit(at) {
    this.#panel.tab = "why";
    this.viewer.go(at);
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** @returns {boolean} Whether the reader was in one. */
  #leaveLine() {
    const wasInLine = Boolean(this.#position.branch);
    this.#position.awaited = null;
    this.viewer.go(this.viewer.at);
    return wasInLine;
  }

  #describe() {
    const [{ at, line, depth, scene }, { made, explorer }] = [this.viewer, this.#position];
    if (scene !== this.#described) {
      explorer.forgetFailures();
      this.#position.awaited = null; // The reader has moved on.
    }
    this.#described = scene;
    const { branch } = this.#position;
    if (at || branch) this.#awaitsKeyMoment = false;
    if (!this.#awaitsKeyMoment) keepPlace({ at, seat: this.seat, tab: this.#panel.tab, branch });
    this.#showBanner();
    this.#panel.show(this.#position);
    this.lists.point(at, Boolean(made));
    this.onShow();
    if (!made || (line && depth)) return {};
    return { marked: made.cost >= NEGLIGIBLE ? made.better : made.played };
  }

  #showBanner() {
    const { viewer, found, subject } = this;
    const busy = Boolean(this.#position.awaited);
    if (viewer.line) {
      const words = t(`review.in_line.${this.#position.lineName}`, { number: viewer.at + 1 });
      const action = { label: t("review.to_deal"), act: () => this.#leaveLine() };
      return this.#banner.show({ wordings: [[words]], action, busy, tone: "line" });
    }
    const isStuck = this.#waiting.action && (this.missing.luck || this.missing.players);
    if (!found.players[subject] || isStuck) return this.#banner.show(this.#waiting);
    const key = this.keyMoment;
    const isAway = key !== null && key !== viewer.at;
    const action = isAway ? { label: t("review.to_key"), act: () => this.visit(key) } : null;
    const wordings = verdictWordings(found, this.replay, subject);
    this.#banner.show({ wordings, action, busy: busy || !found.has_luck });
  }
}

/** @param {PartialReview} found */
function readyParts({ players, has_luck }) {
  const seats = players.flatMap((player, seat) => (player ? [`${seat}`] : []));
  return has_luck ? [...seats, "luck"] : seats;
}
