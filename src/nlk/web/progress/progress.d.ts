// The types of the progress page.

/** A figure with its 95% interval. */
type Estimate = { value: number; low: number; high: number };

/** A judged deal, as the statistics need it. */
interface Sample extends Totals {
  players: number;
  /** The level of the other seats, if they were all bots of one level. */
  company: string | null;
}

/** What `benchmarks.levels` measured. Costs are shares of one loss. */
interface LevelReference {
  /** The hash of the network that played and judged, and the number of deals. */
  network: string;
  deals: number;
  /** The table sizes that were measured, in rising order. */
  sizes: number[];
  /** The cost a choice, by level, company, index of the size, and phase. */
  rates: Record<string, Record<string, number[][]>>;
  /** By level and kind: what that kind of mistake adds to the cost a choice, at all tables. */
  kinds: Record<string, Record<string, number>>;
  /** For each level but the last: how many deals tell it from the next, four times in five. */
  needed: number[];
}

/** The levels that are not ruled out, and how many more deals it takes before another can be. */
type LevelVerdict = { levels: string[]; missing: number };
