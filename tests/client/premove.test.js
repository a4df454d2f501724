import assert from "node:assert/strict";
import { test } from "node:test";
import { pass } from "./browser.js";
import { CHOICE, FORCED_TAKE, Seat, THEIRS } from "./seat.js";

function queued(move) {
  const seat = new Seat();
  seat.turns.tap(move);
  assert.equal(seat.turns.premove, move);
  return seat;
}

test("a premove waits through its trick, and is played at once on the player's turn", () => {
  const seat = queued("Kc");
  seat.after({ turn: 2, trick: ["8c", "9c"] });
  seat.tell();
  assert.deepEqual([seat.turns.premove, seat.turns.marked, seat.sent], ["Kc", null, []]);
  seat.after(CHOICE);
  assert.deepEqual(seat.last.request, { type: "move", deal: 1, undos: 0, step: 2, move: "Kc" });
  assert.deepEqual([seat.turns.premove, seat.turns.marked, seat.turns.dropped], [null, "Kc", null]);
});

test("it outlives several moves that come together in one trick", () => {
  const seat = queued("Kc");
  seat.after(CHOICE, {}, { kind: "take" }, {});
  assert.deepEqual(seat.sent, ["Kc"]);
});

for (const [why, move, happen] of [
  ["it is no longer legal", "7s", (seat) => seat.after(CHOICE)],
  ["the trick is set aside", "Kc", (seat) => seat.after(CHOICE, { set_aside: ["8c"] })],
  ["the trick is emptied and led anew", "Kc", (seat) => seat.after(CHOICE, { kind: "take" }, {})],
  ["moves went unseen", "Kc", (seat) => seat.after({ ...CHOICE, step: 5 })],
  ["another card would be taken", "take", (seat) => seat.after({ ...CHOICE, to_take: "9c" })],
]) {
  test(`it is dropped, and says so for a while, when ${why}`, async () => {
    const seat = queued(move);
    happen(seat);
    assert.deepEqual([seat.sent, seat.turns.premove, seat.turns.dropped], [[], null, move]);
    const changes = seat.changes;
    await pass(3000);
    assert.deepEqual([seat.turns.dropped, seat.changes], [null, changes + 1]);
  });
}

test("a second tap takes it back, and another card replaces it", () => {
  const { turns } = queued("Kc");
  turns.tap("Ac");
  assert.equal(turns.premove, "Ac");
  turns.tap("Ac");
  assert.deepEqual([turns.premove, turns.dropped], [null, null]);
});

test("only a card in the hand, or a take, can be queued, and only in phase 2", () => {
  const seat = queued("Kc");
  for (const move of ["draw", "keep", "give:1", "9d"]) seat.turns.tap(move);
  assert.equal(seat.turns.premove, "Kc");

  const early = new Seat();
  early.after({ phase: 1 });
  for (const move of ["Kc", "take", "draw"]) early.turns.tap(move);
  assert.equal(early.turns.premove, null);
});

test("a tap meant for a take that has just played itself queues nothing", async () => {
  const seat = new Seat();
  seat.after(FORCED_TAKE);
  await seat.timeToNextRequest();
  seat.after(THEIRS);
  await pass(200);
  seat.turns.tap("Kc");
  assert.equal(seat.turns.premove, null);
  await pass(500);
  seat.turns.tap("take");
  assert.equal(seat.turns.premove, null);
  seat.after(CHOICE); // Nor is it played, if the turn has come round already.
  seat.turns.tap("take");
  assert.deepEqual(seat.sent, ["take"]);
  await pass(300);
  seat.turns.tap("take");
  assert.deepEqual(seat.sent, ["take", "take"]);
});

test("a key pressed twice for a take queues no second one", () => {
  const seat = new Seat();
  seat.after(CHOICE);
  seat.turns.tap("take");
  seat.after(THEIRS);
  seat.turns.tap("take");
  assert.equal(seat.turns.premove, null);
  seat.turns.tap("Kc");
  assert.equal(seat.turns.premove, "Kc");
});
