// A table's WebSocket. It reconnects by itself, and resends what was not acknowledged.

import { RefusedError } from "./errors.js";

const PING_EVERY = 3000;
const RESEND_AFTER = 2500;
const DEAD_AFTER = 6000;
const FIRST_BACKOFF = 250;
const LONGEST_BACKOFF = 3000;

/**
 * @typedef {object} Pending A request that waits for its answer.
 * @property {TableRequest} request
 * @property {boolean} quiet
 * @property {number} sentAt
 * @property {(ack: Ack | null) => void} resolve
 */

/** @implements {TableConnection} */
export class TableSocket {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  #nextId = 1;
  #failures = 0;
  #retryTimer = 0;
  #ended = false;
  /** @type {number | null} Since when we have waited for a sign of life. */
  #silentSince = null;
  #url;
  #hello;
  #listener;

  /**
   * @param {string} url
   * @param {string} key
   * @param {TableListener} listener
   * @param {JoinOptions} options
   */
  constructor(url, key, listener, options = {}) {
    this.#url = url;
    this.#hello = { type: "hello", key, waits: true, ...options };
    this.#listener = listener;
    this.#connect();
    setInterval(() => this.#heartbeat(), PING_EVERY);
    // A phone kills sockets without a word, so after any absence start afresh.
    document.addEventListener("visibilitychange", () => document.hidden || this.#connect());
    addEventListener("pageshow", (event) => event.persisted && this.#connect());
    addEventListener("online", () => this.#connect());
    addEventListener("offline", () => this.#ended || this.#reconnectLater());
    addEventListener("pagehide", () => this.#disconnect());
  }

  /**
   * @param {TableRequest} request
   * @param {SendOptions} options
   * @returns {Promise<Ack | null>}
   */
  send(request, { quiet = false, signal } = {}) {
    return new Promise((resolve) => {
      if (this.#ended || signal?.aborted) return resolve(null);
      const id = this.#nextId++;
      this.#pending.set(id, { request, quiet, sentAt: Date.now(), resolve });
      signal?.addEventListener("abort", () => this.#settle(id, null));
      this.#write({ ...request, id });
    });
  }

  /**
   * @param {number} id
   * @param {Ack | null} ack
   */
  #settle(id, ack) {
    this.#pending.get(id)?.resolve(ack);
    this.#pending.delete(id);
  }

  /** @param {object} message */
  #write(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #disconnect() {
    clearTimeout(this.#retryTimer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #connect() {
    this.#disconnect();
    if (this.#ended) return;
    const socket = (this.#socket = new WebSocket(this.#url));
    this.#silentSince = Date.now();
    socket.onopen = () => {
      this.#write(this.#hello);
      this.#resendOlderThan(0);
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#reconnectLater();
  }

  #reconnectLater() {
    this.#disconnect();
    this.#listener.connected(false);
    const backoff = Math.min(FIRST_BACKOFF * 2 ** this.#failures++, LONGEST_BACKOFF);
    // With jitter, so that a restarted server is not met by everyone at once.
    this.#retryTimer = setTimeout(() => this.#connect(), backoff * (0.5 + Math.random()));
  }

  #heartbeat() {
    if (!this.#socket) return;
    this.#silentSince ??= Date.now();
    if (Date.now() - this.#silentSince > DEAD_AFTER) return this.#reconnectLater();
    this.#write({ type: "ping", id: 0 });
    this.#resendOlderThan(RESEND_AFTER);
  }

  /** @param {number} age */
  #resendOlderThan(age) {
    for (const [id, pending] of this.#pending) {
      if (Date.now() - pending.sentAt >= age) {
        pending.sentAt = Date.now();
        this.#write({ ...pending.request, id });
      }
    }
  }

  /** @param {Outgoing} message */
  #receive(message) {
    this.#silentSince = null;
    if (message.type === "state" || message.type === "door") {
      this.#failures = 0;
      this.#listener.connected(true);
      if (message.type === "state") this.#listener.state(message);
      else this.#listener.door(message);
    } else if (message.type === "reaction") {
      this.#listener.reaction(message);
    } else if (message.type === "ack") {
      this.#settle(message.id, message);
    } else if (message.type === "refused") {
      this.#refused(message);
    }
  }

  /** @param {Refusal} refusal */
  #refused(refusal) {
    const { id = null, final = false } = refusal;
    // A request that is no longer pending was withdrawn, or sent twice and answered already.
    const wanted = id === null || this.#pending.get(id)?.quiet === false;
    if (final) {
      this.#ended = true;
      this.#disconnect();
      for (const pending of this.#pending.keys()) this.#settle(pending, null);
    } else if (id !== null) this.#settle(id, null);
    if (wanted || final) this.#listener.refused(new RefusedError(refusal), final);
  }
}
