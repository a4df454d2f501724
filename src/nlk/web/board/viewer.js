// A whole deal to step through, with every hand open. A line of other moves may branch off it.

import { iconButton } from "../common/dialogs.js";
import { fill, h, set, shortcuts } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { oneTap } from "../common/taps.js";
import { t } from "../common/words.js";
import { Board } from "./board.js";
import { Log, OpenHands } from "./notes.js";

const PLAYING_EVERY = 700;
const LOGGED = 30;

/** @typedef {{steps: Played[], scenes: Scene[]}} Line Moves, and the scene after each. */

export class Viewer {
  /** How many of the deal's own moves are shown. A line branches off there. */
  at = 0;
  /** @type {Line | null} While there is one, the stepper goes through it. */
  line = null;
  /** How many of the line's moves are shown. */
  depth = 0;
  log = new Log();
  hands = new OpenHands();
  /** @type {() => Partial<import("./board.js").Showing>} Called at every moment shown. */
  onShow = () => ({});
  #playing = 0;
  #replay;
  #bottom;

  /**
   * @param {Replay} replay
   * @param {number} bottom The seat that is drawn nearest.
   * @param {(move: string) => void} onMove Gets a move that is tapped on the board.
   */
  constructor(replay, bottom, onMove) {
    this.#replay = replay;
    this.#bottom = bottom;
    this.board = new Board(onMove);
    this.players = replay.names.map((name, seat) => ({ name, bot: replay.bots[seat] }));
    /** @type {Record<string, () => void>} */
    const keys = {
      Home: () => this.seek(0),
      ArrowLeft: () => this.seek(this.#place - 1),
      ArrowRight: () => this.seek(this.#place + 1),
      End: () => this.seek(Infinity),
    };
    this.slider = h("input", { type: "range", min: 0, "aria-label": t("move_number") });
    this.slider.addEventListener("input", () => this.seek(Number(this.slider.value)));
    const playOrPause = oneTap(() => this.#play(!this.#playing));
    this.toggle = iconButton("play", t("autoplay"), playOrPause);
    this.counter = h("span", { class: "counter" });
    const controls = h(
      "div",
      { class: "stepper", "data-repeats": true },
      iconButton("first", t("to_start"), keys.Home),
      iconButton("back", t("step_back"), keys.ArrowLeft),
      this.toggle,
      iconButton("next", t("step_on"), keys.ArrowRight),
      iconButton("last", t("to_end"), keys.End),
      this.slider,
      this.counter,
    );
    this.element = this.board.element;
    this.element.classList.add("viewer");
    this.element.append(controls);
    shortcuts((key) => {
      keys[key]?.();
      return key in keys;
    });
  }

  get scene() {
    return this.line?.scenes[this.depth - 1] ?? this.#replay.scenes[this.at];
  }

  /** The moves of the line that lead to the scene. */
  get tried() {
    return this.line?.steps.slice(0, this.depth) ?? [];
  }

  /** @param {number} at A moment of the deal itself, which ends any line. */
  go(at) {
    this.line = null;
    this.seek(at);
  }

  /**
   * @param {Line} line It begins where the deal stands.
   * @param {number} depth
   */
  branch(line, depth) {
    if (!this.line) this.depth = 0;
    this.line = line;
    this.seek(depth);
  }

  /** @param {number} place In the line if there is one, and else in the deal. */
  seek(place) {
    this.#play(false);
    this.#show(place);
  }

  /** Shows the same moment again, without stopping the autoplay. */
  redraw() {
    this.#show(this.#place);
  }

  get #place() {
    return this.line ? this.depth : this.at;
  }

  get #steps() {
    return (this.line ?? this.#replay).steps;
  }

  /** @param {boolean} on */
  #play(on) {
    clearInterval(this.#playing);
    const advance = () =>
      this.#place < this.#steps.length ? this.#show(this.#place + 1) : this.#play(false);
    this.#playing = on ? setInterval(advance, PLAYING_EVERY) : 0;
    set(fill(this.toggle, icon(on ? "pause" : "play")), { "aria-pressed": String(on) });
  }

  /** @param {number} wanted */
  #show(wanted) {
    const steps = this.#steps;
    const place = Math.max(0, Math.min(wanted, steps.length));
    const fresh = place === this.#place + 1 ? [steps[place - 1]] : [];
    if (this.line) this.depth = place;
    else this.at = place;
    set(this.slider, { max: steps.length }).value = String(place);
    // In the deal it names the move about to be made, as a review does. A line counts those made.
    const number = this.line ? place : place + 1;
    const counted = number > steps.length ? t("review.end") : `${number} / ${steps.length}`;
    fill(this.counter, counted);
    set(this.slider, { "aria-valuetext": counted });
    set(this.element, { "data-line": !!this.line });

    const { scene, players, at } = this;
    const made = [...this.#replay.steps.slice(Math.max(0, at - LOGGED), at), ...this.tried];
    const [me, dealer] = [scene.result?.loser ?? scene.turn, this.#replay.dealer];
    const showing = { scene, players, bottom: this.#bottom, me, dealer, last: made.at(-1) };
    this.board.show({ ...showing, active: false, trials: !scene.result, ...this.onShow() }, fresh);
    this.hands.show(scene, players);
    this.log.show(made, players);
  }
}
