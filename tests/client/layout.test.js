import assert from "node:assert/strict";
import { test } from "node:test";
import { bySuit, RANKS, SUITS } from "../../src/nlk/web/board/deck.js";
import { grid, nextLayout, turnIsNear } from "../../src/nlk/web/board/layout.js";

const DECK = SUITS.flatMap((suit) => [...RANKS].map((rank) => rank + suit));
const [FAR, NEAR] = [false, true].map((near) => ({ lowest: 2, near }));

const laid = (cards, old, options = FAR) => nextLayout(old, cards.split(" "), options);
const asRead = ({ places }) =>
  [...places].sort(([, a], [, b]) => a.row - b.row || a.column - b.column).map(([card]) => card);

test("a small hand is one sorted row, and a larger one parts between suits", () => {
  const small = laid("Kd 7s 9h 2s");
  assert.deepEqual(asRead(small), ["2s", "7s", "9h", "Kd"]);
  assert.equal(new Set([...small.places.values()].map(({ row }) => row)).size, 1);
  const { places } = laid("2s 3s 4s 5s 6s 7s 8s 2h 3h 2c 2d");
  const back = [...places].filter(([, { row }]) => row === 0).map(([card]) => card[1]);
  assert.equal(back.join(""), "sssssss");
});

test("a big hand is a grid, until it is well under the limit again", () => {
  const kinds = [];
  let layout;
  for (const count of [15, 16, 15, 14, 13]) {
    layout = nextLayout(layout, DECK.slice(0, count), FAR);
    kinds.push(layout.kind);
  }
  assert.deepEqual(kinds, ["fan", "grid", "grid", "grid", "fan"]);
  assert.deepEqual(grid(["Td"], 7).places.get("Td"), { row: 3, column: 3 });
});

test("a gap stays while the turn is near, and others' moves do not close it", () => {
  const gap = laid("7s Kd", laid("7s 9h Kd"), NEAR);
  assert.equal(gap.places.get("Kd").column - gap.places.get("7s").column, 2);
  assert.equal(laid("7s Kd", gap, FAR), gap);
  assert.deepEqual(asRead(laid("7s Kd 8h", gap, NEAR)), ["7s", "8h", "Kd"]);
  assert.deepEqual(asRead(laid("7s Kd 2s", gap, NEAR)), ["2s", "7s", "Kd"]);
});

test("over random hands no two cards share a place, and none moves while the turn is near", () => {
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  let [cards, overflows] = [["7s"], 0];
  let layout = nextLayout(undefined, cards, FAR);
  for (let move = 0; move < 2000; move++) {
    const near = below(10) > 0;
    const pool = below(26) < cards.length && cards.length > 1 ? cards : DECK;
    const card = pool[below(pool.length)];
    cards = cards.includes(card) ? cards.filter((held) => held !== card) : [...cards, card];
    const [old, next] = [layout, (layout = nextLayout(layout, cards, near ? NEAR : FAR))];
    const spots = [...next.places.values()].map(({ row, column }) => row * next.columns + column);
    assert.equal(new Set(spots).size, cards.length);
    assert.ok(
      [...next.places.values()].every(({ column }) => column >= 0 && column < next.columns),
    );
    if (!near) assert.deepEqual(asRead(next), bySuit(cards));
    else if (old.kind === "fan" && cards.length > 2 * old.columns) overflows++;
    else {
      assert.deepEqual([next.kind, next.columns], [old.kind, old.columns]);
      for (const held of cards.filter((one) => old.places.has(one))) {
        assert.deepEqual(next.places.get(held), old.places.get(held));
      }
    }
  }
  assert.ok(overflows > 0);
});

test("a turn is near when at most one holder moves first", () => {
  const near = (turn, ...counts) =>
    turnIsNear({ turn, piles: counts.map((cards) => ({ cards })) }, 0);
  assert.deepEqual(
    [0, 1, 2, 3].map((turn) => near(turn, 5, 5, 5, 5)),
    [true, false, false, true],
  );
  assert.equal(near(1, 5, 5, 0, 0), true);
});
