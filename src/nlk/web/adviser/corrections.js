// Choosing what to correct: any move of the deal, or what it started from.

import { written } from "../board/narration.js";
import { openDialog } from "../common/dialogs.js";
import { button, fill, h } from "../common/dom.js";
import { explain, t } from "../common/words.js";
import { namesOf, positionOf } from "./draft.js";
import { correctMove, correctSetUp } from "./edits.js";

/** @typedef {import("./ledger.js").Ledger} Ledger */
/** @typedef {(position: Position, moves: string[]) => Promise<Studied>} Ask */

const WAYS = /** @type {const} */ (["replace", "insert", "remove"]);

/**
 * @param {import("./clerk.js").Clerk} clerk
 * @param {Ask} study
 */
export async function offerCorrections(clerk, study) {
  const body = h("div", { class: "stack" }, h("progress", { "aria-label": t("one_moment") }));
  const dialog = openDialog(t("adviser.correct.title"), body);
  await clerk.idle();
  const { ledger } = clerk;
  /** @type {Played[]} */
  let steps;
  try {
    steps = await allSteps(ledger, clerk.isSettled ? clerk.studied : undefined, study);
  } catch (error) {
    return void fill(body, h("p", { role: "alert" }, explain(error)));
  }

  /** @param {(ledger: Ledger) => Ledger} edit */
  const choose = (edit) => () => {
    dialog.close();
    clerk.change(edit);
  };
  const players = namesOf(ledger.draft).map((name) => ({ name }));
  const rows = steps.map((step, index) => {
    const ways = WAYS.map((how) =>
      button(
        t(`adviser.correct.${how}`),
        choose((now) => correctMove(now, steps, index, how)),
        { class: "button small" },
      ),
    );
    const summary = h("summary", {}, `${step.step}. `, ...written(step, players, null));
    // Details of one name are open one at a time.
    return h("details", { name: "move" }, summary, h("div", { class: "row" }, ...ways));
  });
  fill(
    body,
    button(
      t("adviser.correct.set_up"),
      choose((now) => correctSetUp(now, steps)),
    ),
    rows.length > 0 && h("p", { class: "quiet" }, t("adviser.correct.how")),
    h("div", { class: "corrections" }, ...rows.reverse()),
  );
}

/**
 * An answer lists only the latest moves, so a long deal takes several.
 * @param {Ledger} ledger
 * @param {Studied | undefined} latest
 * @param {Ask} study
 */
async function allSteps({ draft, moves }, latest, study) {
  let steps = latest?.steps ?? [];
  while (moves && steps.length < moves.length) {
    const earlier = await study(positionOf(draft), moves.slice(0, moves.length - steps.length));
    steps = [...earlier.steps, ...steps];
  }
  return steps;
}
