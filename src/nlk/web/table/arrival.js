// Who this device is when it comes to a table, and what it is told when the table sends it away.

import { keyIn } from "../app/address-forms.js";
import { currentAddress, pageUrl } from "../app/addresses.js";
import { hasServer } from "../app/build.js";
import { button, h } from "../common/dom.js";
import { frame } from "../common/frame.js";
import { explain, t } from "../common/words.js";
import { RefusedError } from "../transport/errors.js";
import { holderOf, spareKeys } from "../transport/group.js";
import { isOnDevice } from "../transport/index.js";
import { forgetTable, knownTables, updateTable } from "./keys.js";
import { renewKey, useKey, useNewKey, useSuccessor } from "./own-seat.js";
import { checkEarlierSeats, waysBack } from "./ways-back.js";

/** The refusals that say that there is no such table. */
export const GONE = ["no_table", "no_table_here", "no_server", "deleted"];

/** What the private link says that opened this page. With `only`, it signs the others out. */
export function privateLink() {
  const key = keyIn(location.href);
  return key ? { key, only: currentAddress().query.has("only") } : null;
}

/**
 * The key with which to join a table, and anything that the player should be told about it.
 * @param {string} code
 * @returns {Promise<{key: string, note?: string}>}
 */
export async function chooseKey(code) {
  const link = privateLink();
  const isRemote = hasServer && !isOnDevice(code);
  if (isRemote) await checkEarlierSeats(code);
  const own = isRemote ? await ownKey(code) : knownTables.find(code)?.key;
  if (!link || link.key === own) return { key: own ? useKey(code, own) : useNewKey(code) };
  if (!isRemote) return { key: useKey(code, link.key) };

  if (own) {
    // A holder is undefined if the server did not say, and then it is safer to ask.
    const holders = [own, link.key].map((key) => holderOf(code, key).catch(() => undefined));
    const [mine, theirs] = await Promise.all(holders);
    if (mine && theirs === null) return { key: useKey(code, own), note: t("link.spent") };
    const isOthers = mine !== null && (!mine || mine.id !== theirs?.id);
    if (isOthers && !(await askToSwitch(mine?.name, theirs?.name))) {
      return { key: useKey(code, own) };
    }
    rememberWhoWasHere(code, own, isOthers ? (mine?.name ?? null) : "");
  }
  const key = useKey(code, link.key);
  if (!link.only) return { key };
  return renewKey(code, key).then(
    (renewed) => ({ key: renewed, note: t("sign_out.done") }),
    (error) => ({ key, note: t(error instanceof RefusedError ? "link.spent" : "sign_out.failed") }),
  );
}

/**
 * The key that this browser has for a table. One that never held a place gives way to the spare.
 * @param {string} code
 */
async function ownKey(code) {
  const known = knownTables.find(code);
  if (known && known.me !== "") return known.key;
  return (await spareKeys()).find((spare) => spare.code === code)?.key ?? known?.key;
}

/**
 * @param {string} code
 * @param {string} key
 * @param {string | null} me "" if there is no other seat to go back to.
 */
function rememberWhoWasHere(code, key, me) {
  useKey(code, key);
  updateTable(code, { me });
}

/**
 * @param {string} [mine] Who this device is at the table.
 * @param {string} [theirs] Whose seat the link leads to.
 * @returns {Promise<boolean>}
 */
function askToSwitch(mine, theirs) {
  return new Promise((answer) => {
    const question = theirs ? t("link.of", { name: theirs }) : t("link.of_somebody");
    const stay = mine ? t("link.stay_as", { name: mine }) : t("link.stay");
    const change = theirs ? t("link.play_as", { name: theirs }) : t("link.use");
    showQuestion(
      question,
      h("p", {}, t("link.why")),
      button(stay, () => answer(false), { class: "button primary" }),
      button(change, () => answer(true)),
    );
  });
}

/**
 * Says why the table has ended the connection.
 * @param {string} code
 * @param {string} key
 * @param {Error} refusal
 */
export async function sendAway(code, key, refusal) {
  const reason = refusal instanceof RefusedError ? refusal.code : "";
  if (reason === "replaced" && useSuccessor(code, key)) return location.reload();
  if (reason === "replaced" || reason === "removed") await checkEarlierSeats(code);
  if (reason === "replaced") return signOut(code, key);
  const isGone = GONE.includes(reason);
  if (isGone) forgetTable(code);
  if (isGone && hasServer && !isOnDevice(code)) void spareKeys({ forget: code });
  if (isGone) return showQuestion(explain(refusal), frontLink("button primary"));
  const isBanned = reason === "removed";
  const back = isBanned ? buttonsBack(code, key) : [];
  const kind = back.length ? "button" : "button primary";
  const again = button(t("review.retry"), () => location.reload(), { class: kind });
  showQuestion(
    explain(refusal),
    isBanned && h("p", {}, t("banned.how")),
    ...back,
    h("div", { class: "row" }, again, frontLink("button")),
  );
}

/** @type {(code: string, key: string) => HTMLElement[]} */
const buttonsBack = (code, key) =>
  waysBack(code, key).map(({ go, label }) => button(label, go, { class: "button primary" }));

/** @param {string} kind */
const frontLink = (kind) => h("a", { class: kind, href: pageUrl("") }, t("to_front"));

/**
 * @param {string} heading
 * @param {Child[]} children
 */
function showQuestion(heading, ...children) {
  frame({ title: "", kind: "notice question" }, h("h1", {}, heading), ...children);
}

/**
 * @param {string} code
 * @param {string} key
 */
function signOut(code, key) {
  const [name, back] = [knownTables.find(code)?.me, buttonsBack(code, key)];
  useNewKey(code);
  updateTable(code, { unfinished: false });
  const forgotten = spareKeys({ forget: code });
  const comeBack = () => forgotten.then(() => location.reload());
  // On a device that has held several seats, the one that has moved may not be the reader's own.
  const hasOthers = back.length > 0;
  showQuestion(
    hasOthers && name ? t("signed_out.named", { name }) : t("signed_out"),
    h("p", {}, t(hasOthers ? "signed_out.others" : "signed_out.why")),
    ...back,
    button(t("signed_out.back"), comeBack, { class: hasOthers ? "button" : "button primary" }),
    frontLink("button"),
  );
}
