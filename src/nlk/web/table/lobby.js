// Everything about a table but its cards. It is the page before a deal, and a dialog during one.

import { box } from "../board/notes.js";
import { fill, form, h, set } from "../common/dom.js";
import { prefer } from "../common/preferences.js";
import { t } from "../common/words.js";
import { isOnDevice } from "../transport/index.js";
import { Actions } from "./actions.js";
import { isGoing, isHost, isPassedRound, nameOf } from "./feed.js";
import { Invite } from "./invite.js";
import { nameInput, playerName } from "./people.js";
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
  /** @type {Scene | null} */
  #scene = null;
  /** @type {import("./host-parts.js").HostParts | undefined} */
  #hostParts;
  #seal = h("p", { class: "quiet seal" });
  #invite;
  #line;
  #roster;
  #settingsBox;
  #settings;
  #actions;
  #rename;

  /** @param {LobbyPage} page */
  constructor(page) {
    const { code, line } = page;
    const { ask } = line;
    this.#invite = isOnDevice(code) ? null : new Invite(code, ask);
    this.#line = line;
    this.#roster = new Roster(line);
    this.#settings = new SettingsForm(ask);
    this.#settingsBox = box(t("settings"), this.#settings.element, this.#seal);
    this.#actions = new Actions(page);
    this.#rename = new RenameForm(ask);
    this.element = h(
      "div",
      { class: "lobby" },
      this.#invite && box(t("invite"), this.#invite.element),
      box(t("players"), this.#roster.element),
      this.#settingsBox,
      box(t("actions"), this.#actions.element, this.#rename.element),
    );
  }

  /**
   * @param {TableInfo} table
   * @param {Scene | null} scene
   */
  show(table, scene) {
    const { deal } = table;
    this.#scene = scene;
    this.#actions.show(table, scene);
    // Most states bring only a move, which changes nothing of the rest.
    if (table === this.#shown) return;
    this.#shown = table;
    this.#invite?.show(table);
    this.#roster.show(table);
    this.#settings.show(table);
    this.#hostParts?.show(table, scene);
    if (isHost(table) && !this.#hostParts) this.#addHostParts();
    this.#rename.show(table);
    fill(this.#seal, deal && isGoing(table, scene) && t("seal", { hash: deal.hash }));
  }

  #addHostParts() {
    const load = () => import("./host-parts.js");
    void this.#line.withModule(load, ({ HostParts }) => {
      if (this.#hostParts || !this.#shown) return;
      this.#hostParts = new HostParts(this.#line.ask);
      this.#settingsBox.before(this.#hostParts.eveningBox);
      this.#actions.element.before(this.#hostParts.requests.element);
      this.#hostParts.show(this.#shown, this.#scene);
    });
  }
}

class RenameForm {
  #input = nameInput();
  #name = "";

  /** @param {Send} send */
  constructor(send) {
    const rename = () => {
      prefer({ name: this.#input.value.trim() });
      return send({ type: "sit", name: playerName() });
    };
    this.element = form(rename, this.#input, h("button", { class: "button" }, t("rename")));
  }

  /** @param {TableInfo} table It has the name, which a new browser does not know. */
  show(table) {
    const name = nameOf(table, table.you);
    // News of anything else must not wipe out what is being typed.
    if (name !== this.#name) this.#input.value = this.#name = name;
    set(this.element, { hidden: !table.you || isPassedRound(table) });
  }
}
