import assert from "node:assert/strict";
import { test } from "node:test";
import { pass, storeInOtherTab } from "./browser.js";
import { prefer } from "../../src/nlk/web/common/preferences.js";
import { CHOICE, FORCED_DRAW, FORCED_TAKE, Seat, THEIRS } from "./seat.js";

async function delayOf(seat, scene, lastMove = {}) {
  seat.after(scene, lastMove);
  return seat.timeToNextRequest();
}

async function delaysOf(seat, count) {
  const delays = [];
  while (delays.length < count) delays.push(await delayOf(seat, FORCED_TAKE));
  return delays.sort((a, b) => a - b);
}

for (const [what, table, scene, lastMove, delay] of [
  ["a draw", {}, FORCED_DRAW, {}, 300],
  ["a take", {}, FORCED_TAKE, {}, 400],
  ["a take at a fast pace", { pace: "fast" }, FORCED_TAKE, {}, 200],
  ["a lead after the trump", {}, { turn: 0, legal: ["7s"] }, { began_shedding: true }, 1800],
  ["a lead after a full trick", {}, { turn: 0, legal: ["7s"] }, { set_aside: ["8c"] }, 800],
  ["a take after someone went out", {}, FORCED_TAKE, { went_out: true }, 1000],
  ["a draw in the guided deal", { guided: true }, FORCED_DRAW, {}, 1500],
]) {
  test(`among bots ${what} plays itself after ${delay} ms`, async () => {
    const seat = new Seat(table);
    assert.equal(await delayOf(seat, scene, lastMove), delay);
    assert.deepEqual([seat.sent, seat.last.quiet], [scene.legal, true]);
  });
}

test("the false that the first release stored for everyone does not turn that off", async () => {
  storeInOtherTab("nlk.1.preferences", '{"name": "Anna", "forcedMoves": false}');
  assert.equal(await delayOf(new Seat(), FORCED_TAKE), 400);
  assert.equal(await delayOf(new Seat({ among_bots: false }), FORCED_TAKE), Infinity);
});

test("turning it off stops a move that was about to play itself", async () => {
  const seat = new Seat();
  seat.after(FORCED_TAKE);
  assert.equal(seat.turns.automatic, true);
  prefer({ forcedAmongBots: false });
  assert.equal(seat.turns.automatic, false);
  assert.equal(await seat.timeToNextRequest(), Infinity);
});

test("other news of the table does not put it off, and a pause stops it", async () => {
  const seat = new Seat();
  seat.after(FORCED_TAKE);
  await pass(300);
  seat.tell();
  assert.equal(await seat.timeToNextRequest(), 100);
  seat.after(FORCED_TAKE);
  seat.table.paused = true;
  seat.tell();
  assert.equal(await seat.timeToNextRequest(), Infinity);
});

test("made by hand, it is sent once; refused, it is tried again without haste", async () => {
  const seat = new Seat();
  seat.after(FORCED_TAKE);
  seat.turns.tap("take");
  seat.turns.tap("take");
  await pass(2000);
  assert.deepEqual(seat.sent, ["take"]);
  seat.last.answer(null);
  assert.equal(await seat.timeToNextRequest(), 1000);
});

test("a late tap on Draw does not lead the card that has come to lie there", async () => {
  const seat = new Seat();
  await delayOf(seat, FORCED_DRAW);
  seat.after({ ...CHOICE, phase: 2 }, { began_shedding: true });
  await pass(700);
  seat.turns.tap("Kc");
  assert.deepEqual(seat.sent, ["draw"]);
});

test("with hidden hands among people the delay varies widely, whatever the pace", async () => {
  prefer({ forcedMoves: true });
  const delays = await delaysOf(new Seat({ among_bots: false, pace: "instant" }), 30);
  assert.ok(delays[0] >= 500 && delays[0] < 1000 && delays.at(-1) > 4000, `${delays}`);
  assert.ok(new Set(delays).size > 25);
});

test("and it comes to be like this player's own times over real choices", async () => {
  prefer({ forcedMoves: true });
  const seat = new Seat({ among_bots: false });
  for (let choice = 0; choice < 6; choice++) {
    seat.after(CHOICE);
    await pass(500);
    seat.turns.tap("Kc");
    seat.after(THEIRS);
  }
  const delays = await delaysOf(seat, 20);
  assert.ok(delays[0] >= 350 && delays[0] < 450, `${delays}`);
  assert.ok(delays.at(-1) > 550 && delays.at(-1) <= 700, `${delays}`);
});

test("where everyone can see that a move is forced, it is brisk among people too", async () => {
  prefer({ forcedMoves: true });
  assert.equal(await delayOf(new Seat({ among_bots: false }), FORCED_DRAW), 300);
  assert.equal(await delayOf(new Seat({ among_bots: false, open_hands: true }), FORCED_TAKE), 400);
});
