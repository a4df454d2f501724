// Opens a kept deal that its server has deleted, or that is out of reach.

import { transport } from "../transport/index.js";
import { prefersDevice } from "../transport/choice.js";
import { keptDeal } from "./store.js";

/**
 * The name under which the transport takes a deal of the history, or null if it is not there.
 * @param {string} id
 */
export async function openKept(id) {
  const deal = await keptDeal(id).catch(() => null);
  if (!deal) return null;
  // The device finds any kept record under `my.` and its id, so it needs no second copy.
  if (await prefersDevice()) return id.startsWith("my.") ? id : `my.${id}`;
  return (await transport.uploadRecord(new Blob([deal.record]))).replay;
}
