// Everything about a table but its cards. It is the page before a deal, and a dialog during one.

import { box } from "../board/notes.js";
import { confirmFirst, copyField, openDialog } from "../common/dialogs.js";
import { button, fill, h, set } from "../common/dom.js";
import { t } from "../common/words.js";
import { isOnDevice, transport } from "../transport/index.js";
import { invite } from "./invite.js";
import { newKey } from "./keys.js";
import { sitForm } from "./people.js";
import { Roster } from "./roster.js";
import { SettingsForm } from "./settings-form.js";

export class Lobby {
  /** @type {TableInfo | undefined} */
  #table;
  /** @type {Promise<Invitation> | undefined} */
  #invitation;
  #invite = h("div", { class: "stack" });
  #inviteBox = box(t("invite"), this.#invite);
  #seal = h("p", { class: "quiet seal" });

  /**
   * @param {Send} send
   * @param {string} key
   */
  constructor(send, key) {
    const deal = () => this.#table?.deal?.number;
    /** @type {(name: string, request: () => TableRequest) => HTMLElement} */
    const grave = (name, request) =>
      button(t(name), () => {
        const asked = request(); // For this deal, even if another begins while they think.
        confirmFirst(t(name), t(`${name}.sure`), () => send(asked));
      });
    this.people = new Roster(send);
    this.settings = new SettingsForm(send);
    this.rename = sitForm(t("rename"), send, "button");
    this.buttons = {
      pause: button("", () => send({ type: "pause", on: !this.#table?.paused })),
      lock: button("", () => send({ type: "lock", on: !this.#table?.locked })),
      move: button(t("move_seat"), () => this.#showPrivateLink(key)),
      program: button(t("invite_program"), () => this.#inviteProgram(send)),
      rest: button(t("rest"), () => send({ type: "cover", player: this.#table?.you })),
      concede: grave("concede", () => ({ type: "concede", deal: deal() })),
      abandon: grave("abandon", () => ({ type: "abandon", deal: deal() })),
      leave: grave("leave", () => ({ type: "leave" })),
      delete: grave("delete", () => ({ type: "delete" })),
    };
    this.actions = box(
      t("actions"),
      h("div", { class: "actions" }, ...Object.values(this.buttons)),
      this.rename,
    );
    this.element = h(
      "div",
      { class: "lobby" },
      this.#inviteBox,
      box(t("players"), this.people.element),
      box(t("settings"), this.settings.element, this.#seal),
      this.actions,
    );
  }

  /**
   * @param {TableInfo} table
   * @param {Scene | null} scene
   */
  show(table, scene) {
    this.#table = table;
    const { you, deal, seat } = table;
    const host = !!you && you === table.host;
    const going = !!deal && !deal.abandoned && !scene?.result;
    const playing =
      going && seat !== null && !!scene && (scene.phase === 1 || scene.piles[seat].cards > 0);
    this.people.show(table);
    this.settings.show(table);
    fill(this.#seal, going && t("seal", { hash: deal.hash }));
    const { pause, lock, rest, concede, abandon } = this.buttons;
    set(this.actions, { hidden: !you });
    set(fill(pause, t(table.paused ? "resume" : "pause")), { hidden: !host || !going });
    set(fill(lock, t(table.locked ? "unlock" : "lock")), { hidden: !host });
    set(rest, { hidden: !playing || deal.seats[seat].covered });
    set(concede, { hidden: !playing });
    set(abandon, { hidden: !host || !going });
    set(this.buttons.program, { hidden: !host || table.members.length === 9 });
    set(this.buttons.delete, { hidden: !host });
    if (isOnDevice(table.code)) this.#hideWhatNeedsAServer(table.members.length > 1);
    else this.#loadInvitation(table.code);
  }

  /** @param {boolean} isPassed Whether several people share the device. */
  #hideWhatNeedsAServer(isPassed) {
    const { lock, move, program, leave, rest } = this.buttons;
    const parts = [this.#inviteBox, lock, move, program, leave];
    for (const part of isPassed ? [...parts, rest, this.rename] : parts)
      set(part, { hidden: true });
  }

  /** @param {string} code */
  #loadInvitation(code) {
    if (this.#invitation) return;
    this.#invitation = transport.invitation(code);
    this.#invitation.then(
      (invitation) => fill(this.#invite, ...invite(code, invitation)),
      () => (this.#invitation = undefined), // The next news of the table tries again.
    );
  }

  /** @param {string} key */
  async #privateLink(key) {
    const invitation = await this.#invitation?.catch(() => undefined);
    return `${invitation?.link ?? location.href.split("#")[0]}#seat=${key}`;
  }

  /** @param {Send} send */
  async #inviteProgram(send) {
    const [key, title] = [newKey(), t("invite_program")];
    send({ type: "invite", key, name: t("program") });
    const command = `nlk connect "${await this.#privateLink(key)}" -- nlk engine`;
    openDialog(title, h("p", {}, t("invite_program.how")), copyField(title, command));
  }

  /** @param {string} key */
  async #showPrivateLink(key) {
    const link = await this.#privateLink(key);
    openDialog(t("move_seat"), h("p", {}, t("move_seat.how")), copyField(t("move_seat"), link));
  }
}
