// A deal as its player sees it: the board, what helps them move, and the notes beside it.

import { Board } from "../board/board.js";
import { about } from "../board/narration.js";
import { Log } from "../board/notes.js";
import { isGuided } from "../coach/guide.js";
import { h, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { cueEnd, cueTurn } from "./cues.js";
import { Curtain } from "./curtain.js";
import { Hints } from "./hints.js";
import { timeOutRemark } from "./news.js";
import { showReaction } from "./reactions.js";
import { Tools } from "./tools.js";
import { Turns } from "./turns.js";
import { Waiting } from "./waiting.js";

export class Play {
  /** Whether the table waits for this player. It does not for a premove or an automatic move. */
  isAwaited = false;
  #board = new Board((move) => this.hints.check(move, () => this.turns.tap(move)));
  #log = new Log();
  #notes = h("div", { class: "notes" }, this.#log.element);
  element = h("div", { class: "with-notes", hidden: true }, this.#board.element, this.#notes);
  #feed;

  /**
   * @param {string} code
   * @param {import("./feed.js").Feed} feed
   * @param {TableConnection} connection
   * @param {Send} send
   * @param {() => void} onChange Called when there is something new to show, but no new state.
   */
  constructor(code, feed, connection, send, onChange) {
    this.#feed = feed;
    const guided = isGuided(code);
    this.turns = new Turns(connection, onChange, guided);
    this.hints = new Hints(connection, guided, () => {
      onChange();
      this.#board.sayPrompt();
    });
    this.curtain = new Curtain(send);
    this.waiting = new Waiting(send);
    const { felt } = this.#board;
    felt.element.append(this.waiting.bar);
    felt.rightTools.append(this.hints.button, this.waiting.offer);
    this.tools = new Tools(felt, this.turns);
  }

  /** @returns {Reader} */
  get #reader() {
    return this.curtain.isPassed ? null : (this.#feed.table?.seat ?? null);
  }

  /**
   * @param {DeviceState} state
   * @param {ReturnType<import("./feed.js").Feed["take"]>} change
   */
  update(state, { table, scene, isNew, undone, ended }) {
    const { deal, seat } = table;
    this.curtain.update(state);
    this.turns.update(table, state);
    this.hints.update(table, scene, this.turns.active);
    if (ended) cueEnd(seat !== null && scene?.result?.loser === seat);
    if (isNew && deal) this.#board.say(about("deals_now", deal.dealer, deal.seats, this.#reader));
    if (isNew) this.#board.startAnew();
    if (undone) this.#board.say(t("undo.done"));
    this.waiting.show(table, state);
    this.#log.show(this.#feed.steps, deal?.seats ?? [], this.#reader, this.#feed.timedOut);
  }

  /**
   * @param {HTMLElement | null} panel In place of the hand.
   * @param {HTMLElement} tally
   * @param {Played[]} fresh
   */
  show(panel, tally, fresh) {
    const { table, scene, steps, isDealt } = this.#feed;
    const { active, automatic, premove, dropped, canPlayOut } = this.turns;
    const isAwaited = active && !automatic && (this.isAwaited || !this.turns.marked);
    if (isAwaited && !this.isAwaited) cueTurn();
    this.isAwaited = isAwaited;
    set(this.element, { hidden: !isDealt });
    if (!table?.deal || !isDealt) return;
    if (tally.parentElement !== this.#notes) this.#notes.append(tally);
    const { deal, seat } = table;
    const cut =
      deal.cutter === seat ? t("task.cut") : t("cuts", { name: deal.seats[deal.cutter].name });
    this.tools.show(table, scene);
    this.#board.show(
      {
        scene,
        players: deal.seats,
        bottom: seat ?? 0,
        me: seat,
        reader: seat,
        dealer: deal.dealer,
        aid: deal.open_hands ? "hands" : deal.tracker ? "tracker" : null,
        active,
        automatic,
        premoves: !panel && scene?.phase === 2,
        queued: premove,
        dropped,
        remark: canPlayOut ? t("play_out.offer") : timeOutRemark(this.#feed, this.#reader),
        last: steps.at(-1),
        marked: this.turns.marked ?? this.hints.move,
        panel,
        advice: scene && this.hints.words(scene, deal.seats),
        prompt: scene ? undefined : [cut],
        ...this.curtain.changes(table, scene),
      },
      fresh,
    );
  }

  /**
   * @param {Reacted} news
   * @returns {boolean} Whether it could be shown on the board.
   */
  react(news) {
    return showReaction(news, this.#feed, this.#board);
  }
}
