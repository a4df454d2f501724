// The page's end of the worker: it starts it, gives up on a start that hangs, and makes requests.

import { downloadRuntime } from "../app/offline.js";
import { RefusedError } from "../transport/errors.js";
import { isSupported } from "./support.js";

/** How many seconds a start may take, from a snapshot and without. */
const LIMITS = { restoring: 20, plain: 300 };

/** @param {string} code */
const refusal = (code) => new RefusedError({ code, details: {} });

export class Runtime {
  isUp = false;
  /** @type {(news: Outgoing) => void} Gets the messages of the table that the page has joined. */
  onNews = () => {};
  /** @type {(code: string) => void} Hears that another tab has changed a table. */
  onChanged = () => {};
  /** @type {(share: number) => void} Hears how much of the download has arrived. */
  onProgress = () => {};
  /** @type {Promise<Worker> | undefined} */
  #started;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, {resolve(result: any): void, reject(error: Error): void}>} */
  #pending = new Map();
  #nextId = 1;

  constructor() {
    // A page in the back-forward cache would hold on to the worker's memory.
    addEventListener("pagehide", () => this.#stop());
  }

  /** Resolves once requests are answered. After a failure, the next call tries again. */
  start() {
    return (this.#started ??= this.#launch().catch((error) => {
      this.#stop();
      throw error;
    }));
  }

  /**
   * Calls a method of nlk.device.host.
   * @param {string} method
   * @param {unknown[]} args
   * @returns {Promise<any>}
   */
  async call(method, ...args) {
    const [worker, id] = [await this.start(), this.#nextId++];
    worker.postMessage(JSON.stringify({ id, method, args }));
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
  }

  #stop() {
    this.#worker?.terminate();
    this.#started = this.#worker = undefined;
    this.isUp = false;
    for (const { reject } of this.#pending.values()) reject(refusal("device_stopped"));
    this.#pending.clear();
  }

  async #launch() {
    if (!isSupported()) throw refusal("device_unsupported");
    await downloadRuntime((share) => this.onProgress(share));
    return this.#startWorker("");
  }

  /**
   * @param {"" | "afresh"} name The second tells it to leave the snapshot alone.
   * @returns {Promise<Worker>}
   */
  #startWorker(name) {
    const url = new URL("worker.js", import.meta.url);
    const worker = (this.#worker = new Worker(url, { type: "module", name }));
    return new Promise((resolve, reject) => {
      let [restoring, seconds] = [false, 0];
      // Counted, not read from a clock, so that a sleeping phone's time is not held against it.
      const ticks = setInterval(() => {
        if (worker !== this.#worker) clearInterval(ticks);
        else if (++seconds > LIMITS[restoring ? "restoring" : "plain"]) fail("it took too long");
      }, 1000);
      const fail = (/** @type {string} */ reason) => {
        console.warn(`The worker did not start: ${reason}`);
        clearInterval(ticks);
        worker.terminate();
        if (restoring) resolve(this.#startWorker("afresh"));
        else reject(refusal("device_failed"));
      };
      worker.onerror = (event) => fail(event.message);
      worker.onmessage = ({ data }) => {
        if (data.stage === "restoring") restoring = true;
        else if (data.stage === "failed") fail(data.reason);
        else if (data.stage === "ready") {
          clearInterval(ticks);
          worker.onerror = null;
          worker.onmessage = (event) => this.#receive(event.data);
          this.isUp = true;
          resolve(worker);
        }
      };
    });
  }

  /** @param {string | {changed: string}} message Python's messages are JSON. */
  #receive(message) {
    if (typeof message !== "string") return this.onChanged(message.changed);
    const { news, id, result, problem, bug } = JSON.parse(message);
    if (news) return this.onNews(news);
    const asked = this.#pending.get(id);
    this.#pending.delete(id);
    if (problem) asked?.reject(new RefusedError(problem));
    else if (bug) asked?.reject(new Error(bug));
    else asked?.resolve(result);
  }
}

/** A page has one worker. */
export const runtime = new Runtime();
