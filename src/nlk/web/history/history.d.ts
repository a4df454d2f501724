// What the history keeps. database.js says on which shelves, and file.js how they are exported.

/** All that a list of deals needs. It is small, and is read without the record. */
interface DealSummary {
  /** The name of its replay. */
  id: string;
  /** When it ended, in milliseconds since 1970. */
  ended: number;
  /** Its table's code, and the name that the table had, which may be empty. */
  table: string;
  table_name: string;
  /** By seat: each name, and each bot's level, which is null for a person. */
  names: string[];
  bots: (string | null)[];
  /** The player's own seat. It is null if several people shared the device. */
  seat: number | null;
  /** Null after a draw. */
  loser: number | null;
  /** Whether the player had hints, and how often moves were taken back. */
  hints: boolean;
  undos: number;
  /** Whether it was played on from a position of another deal. */
  from_position: boolean;
  /** The `totals` of its judgement, once that is made. */
  totals?: any;
  /** Until then: the earliest time for the next try, and how many tries have failed. */
  judge_at?: number;
  failures?: number;
}

/** A deal whole: its record in the text format, and what `nlk.review.own_play` made of it. */
interface KeptDeal extends DealSummary {
  record: string;
  judgement?: any;
}

/** A row of practice. Of two with one `id`, an import keeps the one that `changed` later. */
interface ExerciseRow {
  id: string;
  changed: number;
}

type Shelf = "tables" | "deals" | "records" | "judgements" | "reviews" | "exercises" | "forgotten";
