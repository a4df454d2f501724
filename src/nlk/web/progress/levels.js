// Written by `python -m benchmarks.levels`. Do not edit.

/** @type {LevelReference} */
export const REFERENCE = {
  network: "fe2ef1d142cd",
  deals: 1080,
  sizes: [4, 6, 9],
  rates: {
    beginner: {
      beginner: [
        [0.0385, 0.082],
        [0.0217, 0.102],
        [0.0135, 0.0788],
      ],
      casual: [
        [0.0396, 0.0254],
        [0.0223, 0.0318],
        [0.0138, 0.0244],
      ],
      skilled: [
        [0.049, 0.0238],
        [0.0276, 0.0297],
        [0.0171, 0.0228],
      ],
    },
    casual: {
      beginner: [
        [0.0342, 0.00664],
        [0.0233, 0.0023],
        [0.0126, 0.00045],
      ],
      casual: [
        [0.0384, 0.00385],
        [0.0261, 0.00134],
        [0.0141, 0.000261],
      ],
      skilled: [
        [0.0506, 0.00776],
        [0.0344, 0.0027],
        [0.0186, 0.000527],
      ],
    },
    skilled: {
      beginner: [
        [0.00193, 0.00128],
        [0.00116, 0.000257],
        [0.000216, 0.000155],
      ],
      casual: [
        [0.000464, 0.00851],
        [0.000277, 0.00171],
        [0.000052, 0.00104],
      ],
      skilled: [
        [0.00156, 0.00855],
        [0.000932, 0.00172],
        [0.000175, 0.00104],
      ],
    },
  },
  kinds: {
    beginner: {
      beat: 0.00645,
      ending: 0.000981,
      gave_away: 0.0048,
      left_trump: 0.00468,
      spent_trump: 0.0208,
      wrong_lead: 0.00251,
      wrong_player: 0.000106,
    },
    casual: {
      beat: 0.000256,
      ending: 0.000172,
      gave_away: 0.00273,
      spent_trump: 0.0000566,
      took: 0.000198,
      wrong_card: 0.0000151,
      wrong_lead: 0.000833,
      wrong_player: 0.00000597,
    },
    skilled: {
      beat: 0.000208,
      ending: 0.000173,
      gave_away: 0.00000863,
      kept: 0.000036,
      spent_trump: 0.0000709,
      took: 0.000253,
      wrong_card: 0.0000895,
      wrong_lead: 0.000489,
      wrong_player: 0.00000516,
    },
  },
  needed: [25, 60],
};
