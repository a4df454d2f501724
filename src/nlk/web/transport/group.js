// What a table's page asks of a server beside the socket: results, and the care of a seat's key.
// Keys travel in the body, so that none ends up in a log.

import { request, requestJson, serverTransport } from "./server.js";

/** A deal's number that no table reaches. */
const AFTER_ALL_DEALS = 1e9;

/** @type {(code: string, route: string) => string} */
const at = (code, route) => `api/tables/${encodeURIComponent(code)}/${route}`;

/** @type {(code: string, key: string) => Promise<Known | null>} Whose place a key holds. */
export const holderOf = async (code, key) =>
  (await serverTransport.myDeals(code, key, AFTER_ALL_DEALS)).you;

/** @type {(code: string, key: string, season?: number) => Promise<Results>} */
export const seasonResults = (code, key, season) =>
  requestJson(at(code, "results"), { key, season });

/** @type {(code: string, key: string, season: number, language: string) => Promise<Blob>} */
export async function seasonFile(code, key, season, language) {
  const text = await request(at(code, "results.csv"), { key, season, language });
  // Reading it as text took off the mark by which spreadsheets know UTF-8.
  return new Blob(["\ufeff", text], { type: "text/csv" });
}

/** @type {(code: string, key: string, evening: number) => Promise<PastDeal[]>} */
export const eveningDeals = async (code, key, evening) =>
  (await requestJson(at(code, `evenings/${evening}`), { key })).deals;

/** @type {(code: string, key: string, next: string) => Promise<unknown>} */
export const changeKey = (code, key, next) => requestJson(at(code, "key"), { key, new_key: next });

/**
 * The keys in this browser's cookies, which Safari keeps when it clears what scripts have stored.
 * They are only a spare copy, so a failure reads as none.
 * @param {{keep?: {code: string, key: string}, forget?: string}} change
 * @returns {Promise<KeptKeys["keys"]>}
 */
export const spareKeys = (change = {}) =>
  serverTransport.keptKeys(change).then(
    ({ keys }) => keys,
    () => [],
  );
