// The lobby's buttons. Each shows only to those who can use it, and only where it makes sense.

import { confirmFirst } from "../common/dialogs.js";
import { button, fill, h, list, set } from "../common/dom.js";
import { oneTap } from "../common/taps.js";
import { t } from "../common/words.js";
import { isOnDevice } from "../transport/index.js";
import { isGoing, isHost, isPassedRound } from "./feed.js";
import { claimable } from "./newcomer.js";
import { waysBack } from "./ways-back.js";

const MOST_MEMBERS = 9;

const loadLinks = () => import("./links.js");

/** @typedef {{id: string, label: string, act: () => unknown}} Action */

/** @type {(id: string, act: () => unknown, label?: string) => Action} */
const action = (id, act, label = t(id)) => ({ id, act, label });

export class Actions {
  element = h("div", { class: "actions" });
  /** @type {Action[]} */
  #actions = [];
  #page;
  #redraw = () => {};

  /** @param {import("./lobby.js").LobbyPage} page */
  constructor(page) {
    this.#page = page;
  }

  /**
   * @param {TableInfo} table
   * @param {Scene | null} scene
   */
  show(table, scene) {
    this.#redraw = () => this.show(table, scene);
    const all = [
      ...this.#inDeal(table, scene),
      ...(isOnDevice(table.code) ? [] : this.#withOthers(table)),
      isHost(table) && this.#grave("delete", { type: "delete" }),
    ];
    this.#actions = all.flatMap((one) => one || []);
    list(
      this.element,
      this.#actions,
      ({ id }) => id,
      ({ id }) => {
        const act = oneTap(() => this.#actions.find((one) => one.id === id)?.act());
        return button("", act);
      },
      (element, { label }) => fill(element, label),
    );
    set(this.element, { hidden: !this.#actions.length });
  }

  /**
   * @param {TableInfo} table
   * @param {Scene | null} scene
   */
  #inDeal(table, scene) {
    const { deal, seat, you, paused } = table;
    if (!deal || !isGoing(table, scene)) return [];
    const { ask } = this.#page.line;
    const plays = !!you && seat !== null && !!scene;
    const holds = plays && (scene.phase === 1 || scene.piles[seat].cards > 0);
    const pause = () => ask({ type: "pause", on: !paused });
    const rest = () => ask({ type: "cover", player: you });
    return [
      isHost(table) && action("pause", pause, t(paused ? "resume" : "pause")),
      holds && !isPassedRound(table) && !deal.seats[seat].covered && action("rest", rest),
      holds && this.#grave("concede", { type: "concede", deal: deal.number }),
      isHost(table) && this.#grave("abandon", { type: "abandon", deal: deal.number }),
    ];
  }

  /** @param {TableInfo} table */
  #withOthers(table) {
    const { code, you, locked, members, past } = table;
    const { line, key, sayWho, showSeason } = this.#page;
    const { ask } = line;
    const screen = () => line.withModule(loadLinks, (links) => links.showScreenLink(code));
    const move = () => line.withModule(loadLinks, (links) => links.showPrivateLink(code, key));
    const program = () => line.withModule(loadLinks, (links) => links.inviteProgram(code, ask));
    const me = members.find(({ id }) => id === you);
    const sitOut = () => ask({ type: "sit_out", on: !me?.sitting_out });
    const lock = () => ask({ type: "lock", on: true });
    const hasRoom = members.length < MOST_MEMBERS;
    return [
      past.length > 0 && action("season", showSeason),
      action("screen", screen),
      me && action("sit_out", sitOut, t(me.sitting_out ? "deal_me_in" : "sit_out.me")),
      me && action("move_seat", move),
      me && !isHost(table) && claimable(table).length > 0 && action("claim", sayWho),
      ...waysBack(code, key).map(({ go, label }, index) =>
        action(`back ${index}`, () => go().then(this.#redraw), label),
      ),
      isHost(table) && !locked && action("lock", lock),
      isHost(table) && hasRoom && action("invite_program", program),
      me && this.#grave("leave", { type: "leave" }),
    ];
  }

  /**
   * Something that cannot be undone.
   * @param {string} name
   * @param {TableRequest} request For this deal, even if another begins while they think.
   */
  #grave(name, request) {
    const { line, code } = this.#page;
    const question = name === "delete" && isOnDevice(code) ? "delete.sure_here" : `${name}.sure`;
    return action(name, () => confirmFirst(t(name), t(question), () => line.ask(request)));
  }
}
