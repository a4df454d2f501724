// Has each kept deal judged in the background, one at a time and the latest first.
//
// The queue is the store's index `judge_at`, so it outlasts a reload. A tab takes a deal by moving
// that time a little ahead, and goes on doing so while it works. No other tab takes the deal then,
// and any may once this one has gone. (Web Locks would do that too, but not over plain http.)

import { RefusedError, TransportError } from "../transport/errors.js";
import { transport } from "../transport/index.js";
import { announceChange } from "./changes.js";
import { resultOf, transact } from "./database.js";
import { EXERCISE_SHELVES, getDeal, mergeExercise, putSummary } from "./rows.js";

// All in milliseconds.
const LEASE = 10_000;
const RENEW_EVERY = 3000;
/** The wait while the server or the device is out of reach doubles from one to the other. */
const [SHORTEST_REST, LONGEST_REST] = [1000, 120_000];
/** The waits after a deal's first failures. After one more, it stays unjudged. */
const BACKOFFS = [10_000, 600_000, 86_400_000];

/** Refusals that say nothing against the deal itself. */
const PASSING = /^(too_fast|server_full|not_saved|engine_busy|no_engine|device_|store_)/;

/** @type {Promise<void> | undefined} */
let running;
let timer = 0;
let rest = SHORTEST_REST;

addEventListener("online", () => void judgeWaitingDeals());
addEventListener("pageshow", (event) => event.persisted && void judgeWaitingDeals());

/** Resolves when nothing more can be done for now. It never rejects, and comes back by itself. */
export function judgeWaitingDeals() {
  // A deal that was kept just as the last round ended needs another.
  return (running = (running ?? Promise.resolve()).then(judgeAll));
}

async function judgeAll() {
  let wait = rest;
  try {
    for (let deal = await takeNext(); deal; deal = await takeNext()) await judge(deal);
    wait = (await nextTime()) - Date.now();
    rest = SHORTEST_REST;
  } catch (error) {
    rest = Math.min(2 * rest, LONGEST_REST);
    if (!isPassing(error)) console.warn("Judging stopped.", error);
  }
  clearTimeout(timer);
  if (Number.isFinite(wait)) timer = setTimeout(judgeWaitingDeals, wait);
}

/** @param {unknown} error */
const isPassing = (error) =>
  error instanceof TransportError || (error instanceof RefusedError && PASSING.test(error.code));

/** @param {KeptDeal} deal */
async function judge({ id, record, seat, ended, failures = 0 }) {
  const renew = () => amend(id, { judge_at: Date.now() + LEASE }).catch(() => {});
  const renewal = setInterval(renew, RENEW_EVERY);
  try {
    const asked = transport.judge(record, /** @type {number} */ (seat));
    await keepJudgement(id, await asked.finally(() => clearInterval(renewal)));
  } catch (error) {
    if (isPassing(error)) {
      await amend(id, { judge_at: -ended });
      throw error;
    }
    console.warn(`The deal ${id} could not be judged.`, error);
    const judge_at = failures < BACKOFFS.length ? Date.now() + BACKOFFS[failures] : undefined;
    await amend(id, { judge_at, failures: failures + 1 });
  }
  announceChange();
}

/** The next deal whose time has come, with a lease on it. */
function takeNext() {
  return transact(["deals", "records"], "readwrite", async (shelves) => {
    const [queue, now] = [shelves.deals.index("judge_at"), Date.now()];
    // Only a clock that has been put back since can have set a time beyond the longest wait.
    const beyond = IDBKeyRange.lowerBound(now + Math.max(...BACKOFFS), true);
    for (;;) {
      const row =
        (await resultOf(queue.get(IDBKeyRange.upperBound(now)))) ??
        (await resultOf(queue.get(beyond)));
      if (!row) return null;
      const deal = await getDeal(shelves, row.id);
      shelves.deals.put({ ...row, judge_at: deal ? now + LEASE : undefined });
      if (deal) return deal;
    }
  });
}

function nextTime() {
  return transact(["deals"], "readonly", async ({ deals }) => {
    const first = await resultOf(deals.index("judge_at").openKeyCursor());
    return Number(first?.key ?? Infinity);
  });
}

/**
 * Changes a deal's place in the queue, unless it has been judged or deleted meanwhile.
 * @param {string} id
 * @param {Pick<DealSummary, "judge_at" | "failures">} changes
 */
function amend(id, changes) {
  return transact(["deals"], "readwrite", async ({ deals }) => {
    const row = await resultOf(deals.get(id));
    if (row && !row.totals) deals.put({ ...row, ...changes });
  });
}

/**
 * @param {string} id
 * @param {Judgement} judgement
 */
function keepJudgement(id, { totals, network, exercises }) {
  return transact(["deals", ...EXERCISE_SHELVES], "readwrite", async (shelves) => {
    const summary = await resultOf(shelves.deals.get(id));
    if (!summary || summary.totals) return;
    putSummary(shelves.deals, { ...summary, totals, network });
    for (const exercise of exercises) {
      const named = { id: `${id}:${exercise.scene.step}`, deal: id };
      await mergeExercise(shelves, { ...named, exercise, tries: [] });
    }
  });
}
