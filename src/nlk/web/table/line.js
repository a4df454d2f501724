// The line to a table, as the player meets it. A move names its place in the deal, and so may wait
// for the network. Anything else that is tapped happens now or never, and the player is told which.

import { topDialog } from "../common/back.js";
import { toast } from "../common/dialogs.js";
import { fill, h } from "../common/dom.js";
import { t } from "../common/words.js";

/** @typedef {(request: TableRequest) => Promise<Ack | null>} Ask Null if it was not done. */

export class Line {
  #banner = h("p", { class: "offline", role: "status" });
  #isUp = true;
  /** Withdraws what has been asked and not yet answered. */
  #asked = new AbortController();
  #connection;

  /**
   * @param {(connected: (up: boolean) => void) => TableConnection} connect
   * @param {boolean} isRemote Whether a network lies between, which may fail without a word.
   */
  constructor(connect, isRemote) {
    this.#connection = connect((up) => this.#connected(up));
    if (!isRemote) return;
    // A phone that wakes up would send again what was tapped just before it slept.
    document.addEventListener("visibilitychange", () => document.hidden || this.#withdraw());
    addEventListener("pagehide", () => this.#withdraw());
    new MutationObserver(() => this.#raiseBanner()).observe(document.body, { childList: true });
  }

  /** For requests that name their place in the deal. */
  get connection() {
    return this.#connection;
  }

  /** @type {Ask} */
  ask = async (request) => {
    if (!this.#isUp) {
      toast(t("offline.not_done"));
      return null;
    }
    const { signal } = this.#asked;
    const ack = await this.#connection.send(request, { signal });
    if (!ack && signal.aborted) toast(t("offline.unsure"));
    return ack;
  };

  /**
   * Loads a module that few visits need. It is not tried offline: a browser remembers the failure.
   * @template M
   * @param {() => Promise<M>} load
   * @param {(module: M) => unknown} use
   */
  async withModule(load, use) {
    if (!this.#isUp) return toast(t("offline.not_done"));
    await load().then(use, () => toast(t("unreachable")));
  }

  /** The table has sent this page away, and nothing will reconnect. */
  end() {
    fill(this.#banner);
  }

  /** @param {boolean} up */
  #connected(up) {
    if (up === this.#isUp) return;
    this.#isUp = up;
    if (!up) this.#withdraw();
    this.#raiseBanner();
    fill(this.#banner, !up && t("reconnecting"));
  }

  #withdraw() {
    this.#asked.abort();
    this.#asked = new AbortController();
  }

  /** Nothing outside an open dialog can be seen or heard. */
  #raiseBanner() {
    const top = topDialog() ?? document.body;
    if (this.#banner.parentElement !== top) top.append(this.#banner);
  }
}
