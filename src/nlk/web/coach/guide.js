// The table that the tutorial ends with, where every hint comes unasked.

import { currentAddress } from "../app/addresses.js";
import { asArray, Stored } from "../common/store.js";

const KEPT = 10;

const guidedTables = new Stored("guided", (found) =>
  asArray(found).filter((code) => typeof code === "string"),
);

/**
 * Whether this table has the guide. The tutorial asks for it in the address, and the browser
 * remembers that for when the table is opened by a plain link.
 * @param {string} code
 */
export function isGuided(code) {
  if (guidedTables.get().includes(code)) return true;
  if (!currentAddress().query.has("guide")) return false;
  guidedTables.update((codes) => [code, ...codes].slice(0, KEPT));
  return true;
}
