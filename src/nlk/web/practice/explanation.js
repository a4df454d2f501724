// The words round an exercise: what the player had seen, and why the answer is what it is.

import { pageUrl } from "../app/addresses.js";
import { cardRun } from "../board/cards.js";
import { bySuit, othersTrumps } from "../board/deck.js";
import { moveWords } from "../board/narration.js";
import { box } from "../board/notes.js";
import { certainty, chanceWords } from "../coach/figures.js";
import { isVague, reasonWords } from "../coach/reasons.js";
import { h } from "../common/dom.js";
import { phrase, SENTENCE_GAP, t } from "../common/words.js";
import { lessonFor } from "./lesson-links.js";
import { dayOf, daysToWait, withTry } from "./schedule.js";

/** @type {(move: string, scene: Scene, players: Sitter[]) => HTMLElement} */
const named = (move, scene, players) => h("b", {}, ...moveWords(move, scene, players));

/**
 * Days later nobody remembers the deal, so this has what the player could have known by then.
 * @param {Exercise} exercise
 */
export function memoryNotes({ scene, unseen }) {
  const { stack, hand } = scene.piles[scene.turn];
  /** @type {[string, string[]][]} */
  const lines = hand
    ? [
        [t("tracker.trumps"), othersTrumps(scene, hand)],
        [t("tracker.set_aside"), bySuit(scene.tracker?.set_aside ?? [])],
      ]
    : [
        [t("stack"), [...(stack ?? [])].reverse()],
        [t("exercises.unseen"), bySuit(unseen)],
      ];
  const rows = lines.flatMap(([label, cards]) => [
    h("dt", {}, label),
    h("dd", {}, cards.length ? cardRun(cards) : "–"),
  ]);
  const list = h("dl", { class: "open-hands" }, ...rows);
  return h("details", { class: "box" }, h("summary", {}, t("exercises.memory")), list);
}

/**
 * The best move, the player's if it was another, and the hand, which the board no longer shows.
 * @param {Exercise} exercise
 * @param {string | null} tried
 * @param {Sitter[]} players
 */
export function answerWords({ scene, chances, exact, right: [best] }, tried, players) {
  /** @type {(move: string) => Record<string, Child>} */
  const blanks = (move) => ({
    move: named(move, scene, players),
    chance: chanceWords(chances[move], exact),
  });
  const { hand } = scene.piles[scene.turn];
  return [
    h("p", {}, ...phrase("exercises.best", blanks(best))),
    !!tried && tried !== best && h("p", {}, ...phrase("exercises.yours", blanks(tried))),
    hand && h("p", {}, ...phrase("exercises.hand", { cards: cardRun(bySuit(hand)) })),
  ];
}

/**
 * What was wrong with the move that was made in the deal. Failing that, its lesson's rule.
 * @param {Exercise} exercise
 * @param {Sitter[]} players
 * @param {string | null} tried If it is that move again, the answer has named it already.
 */
export function reasonFor({ scene, played, kind, why }, players, tried = null) {
  const reason = isVague(why) ? [t(`lessons.${lessonFor(kind)}.rule`)] : reasonWords(why, players);
  const key = tried === played ? "exercises.again" : "exercises.then";
  const then = phrase(key, { move: named(played, scene, players) });
  return [...then, SENTENCE_GAP, ...reason];
}

/**
 * When it comes back after this try.
 * @param {ExerciseRow} row
 * @param {boolean} right
 */
export function returnWords(row, right) {
  const count = daysToWait(withTry(row, right).tries, dayOf());
  return count === Infinity ? t("exercises.learned") : t("exercises.returns", { count });
}

/**
 * Every legal move with its chance, and the way to the whole deal.
 * @param {Exercise} exercise
 * @param {string | null} tried
 * @param {Sitter[]} players
 * @param {DealSummary} deal
 */
export function answerNotes({ scene, chances, right, exact }, tried, players, deal) {
  const rows = Object.entries(chances)
    .sort(([, one], [, other]) => one - other)
    .map(([move, chance]) =>
      h(
        "tr",
        { "data-tried": move === tried },
        h("td", {}, ...moveWords(move, scene, players)),
        h("td", {}, right.includes(move) && t("exercises.counts")),
        h("td", {}, `${chanceWords(chance, exact)}%`),
      ),
    );
  const help = [certainty(exact), t("exercises.moves.help")].join(SENTENCE_GAP);
  const replay = pageUrl("d", deal.id, { seat: scene.turn, move: scene.step });
  return [
    box(t("exercises.moves"), h("table", {}, ...rows), h("p", { class: "quiet" }, help)),
    h("a", { class: "button", href: replay }, t("exercises.replay")),
  ];
}
