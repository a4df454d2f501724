// Hints on request, a warning before a very bad move, and the tutorial's guided deal.

import { adviceWords, points } from "../coach/figures.js";
import { confirmFirst, iconButton } from "../common/dialogs.js";
import { set, shortcuts } from "../common/dom.js";
import { preferences } from "../common/preferences.js";
import { t } from "../common/words.js";

export class Hints {
  button = iconButton("bulb", t("hint"), () => this.#ask());
  /** @type {{deal: number, step: number} | null} The choice that this player faces. */
  #facing = null;
  /** @type {Advice | undefined} */
  #advice;
  #connection;
  #guided;
  #onChange;

  /**
   * @param {TableConnection} connection
   * @param {boolean} guided Whether to give every hint unasked.
   * @param {() => void} onChange
   */
  constructor(connection, guided, onChange) {
    this.#connection = connection;
    this.#guided = guided;
    this.#onChange = onChange;
    shortcuts((key) => key === "h" && (void this.#ask(), true));
  }

  get move() {
    return this.#advice?.move;
  }

  /**
   * @param {Scene} scene
   * @param {Sitter[]} players
   */
  words(scene, players) {
    return this.#advice && adviceWords(this.#advice, scene, players);
  }

  /**
   * @param {TableInfo} table
   * @param {Scene | null} scene
   * @param {boolean} active
   */
  update({ hints, deal }, scene, active) {
    const facing =
      hints && active && deal && scene && scene.legal.length > 1
        ? { deal: deal.number, step: scene.step }
        : null;
    set(this.button, { hidden: !facing });
    if (facing?.deal === this.#facing?.deal && facing?.step === this.#facing?.step) return;
    [this.#facing, this.#advice] = [facing, undefined];
    if (this.#guided) void this.#ask();
  }

  /**
   * Plays the move, but first asks if it is very bad and this player wants to be warned.
   * @param {string} move
   * @param {() => void} play
   */
  async check(move, play) {
    const facing = this.#facing;
    if (!facing || !(preferences.warnings || this.#guided) || move === this.move) return play();
    const verdict = (await this.#connection.send({ type: "hint", ...facing, move }))?.verdict;
    const playIfStillThere = () => facing === this.#facing && play();
    if (verdict?.grade !== "very_bad") playIfStillThere();
    else
      confirmFirst(
        t("hint.anyway"),
        t("hint.warning", { cost: points(verdict.cost) }),
        playIfStillThere,
      );
  }

  async #ask() {
    const facing = this.#facing;
    const answer = facing && (await this.#connection.send({ type: "hint", ...facing }));
    if (answer && facing === this.#facing) {
      this.#advice = answer.advice;
      this.#onChange();
    }
  }
}
