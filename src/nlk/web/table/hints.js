// Hints on request, a warning before a very bad move, and the tutorial's guided deal.

import { adviceWords, points } from "../coach/figures.js";
import { confirmFirst, iconButton } from "../common/dialogs.js";
import { set, shortcuts } from "../common/dom.js";
import { preferences } from "../common/preferences.js";
import { t } from "../common/words.js";
import { isSamePlace, placeOf } from "./place.js";

export class Hints {
  button = iconButton("bulb", t("hint"), () => this.#ask());
  /** @type {import("./place.js").Place | null} The choice that this player faces. */
  #facing = null;
  /** @type {Advice | undefined} */
  #advice;
  /** Withdraws the questions about a choice that has passed. */
  #requests = new AbortController();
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
    shortcuts((key, { repeat }) => key === "h" && !repeat && (void this.#ask(), true));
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
      hints && active && deal && scene && scene.legal.length > 1 ? placeOf(deal, scene) : null;
    set(this.button, { hidden: !facing, "data-expected": hints });
    if (isSamePlace(facing, this.#facing)) return;
    this.#requests.abort();
    [this.#facing, this.#advice, this.#requests] = [facing, undefined, new AbortController()];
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
    const verdict = (await this.#send({ ...facing, move }))?.verdict;
    const playIfStillThere = () => facing === this.#facing && play();
    if (verdict?.grade !== "very_bad") playIfStillThere();
    else
      confirmFirst(
        t("hint.anyway"),
        t("hint.warning", { count: points(verdict.cost) }),
        playIfStillThere,
      );
  }

  /** @param {object} question */
  #send(question) {
    return this.#connection.send({ type: "hint", ...question }, { signal: this.#requests.signal });
  }

  async #ask() {
    const facing = this.#facing;
    const answer = facing && (await this.#send(facing));
    if (answer && facing === this.#facing) {
      this.#advice = answer.advice;
      this.#onChange();
    }
  }
}
