import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import "./browser.js";
import { chanceWords, rateWords, signed } from "../../src/nlk/web/coach/figures.js";
import { Explorer } from "../../src/nlk/web/coach/review-explorer.js";
import {
  agreeing,
  keyMoment,
  luckOrPlay,
  overrules,
} from "../../src/nlk/web/coach/review-verdict.js";

const settled = () => new Promise(setImmediate);

test("luck or play is decided as in the terminal", () => {
  const cases = JSON.parse(readFileSync(new URL("../fixtures/verdicts.json", import.meta.url)));
  for (const [fate, cost, luck, kind] of cases) assert.equal(luckOrPlay(fate, cost, luck), kind);
});

test("no figure rounds to a signed zero or to a false certainty", () => {
  assert.deepEqual([-0.004, 0.004, -0.012, 0.3].map(signed), ["0", "0", "−1", "+30"]);
  const estimates = [0, 0.004, 0.5, 0.996].map((share) => chanceWords(share, false));
  assert.deepEqual(estimates, ["<1", "<1", "50", ">99"]);
  assert.deepEqual([chanceWords(0, true), chanceWords(1, true)], ["0", "100"]);
  const rates = [0, 0.0002, 0.031].map((error_rate) => rateWords({ choices: 9, error_rate }));
  assert.deepEqual(rates, ["0", "<0.1", "3.1"]);
});

test("the key moment is one's own worst fault, or else the greatest draw", () => {
  const choices = [
    { step: 3, seat: 0, cost: 0.05, grade: "doubtful" },
    { step: 5, seat: 0, cost: 0.2, grade: "very_bad" },
    { step: 6, seat: 1, cost: 0.01, grade: null },
  ];
  const draws = [
    { step: 0, luck: [0.1, 0.05, 0] },
    { step: 8, luck: [0.1, -0.3, 0] },
  ];
  const found = { players: [{}, {}, {}, null], has_luck: true, choices, draws };
  const replay = { bot_moves: [], replaced_moves: [], steps: Array(12) };
  const keys = [0, 1, 2, 3].map((seat) => keyMoment(found, replay, seat));
  assert.deepEqual(keys, [5, 9, 12, null]);
  assert.equal(keyMoment({ ...found, has_luck: false }, replay, 1), null);
  assert.equal(keyMoment(found, { ...replay, bot_moves: [5] }, 0), 3);
  assert.equal(keyMoment(found, { ...replay, replaced_moves: [5] }, 0), 3);
});

test("the list of moves agrees with the verdict on two of them", () => {
  const options = Object.entries({ "7c": 0.25, take: 0.375, Ac: 0.5 }).map(([move, chance]) => ({
    move,
    chance,
    exact: false,
  }));
  const made = { seat: 0, played: "7c", better: "take", loses: [0.125], cost: 0.25, exact: false };
  const listed = agreeing(options, made).map(({ move, chance }) => `${move} ${chance}`);
  assert.deepEqual(listed, ["take 0.125", "Ac 0.25", "7c 0.375"]);
  assert.ok(!overrules(agreeing(options, made), made));
  const unseen = { move: "Kc", chance: 0.25, exact: false };
  assert.ok(overrules(agreeing([...options, unseen], made), made));
});

test("one question is asked at a time, once, and again only on a retry", async () => {
  const asked = [];
  const ask = (question) => new Promise((done, fail) => asked.push({ question, done, fail }));
  const explorer = new Explorer(ask, () => {});
  for (const step of [1, 2, 3]) assert.deepEqual(explorer.peek({ step }), {});
  asked[0].done("first");
  await settled();
  assert.deepEqual(explorer.peek({ step: 1 }), { answer: "first" });
  explorer.peek({ step: 3 });
  asked[1].fail("down");
  await settled();
  assert.deepEqual(explorer.peek({ step: 3 }), { error: "down" });
  explorer.retry();
  explorer.peek({ step: 3 });
  const steps = asked.map(({ question }) => question.step);
  assert.deepEqual(steps, [1, 3, 3]);
});
