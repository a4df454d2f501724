// The bots' faces. Each bot is named for an animal, in Hungarian.

import { both, CREAM, eyes, INK, line, oval, shape, snout } from "./drawing.js";

/** @type {Record<string, () => SVGElement[]>} The first part of each is its background. */
export const ANIMALS = {
  // Fox
  Róka: () => [
    oval("#bfe6dc", 20, 20, 20),
    both(shape("#d9631e", "M7 20Q5 10 8 4q7 2 10 8z"), shape("#57301f", "M9 15Q8 10 9.5 7l5 5z")),
    shape("#ee7d2b", "M20 10Q8 10 4 24q8 4 16 12 8-8 16-12Q32 10 20 10"),
    both(shape(CREAM, "M4 24q10-3 14 5l2.2 2v5Q9 33 4 24")),
    eyes(14, 21),
    oval(INK, 20, 32, 2.4, 1.9),
  ],
  // Owl
  Bagoly: () => [
    oval("#4b5694", 20, 20, 20),
    shape("#9a6a43", "M7 6q6 4 13 3 7 1 13-3 2 8 1 17c0 19-28 19-28 0q-1-9 1-17"),
    both(oval("#f3dfba", 13.5, 20, 7), oval("#f5b82e", 13.8, 20, 4.4)),
    eyes(14, 20, 2.7),
    shape("#e8862a", "M20 22l2.6 2.5L20 30l-2.6-5.5z"),
    both(line("#f3dfba", "M12.5 30.5q1.5 2 3 0M18.5 33q1.5 2 3 0")),
  ],
  // Bear
  Medve: () => [
    oval("#f7d774", 20, 20, 20),
    both(oval("#74482b", 10, 11, 5), oval("#c79668", 10, 11, 2.6)),
    oval("#855433", 20, 22.5, 14, 13),
    oval("#e3bf92", 20, 27.5, 6.8, 5.8),
    eyes(14, 20),
    snout(25.5, 2.8),
  ],
  // Squirrel
  Mókus: () => [
    oval("#c9e59a", 20, 20, 20),
    both(
      shape("#a8431f", "M10 17Q7 9 11 2q1 4 4 6 2 3 2 6z"),
      shape("#f0b592", "M11.5 14q-1-3 0-6 3 2 3.5 5z"),
    ),
    shape("#c4562a", "M20 10c-8 0-10 6-11 11-6 9 4 15 11 15s17-6 11-15c-1-5-3-11-11-11"),
    both(oval("#fbe3c4", 15.5, 29, 6, 5)),
    eyes(14.5, 20.5, 2.1),
    shape("#fff", "M18.2 29h3.6v4.2h-3.6z"),
    line("#b08a66", "M18.2 29.5v3.7h3.6v-3.7M20 29v4", 0.5),
    snout(26, 1.7),
  ],
  // Otter
  Vidra: () => [
    oval("#7cc8ea", 20, 20, 20),
    both(oval("#5e4636", 7.5, 16, 3)),
    oval("#7a5c47", 20, 22, 14, 12),
    shape("#ead9c2", "M7 26q6-4 13-4t13 4c-4 11-22 11-26 0"),
    eyes(13.5, 19.5),
    snout(24, 3),
    both(line("#5e4636", "M13 26l-9-1m9 3-8 2", 0.6)),
  ],
  // Stork
  Gólya: () => [
    oval("#5f9fd6", 20, 20, 20),
    shape("#fff", "M8 17c0-13 18-13 18-1 0 6-6 8-6 13l2 10.9q-7 .4-12-2.6 2-8-1-15z"),
    shape(INK, "M10 37.3q1-3 1-6-3 0-5.5 2.5 2 2 4.5 3.5"),
    shape("#e8442e", "M23.5 14.5 39 25l-17.5-5z"),
    line("#a82717", "M23 17.5 38 24.6", 0.5),
    line(INK, "M18 15l4 1", 0.9),
    oval(INK, 18, 15, 1.8),
    oval("#fff", 18.5, 14.4, 0.6),
  ],
  // Lynx
  Hiúz: () => [
    oval("#c7b3e6", 20, 20, 20),
    both(
      shape("#c8964f", "M8 19 9.5 7l8 5z"),
      shape("#6b4a2a", "M10.3 15l.6-5 3.6 2.5z"),
      line(INK, "M9.7 7.5 9.5 3.5", 1.5),
      shape(CREAM, "M8 21 4 31l4-1 1 4 11 1V21z"),
    ),
    oval("#dcae66", 20, 22, 12.5, 11.5),
    both(
      oval(CREAM, 17.5, 28.5, 4, 3.5),
      oval("#e9f0a0", 14.3, 21, 2.8, 2.2),
      line("#6b4a2a", "M18.3 13v3M9.5 25.5l2 .7M14 14.5l.7 1.3"),
    ),
    eyes(14.5, 21, 1.5),
    snout(26.3, 1.8),
  ],
  // Badger
  Borz: () => [
    oval("#f2a9a0", 20, 20, 20),
    both(oval("#fff", 9.5, 12, 4), oval("#3a3a40", 9.5, 12, 2.6)),
    shape("#f7f5f0", "M20 8C10 8 5 17 6 24q5 9 14 12 9-3 14-12C35 17 30 8 20 8"),
    both(
      shape("#3a3a40", "M16.5 8.5Q11 10 9 15q1 10 8 16 1.5-10-.5-22.5"),
      oval("#d5d5da", 14, 20.5, 2.3),
    ),
    eyes(14, 20.5, 1.6),
    oval(INK, 20, 32, 3, 2.2),
  ],
  // Wolf
  Farkas: () => [
    oval("#2f4560", 20, 20, 20),
    both(shape("#8792a0", "M7.5 19 9 4l9 7z"), shape("#454e5a", "M10 14l.6-6.5 4.4 4z")),
    shape("#a3aebb", "M20 9Q9 9 7 19l-3 6 3 .5-1 3L20 37l14-8.5-1-3 3-.5-3-6Q31 9 20 9"),
    both(
      shape("#eef1f4", "M7.5 26q6-3 9.5-2l3.2 1v12Q11 33 7.5 26"),
      oval("#f5cc4a", 14, 20.3, 2.6, 2),
      line("#454e5a", "M11 17.3l5.5 1.4", 1.2),
    ),
    shape("#8792a0", "M18 12h4l.8 16h-5.6z"),
    eyes(14.3, 20.4, 1.4),
    snout(29, 2.9),
  ],
};

/** For a program, and for a bot that is not named for an animal. */
export const robot = () => [
  oval("#b9d3dc", 20, 20, 20),
  line("#4d5d6b", "M20 12V7M7 20v6m26-6v6", 2),
  oval("#e8442e", 20, 6, 2),
  shape("#6f8394", "M13 12h14q5 0 5 5v11q0 5-5 5H13q-5 0-5-5V17q0-5 5-5"),
  both(oval("#d9fbff", 15, 21, 3.3)),
  eyes(15, 21),
  line("#d9fbff", "M16 28h8", 1.5),
];
