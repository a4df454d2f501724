// For the host: people who say that a seat is theirs, or who knock at the locked table.

import { openDialog } from "../common/dialogs.js";
import { button, fill, h, list, set } from "../common/dom.js";
import { t } from "../common/words.js";

/** A tap sooner than this after the question came up was meant for a card, in milliseconds. */
const QUESTION_SEEN = 700;

export class Requests {
  /** The lobby's list, from which a question that was closed unanswered can still be answered. */
  element = h("div", { class: "stack requests" });
  /** @type {Set<string>} */
  #asked = new Set();
  /** @type {{id: string, dialog: HTMLDialogElement} | undefined} */
  #open;
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {TableInfo} table */
  show(table) {
    const waiting = table.requests;
    const ids = new Set(waiting.map(({ id }) => id));
    this.#asked = new Set([...this.#asked].filter((id) => ids.has(id)));
    list(
      set(this.element, { hidden: !waiting.length }),
      waiting,
      ({ id }) => id,
      () => h("div", { class: "aside stack" }),
      (row, request) => fill(row, h("p", {}, question(request)), this.#answers(request)),
    );
    if (this.#open && !ids.has(this.#open.id)) this.#open.dialog.close();
    const next = waiting.find(({ id }) => !this.#asked.has(id));
    if (next && !this.#open?.dialog.open) this.#ask(next, table);
  }

  /**
   * @param {Knocking} request
   * @param {TableInfo} table
   */
  #ask(request, { members }) {
    const { id, kind, name, player } = request;
    const isHere = members.some((member) => member.id === player && member.online);
    const answers = this.#answers(request);
    const hold = (/** @type {boolean} */ on) => {
      for (const answer of answers.children) set(answer, { "aria-disabled": on });
    };
    hold(true);
    setTimeout(() => hold(false), QUESTION_SEEN);
    const dialog = openDialog(
      t("asked.title"),
      h("p", {}, question(request)),
      kind === "claim" && h("p", { class: "quiet" }, t("asked.effect", { name })),
      isHere && h("p", { class: "aside" }, t("asked.is_here", { name })),
      answers,
    );
    this.#asked.add(id);
    this.#open = { id, dialog };
  }

  /** @param {Knocking} request */
  #answers({ id, kind, name }) {
    /** @type {(agree: boolean) => () => void} */
    const answer = (agree) => () => this.#send({ type: "answer", request: id, agree });
    const yes = kind === "claim" ? t("asked.it_is", { name }) : t("asked.let_in");
    return h(
      "div",
      { class: "row" },
      button(t("asked.no"), answer(false)),
      button(yes, answer(true), { class: "button primary" }),
    );
  }
}

/** @param {Knocking} request */
function question({ kind, name, tag }) {
  return t(`asked.${kind}`, { name, tag });
}
