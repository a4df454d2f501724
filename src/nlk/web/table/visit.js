// What a visit to a table leaves behind in the browser.

import { spareKeys } from "../transport/group.js";
import { isOnDevice } from "../transport/index.js";
import { knownTables, rememberTable } from "./keys.js";

/**
 * Notes what the front page will say of this table.
 * @param {string} key The page's own. Another tab may have changed seats meanwhile.
 * @param {TableInfo} table
 * @param {Scene | null} scene
 */
export function noteVisit(key, { code, name, members, you, seat, deal }, scene) {
  if ((knownTables.find(code)?.key ?? key) !== key) return;
  rememberTable({
    code,
    key,
    name,
    seen: Date.now(),
    me: members.find(({ id }) => id === you)?.name ?? "",
    people: members.filter(({ id }) => id !== you).map((member) => member.name),
    amongBots: !!deal?.among_bots,
    unfinished: !!you && !!deal && !deal.abandoned && !scene?.result && seat !== null,
  });
}

/**
 * Saves a spare of the key, and brings this player's finished deals into their history.
 * @param {string} key
 * @param {TableInfo | undefined} old
 * @param {TableInfo} table
 */
export function keepCopies(key, old, { code, you, past }) {
  if (!you) return;
  // On a device that is passed round, `you` changes with every turn.
  const isNewPlace = isOnDevice(code) ? !old : you !== old?.you;
  if (isNewPlace && !isOnDevice(code)) void spareKeys({ keep: { code, key } });
  const latest = past.at(-1)?.replay;
  if (!latest || (!isNewPlace && latest === old?.past.at(-1)?.replay)) return;
  // If the module does not arrive, the front page catches up.
  import("../history/keeping.js").then(
    ({ keepDealsOf }) => keepDealsOf(code),
    () => {},
  );
}
