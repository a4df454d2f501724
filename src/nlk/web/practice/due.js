// How many exercises are due today, for the front page.

import { allExercises } from "../history/store.js";
import { dayOf, planFor } from "./schedule.js";

/** It is 0 where the browser's storage is blocked. */
export async function dueCount() {
  const rows = await allExercises().catch(() => []);
  return planFor(rows, dayOf()).due.length;
}
