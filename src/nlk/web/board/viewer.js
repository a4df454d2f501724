// A whole deal to step through, with every hand open.

import { iconButton } from "../common/dialogs.js";
import { fill, h, set, shortcuts } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { t } from "../common/words.js";
import { Board } from "./board.js";
import { Log } from "./notes.js";

const PLAYING_EVERY = 700;

export class Viewer {
  at = 0;
  board = new Board();
  log = new Log();
  /** @type {(at: number) => Partial<import("./board.js").Showing>} Called at every moment shown. */
  onShow = () => ({});
  #playing = 0;
  #replay;

  /** @param {Replay} replay */
  constructor(replay) {
    this.#replay = replay;
    this.players = replay.names.map((name, seat) => ({ name, bot: replay.bots[seat] }));
    const last = replay.steps.length;
    /** @type {Record<string, () => void>} */
    const keys = {
      Home: () => this.go(0),
      ArrowLeft: () => this.go(this.at - 1),
      ArrowRight: () => this.go(this.at + 1),
      End: () => this.go(last),
    };
    this.slider = h("input", { type: "range", min: 0, max: last, "aria-label": t("move_number") });
    this.slider.addEventListener("input", () => this.go(Number(this.slider.value)));
    this.toggle = iconButton("play", t("autoplay"), () => this.#play(!this.#playing));
    this.counter = h("span", { class: "counter" });
    const controls = h(
      "div",
      { class: "stepper" },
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

  /** @param {number} at */
  go(at) {
    this.#play(false);
    this.#show(at);
  }

  /** Shows the same moment again, without stopping the autoplay. */
  redraw() {
    this.#show(this.at);
  }

  /** @param {boolean} on */
  #play(on) {
    clearInterval(this.#playing);
    const advance = () =>
      this.at < this.#replay.steps.length ? this.#show(this.at + 1) : this.#play(false);
    this.#playing = on ? setInterval(advance, PLAYING_EVERY) : 0;
    set(fill(this.toggle, icon(on ? "pause" : "play")), { "aria-pressed": String(on) });
  }

  /** @param {number} wanted */
  #show(wanted) {
    const { scenes, steps, dealer } = this.#replay;
    const at = Math.max(0, Math.min(wanted, steps.length));
    const fresh = at === this.at + 1 ? [steps[at - 1]] : [];
    const [scene, players] = [scenes[at], this.players];
    this.at = at;
    this.slider.value = String(at);
    fill(this.counter, `${at} / ${steps.length}`);
    const me = scene.result?.loser ?? scene.turn;
    const showing = { scene, players, bottom: 0, me, dealer, active: false, last: steps[at - 1] };
    this.board.show({ ...showing, aid: "hands", ...this.onShow(at) }, fresh);
    this.log.show(steps.slice(Math.max(0, at - 30), at), players);
  }
}
