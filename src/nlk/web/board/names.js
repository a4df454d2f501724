// Short forms of names that are too long for their place, such that no two read the same.

/** The widths that a name is shortened to in turn, in Latin letters. */
const NAME_WIDTHS = [16, 13, 11, 9, 7, 5];

/** Kana, kanji, hangul and emoji are as wide as two Latin letters. */
const WIDE = /[\u1100-\u11ff\u2e80-\ud7af\uf900-\ufaff\uff00-\uff60\u{1f000}-\u{3ffff}]/u;

/** @param {string} name Accents stay with their letters. */
const lettersOf = (name) => [...(name.match(/\P{M}\p{M}*/gu) ?? [])];

/** @param {string[]} letters */
const widthOf = (letters) => letters.reduce((sum, letter) => sum + (WIDE.test(letter) ? 2 : 1), 0);

/**
 * As many of the first letters as the width holds, and at least one.
 * @param {string[]} letters
 * @param {number} width
 */
function start(letters, width) {
  return letters.filter((_, at) => at === 0 || widthOf(letters.slice(0, at + 1)) <= width);
}

/** @type {(these: string[], those: string[]) => number} */
function sharedLength(these, those) {
  const at = these.findIndex((letter, index) => letter !== those[index]);
  return at < 0 ? these.length : at;
}

/**
 * A name keeps its start. Where another starts alike, it also keeps the part that differs:
 * "Alexandra Kovács" and "Alexandra Szabó" become "Ale…Ková" and "Ale…Szab".
 * @param {string[]} names
 * @param {number} width
 */
export function shortNames(names, width) {
  const all = names.map(lettersOf);
  const short = all.map((letters, seat) => {
    if (widthOf(letters) <= width) return names[seat];
    const head = start(letters, width - 1);
    const others = all.filter((_, other) => other !== seat);
    const shared = Math.max(0, ...others.map((other) => sharedLength(letters, other)));
    if (shared < head.length) return `${head.join("").trimEnd()}…`;
    const tail = start(letters.slice(Math.min(shared, letters.length - 1)), width / 2);
    return `${start(letters, width - 1 - widthOf(tail)).join("")}…${tail.join("").trim()}`;
  });
  const clashes = short.some((name, seat) => short.indexOf(name) !== seat);
  if (!clashes) return short;
  return all.map((letters, seat) =>
    widthOf(letters) <= width ? names[seat] : `${start(letters, width - 2).join("")}…${seat + 1}`,
  );
}

/**
 * The players with their full names, and then with ever shorter ones.
 * @template {{name: string}} P
 * @param {P[]} players
 * @returns {P[][]}
 */
export function namings(players) {
  const names = players.map(({ name }) => name);
  const longest = Math.max(...names.map((name) => widthOf(lettersOf(name))));
  const shortened = NAME_WIDTHS.filter((width) => width < longest).map((width) =>
    shortNames(names, width).map((name, seat) => ({ ...players[seat], name })),
  );
  return [players, ...shortened];
}
