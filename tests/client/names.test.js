import assert from "node:assert/strict";
import { test } from "node:test";
import { namings, shortNames } from "../../src/nlk/web/board/names.js";

test("a name that fits stays whole, and another keeps its start", () => {
  assert.deepEqual(shortNames(["Alexandra", "Csilla the Longnamed", "長谷川美智子と仲間"], 9), [
    "Alexandra",
    "Csilla t…",
    "長谷川美…",
  ]);
});

test("names that start alike keep the part that differs", () => {
  assert.deepEqual(shortNames(["Alexandra Kovács", "Alexandra Szabó"], 9), [
    "Alex…Ková",
    "Alex…Szab",
  ]);
  assert.deepEqual(shortNames(["Alexandra", "Alexander"], 7), ["Alex…ra", "Alex…er"]);
});

test("no two players read the same at any width, and no letter is split", () => {
  for (const names of [
    ["プレイヤー", "プレイヤー 2", "プレイヤー 3", "Player"],
    ["Alexandra", "Alexandra Kovács", "Alexandra Kovácsné", "Alexander"],
    [
      "aaaaaaaaaXaaaaaaaaaa",
      "aaaaaaaaaaaaaaXaaaaa",
      "aaaaaaaaaaaaaaaaaaaa",
      "aaaaaaaaaaaaaaaaaaaX",
    ],
    ["🦊".repeat(10), "e\u0301".repeat(10), "W".repeat(20), "W".repeat(19)],
  ]) {
    const all = namings(names.map((name) => ({ name })));
    assert.ok(all.length > 1);
    for (const players of all) {
      const short = players.map(({ name }) => name);
      assert.equal(new Set(short).size, names.length, short.join());
      assert.doesNotMatch(short.join(), /\p{Surrogate}|…\p{M}/u);
    }
  }
});
