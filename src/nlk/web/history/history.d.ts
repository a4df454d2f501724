// What the history keeps. database.js says on which shelves, and file.js how they are exported.

/** All that a list of deals needs. It is small, and is read without the record. */
interface DealSummary extends Omit<DealFacts, "record"> {
  /** The name of its replay. */
  id: string;
  /** When it ended, in milliseconds since 1970. */
  ended: number;
  /** Its table's code, and the name that the table had, which may be empty. */
  table: string;
  table_name: string;
  /** From its `Judgement`, once that is made. */
  totals?: Totals;
  network?: string;
  /** While it waits for that: the earliest time for the next try, and how many have failed. */
  judge_at?: number;
  failures?: number;
}

/** A deal whole, with its record in the text format. */
interface KeptDeal extends DealSummary {
  record: string;
}

/** An exercise from the deal with the id `deal`. Its own `id` is that, a colon and the step. */
interface ExerciseRow {
  id: string;
  deal: string;
  kind: Exercise["kind"];
  /** What the mistake added to the chance to lose. */
  cost: number;
  /** The earliest first. `at` is in milliseconds since 1970, and `day` the player's own date. */
  tries: { at: number; day: string; right: boolean }[];
}

/** An exercise whole. Its position is large, and so has a shelf of its own. */
interface KeptExercise extends Omit<ExerciseRow, "kind" | "cost"> {
  exercise: Exercise;
}

type Shelf = "tables" | "deals" | "records" | "reviews" | "exercises" | "positions" | "forgotten";
