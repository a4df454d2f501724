// The table's page. It keeps the latest state, and hands each part of the screen its share.

import { iconButton, openDialog, toast } from "../common/dialogs.js";
import { h, set } from "../common/dom.js";
import { frame } from "../common/frame.js";
import { explain, SENTENCE_GAP, t } from "../common/words.js";
import { RefusedError } from "../transport/errors.js";
import { isOnDevice, transport } from "../transport/index.js";
import { chooseKey, privateLink, sendAway } from "./arrival.js";
import { Feed, nameOf } from "./feed.js";
import { Line } from "./line.js";
import { Newcomer } from "./newcomer.js";
import { tableNews } from "./news.js";
import { Panel } from "./panel.js";
import { Play } from "./play.js";
import { reactionPicker, SIGNS } from "./reactions.js";
import { eveningScores, ownRow } from "./scores.js";
import { Tally } from "./tally.js";
import { showTitle } from "./title.js";
import { keepCopies, noteVisit } from "./visit.js";

/** @param {string} code */
export async function show(code) {
  // A private link to this very page changes only the hash, which loads nothing.
  addEventListener("hashchange", () => privateLink() && location.reload());
  frame({ title: "", kind: "table" }, waitingFor(code));
  const { key, note } = await chooseKey(code);
  new TablePage(code, key);
  if (note) toast(note);
}

/** @param {string} code */
function waitingFor(code) {
  const words = t(isOnDevice(code) ? "device.starting" : "connecting");
  return h("p", { class: "arriving", role: "status" }, words);
}

class TablePage {
  #feed = new Feed();
  /** @type {HTMLDialogElement[]} Those that a new deal, or the end of one, closes. */
  #dialogs = [];
  /** @type {import("./door.js").LockedDoor | undefined} */
  #door;
  /** @type {import("./lobby.js").Lobby | undefined} */
  #lobby;
  #tally = new Tally(() => this.#showSeason());
  #before = h("div", { class: "before", hidden: true });
  #opener = iconButton("people", t("table"), () =>
    this.#withLobby((lobby) => this.#open(t("table"), lobby.element)),
  );

  /**
   * @param {string} code
   * @param {string} key
   */
  constructor(code, key) {
    this.code = code;
    this.key = key;
    this.isRemote = !isOnDevice(code);
    this.line = new Line((connected) => this.#join(connected), this.isRemote);
    const { ask, connection } = this.line;
    this.newcomer = new Newcomer(code, ask);
    this.panel = new Panel(ask, this.newcomer);
    this.play = new Play(code, this.#feed, connection, ask, () => this.#draw());
    this.waiting = waitingFor(code);
    this.reactions = set(reactionPicker(ask), { hidden: true });
    const tools = [this.isRemote && this.reactions, set(this.#opener, { hidden: true })];
    const parts = [this.waiting, this.#before, this.play.element];
    frame({ title: this.#title, kind: "table", tools }, ...parts);
  }

  get #title() {
    return this.#feed.table?.name || (this.isRemote ? this.code : t("table"));
  }

  /**
   * @param {(up: boolean) => void} connected
   * @returns {TableConnection}
   */
  #join(connected) {
    return transport.joinTable(this.code, this.key, {
      state: (state) => this.#receive(state),
      door: (door) => this.#waitAtDoor(door),
      reaction: (news) => this.#react(news),
      refused: (refusal, final) => this.#refused(refusal, final),
      connected,
    });
  }

  /** @param {DeviceState} state */
  #receive(state) {
    const change = this.#feed.take(state);
    const { old, table, scene, isNew, ended } = change;
    if (isNew || ended) this.#closeDialogs();
    this.waiting.remove();
    this.#door?.show(null);
    set(this.reactions, { hidden: false });
    this.play.update(state, change);
    this.#lobby?.show(table, scene);
    if (state.table) {
      noteVisit(this.key, table, scene);
      showTitle(this.#title, table);
      this.newcomer.show(table);
      this.#tally.show(table);
      keepCopies(this.key, old, table);
    }
    this.#draw(change.fresh);
    if (old && state.table) this.#announce(old, table);
    const isAlone = this.#feed.isDealt && table.deal?.among_bots && !table.requests.length;
    if (!this.#lobby && state.table && !isAlone) void this.#withLobby(() => this.#draw());
  }

  /**
   * A deal among bots starts without the lobby, which is loaded when it is first needed.
   * @param {(lobby: import("./lobby.js").Lobby) => void} use
   */
  #withLobby(use) {
    if (this.#lobby) return use(this.#lobby);
    const { code, key, line } = this;
    const [sayWho, showSeason] = [() => this.newcomer.sayWho(), () => this.#showSeason()];
    const load = () => import("./lobby.js");
    return line.withModule(load, ({ Lobby }) => {
      this.#lobby ??= new Lobby({ code, key, line, sayWho, showSeason });
      if (this.#feed.table) this.#lobby.show(this.#feed.table, this.#feed.scene);
      use(this.#lobby);
    });
  }

  /** @param {Played[]} fresh */
  #draw(fresh = []) {
    const { table, scene, isDealt } = this.#feed;
    if (!table) return;
    const hasPanel = this.panel.show(table, scene, isDealt);
    set(this.#before, { hidden: isDealt });
    set(this.#opener, { hidden: !isDealt });
    if (isDealt) {
      this.#before.replaceChildren();
    } else if (this.#lobby && !this.#before.hasChildNodes()) {
      this.#closeDialogs();
      this.#before.append(this.panel.element, this.#tally.element, this.#lobby.element);
    }
    this.play.show(hasPanel ? this.panel.element : null, this.#tally.element, fresh);
    document.title = `${this.play.isAwaited ? `● ${t("your_turn")}` : this.#title} · NLK`;
  }

  /**
   * @param {TableInfo} old
   * @param {TableInfo} table
   */
  #announce(old, table) {
    const { evening } = table;
    const wasOver = !!old.evening?.ended && old.evening.number === evening?.number;
    if (evening?.ending === "target" && !wasOver && this.#feed.isDealt) {
      this.#open(
        t("evening.over"),
        h("div", { class: "tally" }, ...eveningScores(evening, ownRow(table))),
      );
    }
    const news = this.isRemote ? tableNews(old, table) : [];
    if (news.length) toast(news.join(SENTENCE_GAP));
  }

  /** @param {Door} door */
  #waitAtDoor(door) {
    // A watcher who has lost the right to watch must not be left with a table that stands still.
    if (this.#feed.table) return location.reload();
    const load = () => import("./door.js");
    void this.line.withModule(load, ({ LockedDoor }) => {
      if (this.#feed.table) return;
      if (!this.#door) {
        this.#door = new LockedDoor(this.code, this.line.ask);
        this.waiting.replaceWith(this.#door.element);
      }
      this.#door.show(door);
    });
  }

  /**
   * @param {string} title
   * @param {HTMLElement} content
   */
  #open(title, content) {
    this.#dialogs = [...this.#dialogs.filter(({ open }) => open), openDialog(title, content)];
  }

  #closeDialogs() {
    for (const dialog of this.#dialogs.splice(0)) dialog.close();
  }

  #showSeason() {
    const load = () => import("./season.js");
    return this.line.withModule(load, ({ SeasonDialog }) => {
      if (this.#feed.table) new SeasonDialog(this.#feed.table, this.key, this.line.ask);
    });
  }

  /** @param {Reacted} news */
  #react(news) {
    const { table } = this.#feed;
    if (!table || this.play.react(news)) return;
    toast(`${nameOf(table, news.player) || t("watcher")}: ${SIGNS[news.reaction]}`);
  }

  /**
   * @param {Error} refusal
   * @param {boolean} final
   */
  #refused(refusal, final) {
    if (final) {
      this.line.end();
      void sendAway(this.code, this.key, refusal);
    } else if (refusal instanceof RefusedError && refusal.code === "name_known") {
      const { player, name } = refusal.reasons[0].details;
      this.newcomer.askIfKnown({ id: player, name });
    } else toast(explain(refusal));
  }
}
