// What the adviser has to say: what to tap, a ruling, or why the waiting moves are held up.

import { cardWord } from "../board/cards.js";
import { moveWords, task } from "../board/narration.js";
import { h } from "../common/dom.js";
import { explain, phrase, SENTENCE_GAP, t } from "../common/words.js";
import { meaningOf } from "./booking.js";
import { dropWaiting, goOnWith, leaveOut, shiftSeats } from "./edits.js";
import { cancel } from "./undo.js";

/** @typedef {import("./ledger.js").Ledger} Ledger */
/** @typedef {[label: string, edit: (ledger: Ledger) => Ledger]} Way */
/** @typedef {{words: Child[], ways: Way[]}} Notice */

const WAITING_LISTED = 5;

/** @type {Way} */
const LEAVE_OUT = ["adviser.leave_out", leaveOut];
/** @type {Way} */
const DROP_ALL = ["adviser.drop_all", dropWaiting];
/** @type {Way} */
const CANCEL = ["cancel", cancel];

/** @param {Ledger} ledger */
function confirmGift(ledger) {
  const [{ move }, ...later] = ledger.waiting;
  return goOnWith(ledger, [{ move }, ...later]);
}

/**
 * @param {import("./clerk.js").News} news
 * @returns {Notice}
 */
export function noticeOfNews({ kind, error }) {
  if (kind === "ruling") return { words: ruling(error), ways: [] };
  // Any edit sets the clerk to work again.
  if (error) return { words: [explain(error)], ways: [["review.retry", (ledger) => ledger]] };
  return { words: [t(`adviser.${kind}`)], ways: [] };
}

/** @param {unknown} error */
const ruling = (error) => [h("b", {}, t("adviser.ruling")), " ", explain(error)];

/**
 * @param {import("./booking.js").Obstacle} obstacle
 * @param {Ledger} ledger
 * @param {Scene} scene
 * @param {Sitter[]} players
 * @returns {Notice}
 */
export function noticeOfObstacle({ kind, error }, { waiting, correcting }, scene, players) {
  const [first] = waiting;
  /** @type {Record<string, Child>} */
  const blanks = {
    number: `${scene.step + 1}`,
    move: h("b", {}, ...entryWords(meaningOf(first.move, scene), players)),
    name: players[scene.turn].name,
    was: players[first.seat ?? scene.turn]?.name,
    card: scene.to_give && cardWord(scene.to_give),
  };
  /** @type {(key: string) => Child[]} */
  const say = (key) => phrase(key, blanks);
  /** @type {(count: number) => Child[]} */
  const stillWaiting = (count) => (count ? [SENTENCE_GAP, t("adviser.later", { count })] : []);
  switch (kind) {
    case "replace":
      return { words: say("adviser.at.replace"), ways: [CANCEL] };
    case "insert":
      return { words: say("adviser.at.insert"), ways: [CANCEL] };
    case "choice":
      return {
        words: [...say("adviser.at.choice"), ...stillWaiting(waiting.length)],
        ways: [],
      };
    case "seat":
      return { words: say("adviser.at.seat"), ways: [["adviser.shift", shiftSeats], DROP_ALL] };
    case "doubt":
      return { words: say("adviser.at.doubt"), ways: [["adviser.enter", confirmGift], LEAVE_OUT] };
    case "ruling": {
      const words = correcting
        ? [
            ...say("adviser.at.broken"),
            SENTENCE_GAP,
            explain(error),
            SENTENCE_GAP,
            t("adviser.tap_right"),
          ]
        : ruling(error);
      return {
        words: [...words, ...stillWaiting(waiting.length - 1)],
        ways: [LEAVE_OUT, DROP_ALL],
      };
    }
  }
}

/**
 * What to tap next.
 * @param {Scene} scene
 * @param {Sitter[]} players
 */
export function instruction(scene, players) {
  const card = scene.to_give && cardWord(scene.to_give);
  const drawing = scene.legal.length > 1 ? "adviser.draw_or_give" : "adviser.tap_drawn";
  const words = scene.legal.includes("draw") ? phrase(drawing, { card }) : task(scene, cardWord);
  return [h("bdi", {}, players[scene.turn].name), ": ", ...words];
}

/**
 * What is being entered. It stands in place of the instruction, which may name the wrong player.
 * @param {Ledger} ledger
 * @param {Sitter[]} players
 */
export function progressWords({ waiting, correcting }, players) {
  if (correcting || !waiting.length) return [t(correcting ? "adviser.checking" : "one_moment")];
  const listed = waiting.slice(-WAITING_LISTED).map(({ move }) => entryWords(move, players));
  if (waiting.length > WAITING_LISTED) listed.unshift(["…"]);
  const moves = listed.flatMap((words, at) => [at > 0 && " · ", ...words]);
  return phrase("adviser.entering", { moves: h("span", {}, ...moves) });
}

/**
 * A move that is not entered yet, so that the card of a keep, a gift or a take is not known.
 * @param {string} move
 * @param {Sitter[]} players
 * @returns {Child[]}
 */
function entryWords(move, players) {
  const [kind, detail] = move.split(":");
  if (kind === "draw" && detail) return phrase("adviser.draw", { card: cardWord(detail) });
  if (detail) return [t("adviser.give", { to: players[Number(detail)]?.name ?? "?" })];
  const unknown = /** @type {Scene} */ ({ to_take: null, to_give: null });
  return moveWords(move, unknown, players);
}
