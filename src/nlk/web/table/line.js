// The connection to a table. It comes back by itself, and repeats what was not acknowledged.

const PING = 3000;
const RESEND = 2500;
const SILENCE = 6000;

/**
 * @typedef {object} Listener
 * @property {(state: State) => void} state
 * @property {(news: Reacted) => void} reaction
 * @property {(refusal: Refusal, final: boolean) => void} refused
 * @property {(up: boolean) => void} connected
 */

export class Line {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, {request: TableRequest, sent: number, done: (ack: Ack | null) => void}>} */
  #unanswered = new Map();
  #nextId = 1;
  #failures = 0;
  #retry = 0;
  #ended = false;
  /** When we began to wait for a sign of life, or 0 if we are not waiting. */
  #asked = 0;
  #url;
  #key;
  #listener;

  /**
   * @param {string} code
   * @param {string} key
   * @param {Listener} listener
   */
  constructor(code, key, listener) {
    const url = new URL(`api/tables/${encodeURIComponent(code)}/socket`, document.baseURI);
    this.#url = url.href.replace(/^http/, "ws");
    this.#key = key;
    this.#listener = listener;
    this.#connect();
    setInterval(() => this.#check(), PING);
    // A phone kills sockets without a word, so after any absence start afresh.
    document.addEventListener("visibilitychange", () => document.hidden || this.#connect());
    addEventListener("pageshow", (event) => event.persisted && this.#connect());
    addEventListener("online", () => this.#connect());
    addEventListener("pagehide", () => this.#hangUp());
  }

  /**
   * @param {TableRequest} request
   * @returns {Promise<Ack | null>} Null if it was refused.
   */
  send(request) {
    return new Promise((done) => {
      const id = this.#nextId++;
      this.#unanswered.set(id, { request, sent: Date.now(), done });
      this.#write({ ...request, id });
    });
  }

  /** @param {TableRequest} message */
  #write(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #hangUp() {
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #connect() {
    this.#hangUp();
    if (this.#ended) return;
    const socket = (this.#socket = new WebSocket(this.#url));
    this.#asked = Date.now();
    socket.onopen = () => {
      this.#write({ type: "hello", key: this.#key });
      this.#resend(0);
    };
    socket.onmessage = (event) => this.#read(JSON.parse(event.data));
    socket.onclose = () => this.#lost();
  }

  #lost() {
    this.#hangUp();
    this.#listener.connected(false);
    // At random, so that a restarted server is not met by everyone at once.
    const wait = Math.min(250 * 2 ** this.#failures++, 3000) * (0.5 + Math.random());
    this.#retry = setTimeout(() => this.#connect(), wait);
  }

  #check() {
    if (!this.#socket) return;
    if (this.#asked && Date.now() - this.#asked > SILENCE) return this.#lost();
    this.#asked ||= Date.now();
    this.#write({ type: "ping", id: 0 });
    this.#resend(RESEND);
  }

  /** @param {number} age */
  #resend(age) {
    for (const [id, waiting] of this.#unanswered) {
      if (Date.now() - waiting.sent >= age) {
        waiting.sent = Date.now();
        this.#write({ ...waiting.request, id });
      }
    }
  }

  /** @param {any} message */
  #read(message) {
    this.#asked = 0;
    if (message.type === "state") {
      this.#failures = 0;
      this.#listener.connected(true);
      this.#listener.state(message);
    } else if (message.type === "reaction") {
      this.#listener.reaction(message);
    } else if (message.type === "refused") {
      this.#ended = message.final;
      if (message.final) this.#hangUp();
      this.#listener.refused(message, message.final);
    }
    this.#unanswered.get(message.id)?.done(message.type === "ack" ? message : null);
    this.#unanswered.delete(message.id);
  }
}
