import assert from "node:assert/strict";
import { test } from "node:test";
import { bySuit, othersTrumps } from "../../src/nlk/web/board/deck.js";

test("cards sort by suit, with colours alternating, and then by rank", () => {
  assert.deepEqual(bySuit(["Ad", "Tc", "9c", "2h", "Ks"]), ["Ks", "2h", "9c", "Tc", "Ad"]);
});

test("the others hold the deck's trumps that are not mine, on the trick or set aside", () => {
  const tracker = { set_aside: ["7h", "Ah", "Js"], took: [] };
  const scene = { trump: "h", lowest_rank: 7, trick: ["9c", "9h"], tracker };
  assert.deepEqual(othersTrumps(scene, ["Qh", "8s"]), ["8h", "Th", "Jh", "Kh"]);
});
