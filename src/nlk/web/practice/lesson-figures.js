// The lessons' tables, in per cent. They repeat docs/strategy.md, and a test holds them to it.

export const TABLE_SIZES = [4, 6];

/** @type {Record<string, Record<string, number[]>>} By lesson and row, a figure for each size. */
export const LESSON_FIGURES = {
  trumps: { no_trump: [86, 70], one_trump: [51, 23], two_trumps: [14, 4], more_trumps: [1, 1] },
  giving: { lowest: [71, 65], middle: [37, 37], court: [12, 17], ace: [9, 13] },
  taking: {
    take_trump: [85, 89],
    only_trump: [62, 74],
    plain_beats: [32, 36],
    completes: [31, 38],
  },
  cards: {
    leads_trump: [0, 1],
    leads_lowest: [66, 65],
    beats_trump: [3, 3],
    beats_lowest: [92, 93],
  },
};
