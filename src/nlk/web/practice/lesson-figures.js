// The lessons' tables, in per cent. They repeat docs/strategy.md, and a test holds them to it.

export const TABLE_SIZES = [4, 6];

/** @type {Record<string, Record<string, number[]>>} By lesson and row, a figure for each size. */
export const LESSON_FIGURES = {
  trumps: { no_trump: [88, 66], one_trump: [51, 23], two_trumps: [13, 4], more_trumps: [2, 1] },
  giving: { lowest: [74, 69], middle: [38, 37], court: [13, 17], ace: [10, 13] },
  taking: {
    take_trump: [87, 90],
    only_trump: [64, 75],
    plain_beats: [31, 35],
    completes: [33, 39],
  },
  cards: {
    leads_trump: [1, 1],
    leads_lowest: [68, 66],
    beats_trump: [3, 3],
    beats_lowest: [93, 94],
  },
};
