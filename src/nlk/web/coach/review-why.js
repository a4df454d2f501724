// What a review says of the position on the board: a draw's luck, the next move, and why it was bad.

import { moveWords, verdict } from "../board/narration.js";
import { h } from "../common/dom.js";
import { phrase, SENTENCE_GAP, t } from "../common/words.js";
import { betterWords, certainty, chanceWords, PENDING, playedWords, signed } from "./figures.js";
import { reasonWords } from "./reasons.js";
import { moveOf } from "./review-explorer.js";
import { excuse } from "./review-position.js";
import { NEGLIGIBLE } from "./review-verdict.js";

/** @typedef {import("./review-position.js").ShownPosition} Shown */

/** A move that is tried gets a reason if it costs as much as a doubtful one. */
const EXPLAINED_COST = 0.04;

/** @param {Child[][]} all */
const sentences = (...all) =>
  all.filter((words) => words.length).flatMap((words, at) => [at > 0 && SENTENCE_GAP, ...words]);

/** @param {Child[]} words */
const paragraph = (words) => h("span", { class: "paragraph" }, ...words, " ");

/**
 * @param {Shown} position
 * @returns {Child[][]} Longest first.
 */
export function whyWordings(position) {
  const { viewer, review, made, lineName } = position;
  const { scene, players, line, depth } = viewer;
  const end = scene.result ? [verdict(scene.result, players, null)] : [];
  if (line && depth && lineName === "tried") return [sentences(triedWords(position), end)];
  const isInDeal = !(line && depth);
  const isKey =
    isInDeal && viewer.at === review.keyMoment && viewer.at < review.replay.steps.length;
  const tag = isKey ? [h("b", { class: "key-move" }, t("review.to_key")), " "] : [];
  const luck = isInDeal ? luckWords(position, isKey) : [];
  if (!made) return [[paragraph([...tag, ...luck]), ...(end.length ? end : forcedWords(position))]];

  const { moment, error, isComing } = position.explained;
  const failure = error ? [excuse(error)] : [];
  const reason = moment ? reasonWords(moment, players) : isComing ? [PENDING] : failure;
  const before = review.replay.scenes[viewer.at];
  const [played, better] = [playedWords, betterWords].map((words) => words(made, before, players));
  const byBot = review.replay.bot_moves.includes(made.step) ? [t("review.by_bot")] : [];
  const standIn = review.replay.replaced_moves.includes(made.step) ? [t("review.stand_in")] : [];
  const rest = sentences(better, byBot, standIn, reason, line ? end : []);
  // A fault matters more than the draw before it. Other moves are told in their order.
  const needed = made.grade
    ? [paragraph([...tag, ...played]), ...sentences(rest, luck)]
    : [paragraph([...tag, ...luck]), ...sentences(played, rest)];
  // In phase 1 every card that matters lies open, so nobody needs the memory.
  const memory = made.grade && scene.phase === 2 ? [h("small", {}, t("review.memory.short"))] : [];
  const link = moment?.mistake && review.source.lessonLink?.(moment.mistake);
  return [sentences(needed, memory, link ? [link] : []), sentences(needed, memory), needed];
}

/**
 * What the last move brought, if it was a draw: to its player, and to the one who is reviewed.
 * @param {Shown} position
 * @param {boolean} onlyNotable Whether to say nothing of a draw that changed nothing.
 */
function luckWords({ viewer, review }, onlyNotable) {
  const draw = review.found.draws.find(({ step }) => step === viewer.at - 1);
  if (!draw) return [];
  const drawer = review.replay.steps[draw.step].seat;
  const matters = (/** @type {number} */ seat) => Math.abs(draw.luck[seat]) >= NEGLIGIBLE;
  const seats = [...new Set([drawer, review.subject])].filter(matters);
  const told = seats.map((seat) => [
    t("review.draw", { name: viewer.players[seat].name, count: signed(draw.luck[seat]) }),
  ]);
  const name = viewer.players[drawer].name;
  return told.length || onlyNotable ? sentences(...told) : [t("review.draw.even", { name })];
}

/** @param {Shown} position One in which the review has no choice to speak of. */
function forcedWords({ viewer, review }) {
  const { scene, players, at } = viewer;
  const next = review.replay.steps[at];
  if (!next) return [t("review.unfinished")];
  if (review.replay.scenes[at].legal.length > 1) return [t("review.move_pending")];
  const move = h("span", {}, ...moveWords(moveOf(next), scene, players));
  /** @type {Record<string, Child>} */
  const blanks = { name: players[next.seat].name, move };
  return phrase("review.forced", blanks);
}

/**
 * How the latest move that was tried compares with the best.
 * @param {Shown} position
 */
function triedWords(position) {
  const { viewer, review, explorer } = position;
  const { players, tried, at, line } = viewer;
  const [earlier, last] = [tried.slice(0, -1), tried[tried.length - 1]];
  const { options, error } = position.optionsAfter(earlier);
  const own = options?.find(({ move }) => move === moveOf(last));
  if (!options || !own) return [error ? excuse(error) : t("review.weighing")];

  const [best] = options;
  const before = line?.scenes[earlier.length - 1] ?? review.replay.scenes[at];
  /** @type {(option: MoveChance) => Record<string, Child>} */
  const blanks = ({ move, chance, exact }) => ({
    name: players[last.seat].name,
    move: h("span", {}, ...moveWords(move, before, players)),
    chance: chanceWords(chance, exact),
  });
  const cost = own.chance - best.chance;
  const question = { step: at, moves: earlier.map(moveOf), compare: [own.move, best.move] };
  const moment = cost >= EXPLAINED_COST && explorer.peek(question).answer?.moment;
  return sentences(
    phrase("review.tried", blanks(own)),
    cost < NEGLIGIBLE ? [t("review.best")] : phrase("hint.is", blanks(best)),
    [certainty(own.exact && best.exact)],
    moment ? reasonWords(moment, players) : [],
  );
}
