import assert from "node:assert/strict";
import { test } from "node:test";
import { pass } from "./browser.js";
import { prefer } from "../../src/nlk/web/common/preferences.js";
import { CHOICE, FORCED_TAKE, piles, Seat, THEIRS } from "./seat.js";

const ENDING = { ...CHOICE, piles: piles(3, 0, 2, 0) };

test("a move is marked until the table shows it, and a refused one frees the turn", async () => {
  const seat = new Seat();
  seat.after(CHOICE);
  seat.turns.tap("7s");
  seat.turns.tap("Kc");
  assert.deepEqual([seat.sent, seat.turns.marked, seat.last.quiet], [["7s"], "7s", false]);
  seat.last.answer(null);
  await pass(0);
  seat.turns.tap("Kc");
  seat.last.answer({});
  await pass(0);
  assert.equal(seat.turns.marked, "Kc");
  seat.after(THEIRS);
  assert.deepEqual([seat.turns.marked, seat.turns.active], [null, false]);
});

test("a skip goes on through forced moves, and ends at a choice", async () => {
  const seat = new Seat();
  seat.turns.skip();
  seat.after({ turn: 2 });
  seat.after(FORCED_TAKE, { went_out: true });
  await pass(1);
  seat.after(THEIRS);
  assert.deepEqual(seat.sent, ["skip", "take", "skip"]);
  assert.deepEqual(seat.last.request, { type: "skip", deal: 1, undos: 0, step: 3 });
  seat.after(CHOICE);
  assert.equal(seat.turns.canSkip, false);
  await pass(1000);
  seat.turns.tap("Kc");
  seat.after(THEIRS);
  assert.deepEqual(seat.sent.slice(3), ["Kc"]);
});

test("a skip ends at a forced move that is the player's to make, and with the deal", async () => {
  prefer({ forcedAmongBots: false });
  const seat = new Seat();
  seat.turns.skip();
  seat.after(FORCED_TAKE);
  await pass(1000);
  seat.turns.tap("take");
  seat.after(THEIRS);
  seat.turns.skip();
  seat.after({ result: { loser: 1 } });
  assert.equal(seat.turns.canSkip, false);
  seat.deal.number++;
  seat.after({ result: null });
  assert.deepEqual(seat.sent, ["skip", "take", "skip"]);
});

test("among people there is no skip, and the solver is not asked", () => {
  const seat = new Seat({ among_bots: false });
  seat.turns.skip();
  seat.after(ENDING);
  assert.deepEqual([seat.sent, seat.turns.canSkip, seat.turns.canPlayOut], [[], false, false]);
});

test("an undo drops a premove, a waiting forced move and an unacknowledged one", async () => {
  const [queued, waiting, unacknowledged] = [new Seat(), new Seat(), new Seat()];
  queued.turns.tap("Kc");
  waiting.after(FORCED_TAKE);
  unacknowledged.after(CHOICE);
  unacknowledged.turns.tap("Ac");
  const move = unacknowledged.last;
  for (const seat of [queued, waiting, unacknowledged]) void seat.turns.undo();
  queued.after(CHOICE); // The bots have not heard of it yet.
  await pass(2000);
  assert.deepEqual([queued.sent, waiting.sent], [["undo"], ["undo"]]);
  assert.deepEqual([move.signal.aborted, unacknowledged.turns.marked], [true, null]);

  unacknowledged.undone(CHOICE); // The same step as before, but another place.
  unacknowledged.turns.tap("Kc");
  const { request } = unacknowledged.last;
  assert.deepEqual(request, { type: "move", deal: 1, undos: 1, step: 1, move: "Kc" });
});

test("an undo on another device does the same", () => {
  const seat = new Seat();
  seat.turns.tap("Kc");
  seat.undone(CHOICE);
  assert.deepEqual([seat.sent, seat.turns.premove, seat.turns.dropped], [[], null, null]);
});

test("a double tap on Undo is one undo, however quick or slow the server", async () => {
  const seat = new Seat();
  void seat.turns.undo();
  seat.undone(CHOICE);
  await pass(200);
  void seat.turns.undo();
  assert.deepEqual(seat.sent, ["undo"]);
  await pass(400);
  void seat.turns.undo();
  await pass(2000);
  void seat.turns.undo();
  assert.deepEqual(seat.sent, ["undo", "undo"]);
});

test("after a refused undo the deal goes on", async () => {
  const seat = new Seat();
  seat.after(FORCED_TAKE);
  void seat.turns.undo();
  seat.last.answer(null);
  await pass(500);
  assert.deepEqual(seat.sent, ["undo", "take"]);
});

test("a proved ending is offered on the player's turn, and then plays itself out", async () => {
  const seat = new Seat();
  seat.after(CHOICE);
  seat.after({ ...ENDING, ...THEIRS });
  assert.deepEqual(seat.sent, []);
  seat.after(ENDING);
  seat.tell();
  assert.deepEqual([seat.sent, seat.last.quiet, seat.turns.canPlayOut], [["prove"], true, false]);
  seat.last.answer({ proved: true });
  await pass(0);
  assert.deepEqual([seat.turns.canPlayOut, seat.changes], [true, 1]);
  void seat.turns.playOut();
  void seat.turns.playOut();
  seat.deal.playing_out = true;
  seat.after(FORCED_TAKE);
  seat.turns.tap("take");
  await pass(2000);
  assert.deepEqual(seat.sent, ["prove", "play_out"]);
  const { active, automatic, canSkip, premove } = seat.turns;
  assert.deepEqual([active, automatic, canSkip, premove], [false, true, true, null]);
});

test("a proof that fails, or comes for an earlier position, offers nothing", async () => {
  const seat = new Seat();
  seat.after(ENDING);
  seat.last.answer({ proved: true });
  seat.after(ENDING);
  seat.last.answer({ proved: false });
  await pass(0);
  assert.equal(seat.turns.canPlayOut, false);
});
