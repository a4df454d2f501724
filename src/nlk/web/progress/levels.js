// Written by `python -m benchmarks.levels`. Do not edit.

/** @type {LevelReference} */
export const REFERENCE = {
  network: "2270f6592b3e",
  deals: 1080,
  sizes: [4, 6, 9],
  rates: {
    beginner: {
      beginner: [
        [0.0357, 0.0858],
        [0.0218, 0.104],
        [0.013, 0.077],
      ],
      casual: [
        [0.0358, 0.0273],
        [0.0218, 0.033],
        [0.0131, 0.0244],
      ],
      skilled: [
        [0.0457, 0.0201],
        [0.0279, 0.0243],
        [0.0167, 0.018],
      ],
    },
    casual: {
      beginner: [
        [0.0326, 0.00272],
        [0.0237, 0.0016],
        [0.0101, 0.000385],
      ],
      casual: [
        [0.0376, 0.00346],
        [0.0274, 0.00204],
        [0.0117, 0.00049],
      ],
      skilled: [
        [0.0504, 0.00804],
        [0.0367, 0.00474],
        [0.0157, 0.00114],
      ],
    },
    skilled: {
      beginner: [
        [0.0024, 0.00103],
        [0.00119, 0.00034],
        [0.000955, 0.000103],
      ],
      casual: [
        [0.00112, 0.00767],
        [0.000553, 0.00253],
        [0.000444, 0.000769],
      ],
      skilled: [
        [0.00177, 0.00599],
        [0.000876, 0.00197],
        [0.000703, 0.0006],
      ],
    },
  },
  kinds: {
    beginner: {
      beat: 0.00636,
      ending: 0.000995,
      gave_away: 0.0047,
      left_trump: 0.00427,
      spent_trump: 0.0197,
      wrong_card: 0.000213,
      wrong_lead: 0.00321,
      wrong_player: 0.0000116,
    },
    casual: {
      beat: 0.000366,
      gave_away: 0.00264,
      spent_trump: 0.0000649,
      took: 0.000366,
      wrong_card: 0.000137,
      wrong_lead: 0.000465,
      wrong_player: 0.0000542,
    },
    skilled: {
      beat: 0.000174,
      ending: 0.0000798,
      gave_away: 0.0000187,
      kept: 0.0000446,
      spent_trump: 0.000097,
      took: 0.000272,
      wrong_card: 0.0000249,
      wrong_lead: 0.000485,
      wrong_player: 0.00000379,
    },
  },
  needed: [20, 55],
};
