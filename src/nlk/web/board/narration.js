// Moves and results in words.

import { phrase, t } from "../common/words.js";
import { cardName, cardWord } from "./cards.js";

/**
 * @template T
 * @param {Played} step
 * @param {Sitter[]} players
 * @param {(card: string) => T} show
 * @returns {(string | T)[]}
 */
function tell(step, players, show) {
  const name = players[step.seat].name;
  const to = step.to === null ? "" : players[step.to].name;
  /** @type {(string | T)[]} */
  const words = phrase(`did.${step.kind}`, {
    name,
    to,
    card: /** @type {any} */ (show(step.card)),
  });
  if (step.began_shedding) words.push(" ", t("did.trump", { suit: t(`suit.${step.card[1]}`) }));
  if (step.went_out) words.push(" ", t("did.out", { name }));
  if (step.set_aside.length) words.push(" ", t("did.set_aside"));
  return words;
}

/**
 * @param {Played} step
 * @param {Sitter[]} players
 */
export const written = (step, players) => tell(step, players, cardWord);

/**
 * @param {Played} step
 * @param {Sitter[]} players
 */
export const spoken = (step, players) => tell(step, players, cardName).join("");

/**
 * @param {Outcome} result
 * @param {Sitter[]} players
 */
export function verdict(result, players) {
  return t(`ending.${result.ending}`, { name: players[result.loser ?? 0].name });
}

/**
 * What the player on the move can do.
 * @template T
 * @param {Scene} scene
 * @param {(card: string) => T} show
 */
export function task(scene, show) {
  const card = scene.phase === 1 ? scene.to_give : scene.trick.at(-1);
  const blanks = card ? { card: show(card) } : undefined;
  const choice = scene.legal.length > 1;
  if (scene.phase === 2) {
    return phrase(!card ? "task.lead" : choice ? "task.beat" : "task.take", blanks);
  }
  if (scene.drawn) return phrase(choice ? "task.keep_or_give" : "task.keep", blanks);
  return phrase(choice ? "task.draw_or_give" : "task.draw", blanks);
}

/**
 * A move that could be made in this scene.
 * @param {string} move
 * @param {Scene} scene
 * @param {Sitter[]} players
 */
export function moveWords(move, scene, players) {
  const [kind, seat] = move.split(":");
  if (kind === "draw") return [t("move.draw")];
  const card = kind.length === 2 ? move : kind === "take" ? scene.to_take : scene.to_give;
  /** @type {Record<string, Child>} */
  const blanks = { card: card ? cardWord(card) : "", to: players[Number(seat)]?.name };
  return phrase(`move.${kind.length === 2 ? "play" : kind}`, blanks);
}
