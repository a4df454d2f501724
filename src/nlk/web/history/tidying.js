// Letting go of tables. Their finished deals stay in the history.

import { hasServer } from "../app/build.js";
import { deleteTable } from "../device/database.js";
import { forgetTable } from "../table/keys.js";
import { isOnDevice, transport } from "../transport/index.js";
import { resultOf, transact } from "./database.js";

/** How many of the device's tables stay once their deal is over. A shared one has a tally. */
const [KEPT_ALONE, KEPT_SHARED] = [3, 10];

/**
 * Takes a table off this device's list, with the key that a server's cookie holds for it. One that
 * is on the device is deleted.
 * @param {string} code
 */
export async function letGo(code) {
  forgetTable(code);
  // What is left over does no harm, and the list no longer leads to it.
  if (isOnDevice(code)) await deleteTable(code).catch(() => {});
  else if (hasServer) await transport.keptKeys({ forget: code }).catch(() => {});
}

/** Each deal against bots makes a table, so without this they would pile up. */
export async function clearFinishedTables() {
  /** @type {{id: string, date: number, is_live: boolean, people: number}[]} */
  const rows = await transact(["tables"], "readonly", ({ tables }) => resultOf(tables.getAll()));
  const finished = rows.filter((row) => row.is_live === false).sort((a, b) => b.date - a.date);
  const alone = finished.filter(({ people }) => people === 1).slice(KEPT_ALONE);
  const shared = finished.filter(({ people }) => people > 1).slice(KEPT_SHARED);
  await Promise.all([...alone, ...shared].map(({ id }) => letGo(id)));
}
