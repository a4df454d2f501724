// The table's page. It keeps the latest state, and hands each part of the screen its share.

import { currentAddress } from "../app/addresses.js";
import { Board } from "../board/board.js";
import { about } from "../board/narration.js";
import { Log } from "../board/notes.js";
import { iconButton, openDialog, toast } from "../common/dialogs.js";
import { fill, h, set } from "../common/dom.js";
import { frame, notice, retitle } from "../common/frame.js";
import { explain, t } from "../common/words.js";
import { RefusedError } from "../transport/errors.js";
import { isOnDevice, transport } from "../transport/index.js";
import { cueEnd, cueTurn } from "./cues.js";
import { Curtain } from "./curtain.js";
import { Hints } from "./hints.js";
import { forgetTable, tidyCode } from "./keys.js";
import { Lobby } from "./lobby.js";
import { keyInLink, noteVisit, useKey } from "./own-seat.js";
import { Panel } from "./panel.js";
import { reactionPicker, SIGNS } from "./reactions.js";
import { Tally } from "./tally.js";
import { Tools } from "./tools.js";
import { Turns } from "./turns.js";
import { Waiting } from "./waiting.js";

const LOG_WITH_HIDDEN_HANDS = 8;
const LOG_WITH_OPEN_HANDS = 200;
const GONE = ["no_table", "no_table_here", "no_server", "deleted"];

/** @param {string} typed */
export function show(typed) {
  // A private link to this very page changes only the hash, which loads nothing.
  addEventListener("hashchange", () => location.reload());
  return new TablePage(tidyCode(typed));
}

class TablePage {
  /** @type {TableInfo | undefined} */
  #table;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Played[]} */
  #steps = [];
  /** @type {HTMLDialogElement | undefined} */
  #dialog;
  /** Whether the table waits for this player. It does not for a premove or an automatic move. */
  #awaited = false;
  #board = new Board((move) => this.hints.check(move, () => this.turns.tap(move)));
  #log = new Log();
  #tally = new Tally();
  #offline = h("p", { class: "offline", role: "status" });
  #before = h("div", { class: "before", hidden: true });
  #during = h("div", { class: "with-notes", hidden: true });

  /** @param {string} code */
  constructor(code) {
    const key = (this.key = useKey(code, keyInLink() ?? undefined));
    this.code = code;
    this.title = isOnDevice(code) ? t("table") : code;
    this.connection = transport.joinTable(code, key, {
      state: (state) => this.#receive(state),
      reaction: (news) => this.#react(news),
      refused: (refusal, final) => this.#refused(refusal, final),
      connected: (up) => fill(this.#offline, !up && t("reconnecting")),
    });
    /** @type {Send} */
    const send = (request) => void this.connection.send(request);
    const guided = currentAddress().query.has("guide");
    this.turns = new Turns(this.connection, () => this.#draw(), guided);
    this.hints = new Hints(this.connection, guided, () => {
      this.#draw();
      this.#board.sayPrompt();
    });
    this.lobby = new Lobby(send, key);
    this.panel = new Panel(send);
    this.curtain = new Curtain(send);
    this.waiting = new Waiting(send);

    const { felt } = this.#board;
    felt.element.append(this.waiting.bar);
    felt.rightTools.append(this.hints.button, this.waiting.offer);
    this.tools = new Tools(felt, this.turns);
    const notes = [this.#log, this.#tally].map((part) => part.element);
    this.#during.append(this.#board.element, h("div", { class: "notes" }, ...notes));
    this.opener = iconButton("people", t("table"), () => this.#openLobby());
    const tools = [!isOnDevice(code) && reactionPicker(send), this.opener];
    frame({ title: this.title, kind: "table", tools }, this.#offline, this.#before, this.#during);
  }

  /** @param {DeviceState} state */
  #receive(state) {
    const old = this.#table;
    const table = (this.#table = state.table ?? /** @type {TableInfo} */ (old));
    const { deal } = table;
    const { scene } = state;
    const isNew = deal?.number !== old?.deal?.number;
    const undone = !isNew && deal?.undos !== old?.deal?.undos;
    const seen = isNew ? 0 : (this.#scene?.step ?? 0);
    const ended = !isNew && !!scene?.result && !this.#scene?.result;
    this.#scene = scene;
    if (state.table) noteVisit(this.key, table, scene);

    const from = state.steps[0]?.step ?? Infinity;
    const kept = isNew || undone ? [] : this.#steps.filter(({ step }) => step < from);
    const open = deal?.open_hands || scene?.result;
    this.#steps = [...kept, ...state.steps].slice(
      open ? -LOG_WITH_OPEN_HANDS : -LOG_WITH_HIDDEN_HANDS,
    );

    this.curtain.update(state);
    const reader = this.curtain.isPassed ? null : table.seat;
    this.turns.update(table, state);
    this.hints.update(table, scene, this.turns.active);
    if (ended) cueEnd(table.seat !== null && scene?.result?.loser === table.seat);
    if (isNew && deal) this.#board.say(about("deals_now", deal.dealer, deal.seats, reader));
    if (isNew || ended) this.#dialog?.close();
    if (isNew) this.#board.startAnew();
    if (undone) this.#board.say(t("undo.done"));

    retitle(table.settings.hints ? `${this.title} · ${t("hints_on")}` : this.title);
    this.lobby.show(table, scene);
    this.#tally.show(table);
    this.waiting.show(table, state);
    this.#log.show(this.#steps, deal?.seats ?? [], reader);
    this.#draw(old && !undone ? state.steps.filter(({ step }) => step > seen) : []);
  }

  /** @param {Played[]} fresh */
  #draw(fresh = []) {
    const [table, scene] = [this.#table, this.#scene];
    if (!table) return;
    const { deal, seat } = table;
    const { active, automatic, premove, dropped, canPlayOut } = this.turns;
    const awaited = active && !automatic && (this.#awaited || !this.turns.marked);
    if (awaited && !this.#awaited) cueTurn();
    this.#awaited = awaited;
    const panel = this.panel.show(table, scene) ? this.panel.element : null;
    const dealt = !!deal && !deal.abandoned;
    document.title = `${awaited ? `● ${t("your_turn")}` : this.title} · NLK`;
    set(this.#before, { hidden: dealt });
    set(this.#during, { hidden: !dealt });
    set(this.opener, { hidden: !dealt });
    if (!dealt) {
      this.#dialog?.close();
      if (this.#before.childElementCount < 2)
        this.#before.append(this.panel.element, this.lobby.element);
      return;
    }
    const cut =
      deal.cutter === seat ? t("task.cut") : t("cuts", { name: deal.seats[deal.cutter].name });
    const advice = scene && this.hints.words(scene, deal.seats);
    this.#before.replaceChildren();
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
        remark: canPlayOut ? t("play_out.offer") : null,
        last: this.#steps.at(-1),
        marked: this.turns.marked ?? this.hints.move,
        panel,
        advice,
        prompt: scene ? undefined : [cut],
        ...this.curtain.changes(table, scene),
      },
      fresh,
    );
  }

  #openLobby() {
    this.#dialog = openDialog(t("table"), this.lobby.element);
  }

  /** @param {Reacted} news */
  #react({ player, reaction }) {
    const seat = this.#table?.deal?.seats.findIndex(({ id }) => id === player) ?? -1;
    const name = this.#table?.members.find(({ id }) => id === player)?.name ?? t("watcher");
    if (this.#during.hidden || seat < 0) return toast(`${name}: ${SIGNS[reaction]}`);
    this.#board.felt.bubble(seat, SIGNS[reaction]);
    this.#board.say(`${name}: ${t(`reaction.${reaction}`)}`);
  }

  /**
   * @param {Error} refusal
   * @param {boolean} final
   */
  #refused(refusal, final) {
    if (!final) return toast(explain(refusal));
    const isGone = refusal instanceof RefusedError && GONE.includes(refusal.code);
    if (isGone) forgetTable(this.code);
    notice(explain(refusal));
  }
}
