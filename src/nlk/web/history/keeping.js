// Brings the player's finished deals from a server's tables into the history. That is also how it
// takes over from the first release, which kept only each table's code and key.

import { hasServer } from "../app/build.js";
import { toast } from "../common/dialogs.js";
import { knownTables, updateTable } from "../table/keys.js";
import { RefusedError, TransportError } from "../transport/errors.js";
import { isOnDevice, transport } from "../transport/index.js";
import { pause } from "../transport/pause.js";
import { judgeWaitingDeals } from "./judging.js";
import { keepDeal, keptDeal, missingOf } from "./store.js";
import { letGo } from "./tidying.js";
import { explainTrouble, isStoreTrouble } from "./troubles.js";

/** The waits, in milliseconds, before a table that did not answer is asked again. */
const RETRY_AFTER = [1000, 5000, 20_000, 60_000];

/** Has a `change` when this tab may have corrected `knownTables`, whose watch hears only others. */
export const tableNews = new EventTarget();

let hasWarned = false;

/**
 * Keeps those of the player's deals at a table that are not kept yet, and has them judged. It never
 * rejects: what it misses, the next `catchUp` finds.
 * @param {string} code
 */
export const keepDealsOf = (code) => keepFrom([code]);

/** The same for every known table, and what is noted of those is corrected too. */
export const catchUp = () => keepFrom(knownTables.get().map(({ code }) => code));

/** @param {string[]} codes A table that does not answer is asked again, and holds up no other. */
async function keepFrom(codes) {
  const left = new Set(codes);
  for (const wait of [0, ...RETRY_AFTER]) {
    if (wait) await pause(wait);
    for (const code of left) await fetchDeals(code).then(() => left.delete(code), reportIfBug);
    void judgeWaitingDeals();
    if (!left.size) return;
  }
}

/** @param {unknown} error */
function reportIfBug(error) {
  if (!(error instanceof TransportError || error instanceof RefusedError)) console.error(error);
}

/** @param {string} code */
async function fetchDeals(code) {
  const key = knownTables.find(code)?.key;
  if (!key || !hasServer || isOnDevice(code)) return;
  try {
    /** @type {number | null} */
    let after = 0;
    let latest;
    while (after !== null) {
      const mine = await transport.myDeals(code, key, after);
      if (knownTables.find(code)?.key === key) noteTable(code, mine);
      await keepMissing(code, mine);
      latest = mine.deals.at(-1) ?? latest;
      after = mine.next;
    }
    if (latest) await noteCompany(code, latest.replay);
  } catch (error) {
    if (error instanceof RefusedError && error.code === "no_table") void letGo(code);
    else if (isStoreTrouble(error)) warn(error);
    else throw error;
  } finally {
    tableNews.dispatchEvent(new Event("change"));
  }
}

/**
 * @param {string} code
 * @param {Mine} mine
 */
function noteTable(code, { name, you, playing }) {
  // A locked table tells a stranger no name.
  updateTable(code, { unfinished: playing, ...(you ? { name, me: you.name } : {}) });
}

/**
 * Of a table that is known only by its key, the last deal says who was there and when.
 * @param {string} code
 * @param {string} last
 */
async function noteCompany(code, last) {
  const deal = knownTables.find(code)?.seen === 0 && (await keptDeal(last));
  if (!deal) return;
  const people = deal.names.filter((_, seat) => !deal.bots[seat] && seat !== deal.seat);
  updateTable(code, { seen: deal.ended, people, amongBots: !people.length });
}

/**
 * @param {string} code
 * @param {Mine} mine
 */
async function keepMissing(code, { name, deals }) {
  if (!deals.length) return;
  const missing = new Set(await missingOf(deals.map(({ replay }) => replay)));
  for (const { replay, ended, seat } of [...deals].reverse()) {
    const facts = missing.has(replay) && (await factsIfThere(replay, seat));
    const place = { id: replay, ended: ended * 1000, table: code, table_name: name };
    if (facts) await keepDeal({ ...place, ...facts });
  }
}

/**
 * A deal that was pruned meanwhile, or is damaged, must not hold up the others.
 * @param {string} replay
 * @param {number} seat
 */
function factsIfThere(replay, seat) {
  return transport.dealFacts(replay, seat).catch((error) => {
    if (error instanceof RefusedError && ["no_deal", "bad_input"].includes(error.code)) return null;
    throw error;
  });
}

/** @param {RefusedError} trouble Once a page is enough. */
function warn(trouble) {
  if (!hasWarned) toast(explainTrouble(trouble));
  hasWarned = true;
}
