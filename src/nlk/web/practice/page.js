// The player's own mistakes as exercises, one after another. It needs no server and no engine.

import { toast } from "../common/dialogs.js";
import { h, set } from "../common/dom.js";
import { frame, retitle } from "../common/frame.js";
import { explain, t } from "../common/words.js";
import { catchUp } from "../history/keeping.js";
import { allExercises, exerciseAt, keptDeal, updateExercise } from "../history/store.js";
import { ExerciseBoard } from "./exercise.js";
import { followHistory } from "./following.js";
import { overview } from "./overview.js";
import { dayOf, NEW_A_DAY, planFor, withTry } from "./schedule.js";

export async function show() {
  const page = new PracticePage();
  frame({ title: t("exercises"), kind: "taught" }, page.board.element, page.rest);
  page.refresh = await followHistory(() => page.update());
  void catchUp();
}

class PracticePage {
  refresh = async () => {};
  board = new ExerciseBoard(
    (row, right) => this.#keepTry(row, right),
    () => this.refresh(),
  );
  /** Stands in for the board while nothing is due. */
  rest = h("div", { class: "column" });
  /** @type {Set<string>} New exercises that the player asked for, beyond today's. */
  #extra = new Set();
  /** @type {Set<string>} Those that are damaged, or whose try could not be stored. */
  #passedOver = new Set();

  /** Shows what is due. An answer stays until the player goes on. */
  async update() {
    const rows = (await allExercises()).filter(({ id }) => !this.#passedOver.has(id));
    const plan = planFor(rows, dayOf());
    const due = [...plan.due, ...plan.untried.filter(({ id }) => this.#extra.has(id))];
    retitle(due.length ? t("exercises.title", { left: due.length }) : t("exercises"));
    const isWanted = () => this.board.isAnswered || due.some(({ id }) => id === this.board.id);
    if (isWanted()) return;
    const [row] = due;
    if (!row) return this.#showOverview(plan, rows.length + this.#passedOver.size > 0);
    const [exercise, deal] = await Promise.all([exerciseAt(row.id), keptDeal(row.deal)]);
    if (isWanted() || (exercise && deal && this.#pose({ row, exercise, deal }))) return;
    this.#passedOver.add(row.id);
    await this.update();
  }

  /**
   * An imported file may have brought a damaged exercise, which must not hold up the others.
   * @param {import("./exercise.js").Posed} posed
   */
  #pose(posed) {
    try {
      this.board.pose(posed);
    } catch (error) {
      console.warn(`The exercise ${posed.row.id} is damaged`, error);
      return false;
    }
    set(this.rest, { hidden: true });
    return true;
  }

  /**
   * @param {ReturnType<typeof planFor<ExerciseRow>>} plan
   * @param {boolean} hasAny
   */
  #showOverview(plan, hasAny) {
    const hadFocus = this.board.element.contains(document.activeElement);
    const more = () => {
      for (const { id } of plan.untried.slice(0, NEW_A_DAY)) this.#extra.add(id);
      return this.refresh();
    };
    this.board.hide();
    set(overview(this.rest, hasAny ? plan : null, more), { hidden: false });
    if (hadFocus) this.rest.querySelector("h2")?.focus();
  }

  /**
   * @param {ExerciseRow} row
   * @param {boolean} right
   */
  async #keepTry({ id }, right) {
    try {
      await updateExercise(id, (now) => withTry(now, right));
    } catch (error) {
      this.#passedOver.add(id);
      toast(explain(error));
    }
  }
}
