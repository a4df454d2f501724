// A face for every player: an animal for a bot, and for a person one that follows from the name.

import { svg } from "../common/dom.js";
import { ANIMALS, robot } from "./animals.js";
import { both, eyes, INK, line, oval, shape } from "./drawing.js";

const BACKGROUNDS = ["#ffc9b0", "#ffe08a", "#b5e3a1", "#9fe0dc", "#a9cdf7", "#d3bdf5", "#f9b9d4"];
const SHIRTS = ["#c8372d", "#1f6fb5", "#237a4b", "#7a48b3", "#d97a12", "#33414f"];
const SKINS = ["#fbd9bd", "#f2c29b", "#e0a878", "#c58a5c"];
const HAIRS = ["#2e2623", "#5d3a22", "#9c4a1e", "#d9a441", "#7d818a"];

/**
 * What is drawn behind the head, and what over it. A name says nothing of its bearer, so these
 * are cuts and hats that anyone might wear.
 * @type {((hair: string, shirt: string) => SVGElement[][])[]}
 */
const HEADS = [
  (hair) => [[], [shape(hair, "M10 21C6 4 33 2 30 21q-2-3-3-7-7 4-15 2z")]],
  (hair) => [
    [shape(hair, "M8 28C4 0 36 0 32 28z")],
    [shape(hair, "M10 19C9 6 31 6 30 19q-6-1-10-6-4 5-10 6")],
  ],
  (hair) => [
    [both(oval(hair, 10.5, 18, 3.8))],
    [both(oval(hair, 13, 12.5, 4.2), oval(hair, 18, 10, 4.4))],
  ],
  (hair, shirt) => [
    [oval(hair, 20, 19, 11, 7)],
    [
      oval("#fff", 20, 5, 2.4),
      shape(shirt, "M10 15c0-12 20-12 20 0z"),
      line("#fff", "M10.5 15q9.5-2.5 19 0", 3),
    ],
  ],
  (hair, shirt) => [
    [oval(hair, 20, 19, 11, 7)],
    [
      line("#fff", "M26 11q2-4 5-5", 2),
      shape(shirt, "M12 14c0-11 16-11 16 0z"),
      oval(shirt, 20, 14, 14, 2.4),
      line("#ffe08a", "M12.7 11.7h14.6", 1.2),
    ],
  ],
  (hair) => [[], [shape(hair, "M10 21 9 12l3 .5 1-5 3 2 3-4 2.5 3.5L26 7l1 4 4 1-1 9-3-6H13z")]],
];

/** @param {string} name FNV-1a, with its high bits mixed down so that like names look unlike. */
function hashOf(name) {
  let hash = 0x811c9dc5;
  for (const letter of name) hash = Math.imul(hash ^ (letter.codePointAt(0) ?? 0), 0x01000193);
  return (hash ^ (hash >>> 15)) >>> 0;
}

/** @param {string} name */
function person(name) {
  let hash = hashOf(name);
  /** @type {<T>(options: T[]) => T} */
  const pick = (options) => {
    const chosen = options[hash % options.length];
    hash = Math.floor(hash / options.length);
    return chosen;
  };
  const [background, shirt, skin, hair] = [BACKGROUNDS, SHIRTS, SKINS, HAIRS].map(pick);
  const [behind, over] = pick(HEADS)(hair, shirt);
  const glasses = both(line(INK, "M19 21a3.2 3.2 0 1 0 0 .1h1", 0.8));
  return [
    oval(background, 20, 20, 20),
    ...behind,
    shape(shirt, "M8 36q3-5 12-5t12 5a20 20 0 0 1-24 0"),
    both(oval(skin, 10.3, 22, 1.9)),
    oval(skin, 20, 21.5, 9.7, 11),
    ...over,
    both(oval("#ee6a5a55", 13.8, 25.5, 2, 1.4)),
    eyes(15.8, 21, 1.4),
    pick([line(INK, "M17 26.5q3 2.8 6 0"), shape("#8c2f28", "M16.8 26h6.4a3.2 3.2 0 0 1-6.4 0")]),
    pick([null, null, glasses]),
  ];
}

/** @type {Map<string, Element>} Each face is drawn once, and then copied. */
const drawn = new Map();

/** @param {Sitter & {face?: string}} player With a `face`, theirs outlasts a change of name. */
export function face(player) {
  const { bot, program } = player;
  const name = player.face ?? player.name;
  const key = `${!!(bot || program)} ${name}`;
  let picture = drawn.get(key);
  if (!picture) {
    const animal = bot && Object.entries(ANIMALS).find(([known]) => name.startsWith(known));
    const parts = animal ? animal[1]() : bot || program ? robot() : person(name);
    picture = svg("svg", { viewBox: "0 0 40 40", class: "face", "aria-hidden": true }, ...parts);
    drawn.set(key, picture);
  }
  return /** @type {SVGElement} */ (picture.cloneNode(true));
}
