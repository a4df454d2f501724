// Moves and results in words. Whatever the reader does or is given is told in the second person.

import { phrase, SENTENCE_GAP, t } from "../common/words.js";
import { cardName, cardWord } from "./cards.js";

/**
 * A text whose subject, `{name}`, is the player in a seat: "Anna’s turn", or "Your turn".
 * @param {string} key
 * @param {number} seat
 * @param {Sitter[]} players
 * @param {Reader} reader
 */
export function about(key, seat, players, reader) {
  return t(key, { name: players[seat].name }, seat === reader);
}

/**
 * @template T
 * @param {Played} step
 * @param {Sitter[]} players
 * @param {Reader} reader
 * @param {(card: string) => T} show
 * @returns {(string | T)[]}
 */
function tell(step, players, reader, show) {
  /** @type {Record<string, string | T>} */
  const blanks = {
    name: players[step.seat].name,
    to: step.to === null ? "" : players[step.to].name,
    card: show(step.card),
  };
  const words =
    step.kind === "give" && step.to === reader
      ? phrase("did.give_to_you", blanks)
      : phrase(`did.${step.kind}`, blanks, step.seat === reader);
  if (step.began_shedding)
    words.push(SENTENCE_GAP, t("did.trump", { suit: t(`suit.${step.card[1]}`) }));
  if (step.went_out) words.push(SENTENCE_GAP, about("did.out", step.seat, players, reader));
  if (step.set_aside.length) words.push(SENTENCE_GAP, t("did.set_aside"));
  return words;
}

/**
 * A move that was made, for the screen.
 * @param {Played} step
 * @param {Sitter[]} players
 * @param {Reader} reader
 */
export const written = (step, players, reader) => tell(step, players, reader, cardWord);

/**
 * A move that was made, for a screen reader.
 * @param {Played} step
 * @param {Sitter[]} players
 * @param {Reader} reader
 */
export const spoken = (step, players, reader) => tell(step, players, reader, cardName).join("");

/**
 * How a deal ended.
 * @param {Outcome} result
 * @param {Sitter[]} players
 * @param {Reader} reader
 */
export function verdict({ ending, loser }, players, reader) {
  return loser === null ? t(`ending.${ending}`) : about(`ending.${ending}`, loser, players, reader);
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
  if (!card) return [t(kind === "take" ? "move.take.short" : "move.keep.short")];
  /** @type {Record<string, Child>} */
  const blanks = { card: cardWord(card), to: players[Number(seat)]?.name };
  return phrase(`move.${kind.length === 2 ? "play" : kind}`, blanks);
}
