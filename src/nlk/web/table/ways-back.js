// The seats that this device held before it opened somebody's private link. Their keys may have
// died since, and going back to a dead one would cost the device the seat that it has.

import { toast } from "../common/dialogs.js";
import { t } from "../common/words.js";
import { holderOf } from "../transport/group.js";
import { knownTables, updateTable } from "./keys.js";
import { useKey } from "./own-seat.js";

/** @param {string} code */
const earlierSeats = (code) => knownTables.find(code)?.earlier ?? [];

/**
 * Forgets a key that no longer holds a place. One that the server says nothing about is kept.
 * @param {string} code
 * @param {string} key
 * @returns {Promise<Known | null | undefined>} Its holder, or undefined if the server did not say.
 */
async function check(code, key) {
  const holder = await holderOf(code, key).catch(() => undefined);
  if (holder === undefined) return holder;
  const earlier = earlierSeats(code).flatMap((seat) => {
    if (seat.key !== key) return [seat];
    return holder ? [{ key, me: holder.name }] : [];
  });
  updateTable(code, { earlier });
  return holder;
}

/** @param {string} code */
export const checkEarlierSeats = (code) =>
  Promise.all(earlierSeats(code).map(({ key }) => check(code, key)));

/**
 * @param {string} code
 * @param {string} ownKey The page's. It is an earlier one if another tab has changed seats.
 */
export function waysBack(code, ownKey) {
  const others = earlierSeats(code).filter(({ key }) => key !== ownKey);
  return others.map(({ key, me }) => {
    const go = async () => {
      const holder = await check(code, key);
      if (!holder) return toast(t(holder === null ? "link.spent" : "unreachable"));
      useKey(code, key);
      location.reload();
    };
    return { go, label: me ? t("link.back_to", { name: me }) : t("link.back") };
  });
}
