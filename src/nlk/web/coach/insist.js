// Requests that may safely be made twice, and so are made until they are answered.

import { fill, h } from "../common/dom.js";
import { t } from "../common/words.js";
import { RefusedError, TransportError } from "../transport/errors.js";

/** In milliseconds: the waits after each failure, of which the last is repeated. */
const RETRY_AFTER = [500, 1000, 2000, 4000];
/** A request may be lost with no error. After so long another joins it, then after twice that. */
const OVERDUE = 8000;
const PASSING_REFUSALS = ["too_fast", "engine_busy", "server_full", "not_saved", "device_stopped"];

/** @type {HTMLElement | undefined} */
let sign;
/** @type {Map<unknown, string>} What holds up each request. */
const troubles = new Map();

/**
 * Makes a request again for as long as it fails for a reason that may pass, and says so meanwhile.
 * @template T
 * @param {() => Promise<T>} request
 * @param {AbortSignal} [signal] Gives up, and rejects with the signal's reason.
 * @returns {Promise<T>}
 */
export function insist(request, signal) {
  return new Promise((resolve, reject) => {
    let [failures, overdue, isOver] = [0, OVERDUE, false];
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;

    /** @type {(settle: (outcome: any) => void, outcome: unknown) => void} */
    const end = (settle, outcome) => {
      isOver = true;
      clearTimeout(timer);
      signal?.removeEventListener("abort", giveUp);
      if (troubles.delete(request)) showTrouble();
      settle(outcome);
    };
    const giveUp = () => end(reject, signal?.reason);

    /** @param {unknown} error */
    const failed = (error) => {
      if (isOver) return;
      if (!mayPass(error)) return end(reject, error);
      troubles.set(request, troubleWords(error));
      showTrouble();
      clearTimeout(timer);
      timer = setTimeout(attempt, RETRY_AFTER[Math.min(failures++, RETRY_AFTER.length - 1)]);
    };

    const attempt = () => {
      timer = setTimeout(() => {
        overdue *= 2;
        attempt();
      }, overdue);
      request().then((answer) => end(resolve, answer), failed);
    };

    if (signal?.aborted) return giveUp();
    signal?.addEventListener("abort", giveUp);
    attempt();
  });
}

/** @param {unknown} error */
function mayPass(error) {
  if (error instanceof RefusedError) return PASSING_REFUSALS.includes(error.code);
  return error instanceof TransportError;
}

/** @param {unknown} error A refusal's own text would tell the player to try again. */
function troubleWords(error) {
  if (!(error instanceof RefusedError)) return t("retrying");
  return t(error.code === "engine_busy" ? "retrying.engine" : "retrying.refused");
}

function showTrouble() {
  sign ??= h("p", { class: "offline", role: "status" });
  const [trouble] = troubles.values();
  // Nothing outside an open dialog can be seen or heard.
  if (trouble)
    ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(sign);
  fill(sign, trouble);
}
