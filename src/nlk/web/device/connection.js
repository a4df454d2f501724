// A place at a table that is on this device.

import { RefusedError } from "../transport/errors.js";
import { makeIfOrdered } from "./ordering.js";

/** @implements {TableConnection} */
export class DeviceConnection {
  #ask;
  #listener;

  /**
   * @param {import("./runtime.js").Runtime} runtime
   * @param {(method: string, ...args: unknown[]) => Promise<any>} ask Calls the worker.
   * @param {string} code
   * @param {TableListener} listener
   */
  constructor(runtime, ask, code, listener) {
    this.#ask = ask;
    this.#listener = listener;
    const join = () =>
      makeIfOrdered(code, (wanted) => ask("createTable", wanted, code))
        .then(() => ask("joinTable", code))
        .catch((error) => this.#refused(error, true));
    const catchUp = () => ask("catchUp").catch((error) => this.#refused(error, false));
    runtime.onNews = (news) => this.#receive(news);
    runtime.onChanged = (changed) => changed === code && void catchUp();
    // A frozen tab may have missed the others' news, and one that was left has lost its worker.
    document.addEventListener("visibilitychange", () => document.hidden || void catchUp());
    addEventListener("pageshow", (event) => event.persisted && void join());
    void join();
  }

  /**
   * @param {TableRequest} request
   * @param {SendOptions} options
   * @returns {Promise<Ack | null>}
   */
  send(request, { quiet = false, signal } = {}) {
    return new Promise((resolve) => {
      if (signal?.aborted) return resolve(null);
      signal?.addEventListener("abort", () => resolve(null));
      this.#ask("send", request).then(resolve, (error) => {
        resolve(null);
        // A store that fails is told even for a move that plays itself, or the deal would just stall.
        const matters = !quiet || !(error instanceof RefusedError) || /^store/.test(error.code);
        if (matters && !signal?.aborted) this.#refused(error, false);
      });
    });
  }

  /** @param {Outgoing} news */
  #receive(news) {
    if (news.type === "state") this.#listener.state(news);
    else if (news.type === "reaction") this.#listener.reaction(news);
    else if (news.type === "refused") this.#refused(new RefusedError(news), news.final);
  }

  /**
   * @param {Error} error
   * @param {boolean} final
   */
  #refused(error, final) {
    const isLeaving = error instanceof RefusedError && error.code === "device_stopped";
    if (!isLeaving) this.#listener.refused(error, final);
  }
}
