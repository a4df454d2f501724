// What a review comes to for one player. nlk/review/verdict.py says the same for the terminal.

/** Shares of the loss: what a bad move costs, a doubtful one, and the least that is worth a word. */
const [NOTABLE, DOUBTFUL] = [0.08, 0.04];
export const NEGLIGIBLE = 0.005;

/**
 * Which of the catalogue's `verdict.*` texts says whether it was luck or play.
 * @param {"lost" | "escaped" | "open"} fate It is open if the deal was not played to a loss.
 * @param {number} cost Of all the player's choices.
 * @param {number} luck Of all the draws.
 */
export function luckOrPlay(fate, cost, luck) {
  if (fate === "escaped") {
    if (cost < NOTABLE) return luck < NOTABLE ? "escaped_by_play" : "escaped_by_both";
    return luck < NOTABLE ? "escaped_anyway" : "escaped_by_luck";
  }
  if (fate === "open") {
    if (Math.max(cost, Math.abs(luck)) < NOTABLE) return "neither";
    return cost >= Math.abs(luck) ? "more_play" : "more_luck";
  }
  if (Math.max(cost, -luck) < NOTABLE) return "lost_anyway";
  if (cost >= 2 * -luck) return "lost_by_play";
  return -luck >= 2 * cost ? "lost_by_luck" : "lost_by_both";
}

/**
 * @param {Outcome | null} result
 * @param {number} seat
 */
export function fateOf(result, seat) {
  if (result?.ending !== "last_holder") return "open";
  return result.loser === seat ? "lost" : "escaped";
}

/**
 * A player's choices, but for those that a bot made for them.
 * @param {PartialReview} found
 * @param {Replay} replay
 * @param {number} seat
 */
export function ownChoices({ choices }, { bot_moves, replaced_moves }, seat) {
  const byOthers = [...bot_moves, ...replaced_moves];
  return choices.filter((made) => made.seat === seat && !byOthers.includes(made.step));
}

/**
 * The moment that mattered most to a player: their worst fault, or else the draw that changed most.
 * It is null until that is known, and the end of the deal if nothing stands out.
 * @param {PartialReview} found
 * @param {Replay} replay
 * @param {number} seat
 */
export function keyMoment(found, replay, seat) {
  const { players, has_luck, draws } = found;
  if (!players[seat]) return null;
  const [worst] = ownChoices(found, replay, seat).sort((a, b) => b.cost - a.cost);
  if (worst?.grade) return worst.step;
  if (!has_luck) return null;
  const swing = (/** @type {Luck} */ { luck }) => Math.abs(luck[seat]);
  const [greatest] = [...draws].sort((a, b) => swing(b) - swing(a));
  if (greatest && swing(greatest) >= DOUBTFUL) return greatest.step + 1;
  return worst?.cost >= NEGLIGIBLE ? worst.step : replay.steps.length;
}

/**
 * A position's moves on the scale of the review's verdict on it, so that the two agree: the two
 * moves that it compared get its figures, and each other move keeps its distance from the best.
 * @param {MoveChance[]} options
 * @param {Choice | undefined} made
 * @returns {MoveChance[]} The best first.
 */
export function agreeing(options, made) {
  if (!made) return options;
  const [best, chance] = [made.better ?? made.played, made.loses[made.seat]];
  const anchor = options.find(({ move }) => move === best);
  const shift = anchor && !anchor.exact ? chance - anchor.chance : 0;
  const scaled = options.map((option) => {
    if (option.exact) return option;
    const { move } = option;
    if (move === best) return { move, chance, exact: made.exact };
    if (move === made.played) return { move, chance: chance + made.cost, exact: made.exact };
    // No estimate beats a proof.
    const least = made.exact ? chance : 0;
    return { ...option, chance: Math.min(Math.max(option.chance + shift, least), 1) };
  });
  const rank = (/** @type {MoveChance} */ { move }) => (move === best ? 0 : 1);
  return scaled.sort((a, b) => a.chance - b.chance || rank(a) - rank(b));
}

/**
 * Whether a listed move is clearly better than the review's best. Its budget does not stretch to
 * every move of every position.
 * @param {MoveChance[]} options As `agreeing` gives them.
 * @param {Choice} made
 */
export const overrules = ([best], { loses, seat }) => loses[seat] - best.chance >= DOUBTFUL;
