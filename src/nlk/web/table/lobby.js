// Everything about a table but its cards. It is the page before a deal, and a dialog during one.

import { box } from "../board/notes.js";
import { fill, form, h, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { isOnDevice } from "../transport/index.js";
import { Actions } from "./actions.js";
import { EveningForm } from "./evening-form.js";
import { isGoing, isHost, isPassedRound } from "./feed.js";
import { Invite } from "./invite.js";
import { nameField } from "./people.js";
import { Requests } from "./requests.js";
import { Roster } from "./roster.js";
import { SettingsForm } from "./settings-form.js";

/**
 * @typedef {object} LobbyPage What the lobby needs of its page.
 * @property {string} code
 * @property {string} key
 * @property {import("./line.js").Line} line
 * @property {() => void} sayWho
 * @property {() => unknown} showSeason
 */

export class Lobby {
  /** @type {TableInfo | undefined} */
  #shown;
  #seal = h("p", { class: "quiet seal" });
  #invite;
  #requests;
  #roster;
  #evening;
  #eveningBox;
  #settings;
  #actions;
  #rename;

  /** @param {LobbyPage} page */
  constructor(page) {
    const { code, line } = page;
    const { ask } = line;
    this.#invite = isOnDevice(code) ? null : new Invite(code, ask);
    this.#requests = new Requests(ask);
    this.#roster = new Roster(line);
    this.#evening = new EveningForm(ask);
    this.#eveningBox = box(t("evening"), this.#evening.element);
    this.#settings = new SettingsForm(ask);
    this.#actions = new Actions(page);
    this.#rename = renameForm(ask);
    this.element = h(
      "div",
      { class: "lobby" },
      this.#invite && box(t("invite"), this.#invite.element),
      box(t("players"), this.#roster.element),
      this.#eveningBox,
      box(t("settings"), this.#settings.element, this.#seal),
      box(t("actions"), this.#requests.element, this.#actions.element, this.#rename),
    );
  }

  /**
   * @param {TableInfo} table
   * @param {Scene | null} scene
   */
  show(table, scene) {
    const { you, deal } = table;
    this.#requests.show(table);
    this.#actions.show(table, scene);
    // Most states bring only a move, which changes nothing of the rest.
    if (table === this.#shown) return;
    this.#shown = table;
    this.#invite?.show(table);
    this.#roster.show(table);
    this.#evening.show(table, scene);
    this.#settings.show(table);
    set(this.#eveningBox, { hidden: !isHost(table) });
    set(this.#rename, { hidden: !you || isPassedRound(table) });
    fill(this.#seal, deal && isGoing(table, scene) && t("seal", { hash: deal.hash }));
  }
}

/** @param {Send} send */
function renameForm(send) {
  const { input, read } = nameField();
  const rename = () => send({ type: "sit", name: read() });
  return form(rename, input, h("button", { class: "button" }, t("rename")));
}
