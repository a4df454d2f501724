// Asks the engine about the positions of one deal, and remembers the answers.

/** @typedef {{answer?: Explored, error?: unknown}} Reply Empty while the answer is on its way. */

/** @param {DealQuestion} question The saved page keeps its answers under the same keys. */
export function keyOf({ step, moves = [], options = false, compare = [] }) {
  return [step, moves.join(" "), options ? "options" : compare.join(" ")].join("|");
}

/** @param {Played} step In notation. A draw does not name its card. */
export function moveOf({ kind, card, to }) {
  return kind === "play" ? card : kind === "give" ? `give:${to}` : kind;
}

export class Explorer {
  /** @type {Map<string, Reply>} */
  #replies = new Map();
  #isAsking = false;
  #ask;
  #onReply;

  /**
   * @param {(question: DealQuestion) => Promise<Explored>} ask
   * @param {() => void} onReply Whoever peeked should now look again.
   */
  constructor(ask, onReply) {
    this.#ask = ask;
    this.#onReply = onReply;
  }

  /** @param {DealQuestion} question */
  async get(question) {
    const key = keyOf(question);
    const answer = this.#replies.get(key)?.answer ?? (await this.#ask(question));
    this.#replies.set(key, { answer });
    return answer;
  }

  /**
   * What is known now. Only one question is asked at a time, so that a drag through the deal does
   * not queue a search for every position on its way.
   * @param {DealQuestion} question
   * @returns {Reply}
   */
  peek(question) {
    const known = this.#replies.get(keyOf(question));
    if (!known && !this.#isAsking) void this.#fetch(question);
    return known ?? {};
  }

  /** The questions that failed will be asked again at the next peek. */
  forgetFailures() {
    for (const [key, { answer }] of this.#replies) if (!answer) this.#replies.delete(key);
  }

  retry() {
    this.forgetFailures();
    this.#onReply();
  }

  /** @param {DealQuestion} question */
  async #fetch(question) {
    this.#isAsking = true;
    await this.get(question).catch((error) => this.#replies.set(keyOf(question), { error }));
    this.#isAsking = false;
    this.#onReply();
  }
}
