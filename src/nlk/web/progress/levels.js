// Written by `python -m benchmarks.levels`. Do not edit.

/** @type {LevelReference} */
export const REFERENCE = {
  network: "2270f6592b3e",
  deals: 466,
  sizes: [4, 6, 9],
  rates: {
    beginner: {
      beginner: [
        [0.0393, 0.0876],
        [0.0226, 0.122],
        [0.0134, 0.0847],
      ],
      casual: [
        [0.0361, 0.0286],
        [0.0208, 0.0398],
        [0.0123, 0.0276],
      ],
      skilled: [
        [0.045, 0.0209],
        [0.0259, 0.0291],
        [0.0153, 0.0202],
      ],
    },
    casual: {
      beginner: [
        [0.0303, 0.0024],
        [0.0215, 0.000955],
        [0.00961, 0.000365],
      ],
      casual: [
        [0.0364, 0.00384],
        [0.0258, 0.00153],
        [0.0115, 0.000585],
      ],
      skilled: [
        [0.051, 0.00866],
        [0.0362, 0.00345],
        [0.0162, 0.00132],
      ],
    },
    skilled: {
      beginner: [
        [0.00556, 0.00137],
        [0.000668, 0.000444],
        [0.000563, 0.0000431],
      ],
      casual: [
        [0.00136, 0.00862],
        [0.000163, 0.00278],
        [0.000138, 0.00027],
      ],
      skilled: [
        [0.00135, 0.00886],
        [0.000162, 0.00286],
        [0.000137, 0.000278],
      ],
    },
  },
  kinds: {
    beginner: {
      beat: 0.00794,
      ending: 0.00137,
      gave_away: 0.00484,
      left_trump: 0.00617,
      spent_trump: 0.0218,
      wrong_card: 0.000265,
      wrong_lead: 0.00418,
    },
    casual: {
      beat: 0.000246,
      gave_away: 0.00285,
      took: 0.000239,
      wrong_card: 0.000157,
      wrong_lead: 0.000565,
      wrong_player: 0.0000774,
    },
    skilled: {
      beat: 0.0000872,
      ending: 0.000185,
      gave_away: 0.0000279,
      kept: 0.0000349,
      spent_trump: 0.000225,
      took: 0.000362,
      wrong_lead: 0.000554,
    },
  },
  needed: [15, 55],
};
