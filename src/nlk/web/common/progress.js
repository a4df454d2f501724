// How far this device's player has come in learning the game.

import { asArray, Stored } from "./store.js";

/** Whether they have opened the tutorial. */
export const welcomed = new Stored("welcomed", (found) => found === true);

/** The tutorial's lesson to go on from, counted from 0. */
export const currentLesson = new Stored("lesson", (found) =>
  Number.isSafeInteger(found) ? Math.max(0, Number(found)) : 0,
);

/** The ids of the puzzles that they have solved unaided. */
export const solvedPuzzles = new Stored("solved", (found) =>
  asArray(found).filter((id) => typeof id === "string"),
);
