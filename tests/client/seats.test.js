import assert from "node:assert/strict";
import { mock, test } from "node:test";
import "./browser.js";
import { Feed } from "../../src/nlk/web/table/feed.js";
import { knownTables, rememberTable, updateTable } from "../../src/nlk/web/table/keys.js";
import { renewKey, useKey, useSuccessor } from "../../src/nlk/web/table/own-seat.js";
import { noteVisit } from "../../src/nlk/web/table/visit.js";
import { waysBack } from "../../src/nlk/web/table/ways-back.js";

const [ANNA, BELA] = ["a".repeat(32), "b".repeat(32)];
const codes = () => knownTables.get().map(({ code }) => code);
const members = [
  { id: "a", name: "Anna" },
  { id: "b", name: "Béla" },
];
const table = (more) => ({ code: "T", name: "Sunday", members, you: "a", seat: 0, ...more });

test("a visit notes the table's name, its people and whether the deal is unfinished", () => {
  noteVisit(ANNA, table({ deal: { among_bots: false } }), { result: null });
  const { name, me, people, unfinished } = knownTables.find("T");
  assert.deepEqual([name, me, people, unfinished], ["Sunday", "Anna", ["Béla"], true]);
  noteVisit(ANNA, table({ deal: {} }), { result: { loser: 0 } });
  assert.equal(knownTables.find("T").unfinished, false);
});

test("tables among bots drop off first, and none whose deal is unfinished", () => {
  rememberTable({ code: "FAMILY", key: ANNA });
  rememberTable({ code: "WAITING", key: ANNA, amongBots: true, unfinished: true });
  for (let n = 0; n < 60; n++) rememberTable({ code: `BOTS${n}`, key: ANNA, amongBots: true });
  assert.deepEqual(codes().slice(-3), ["BOTS21", "WAITING", "FAMILY"]);
  updateTable("WAITING", { name: "In place" });
  assert.equal(knownTables.get().at(-2).name, "In place");
});

test("a tab is offered no way back to the seat that it is in", () => {
  noteVisit(ANNA, table(), null);
  useKey("T", BELA);
  assert.deepEqual([waysBack("T", ANNA).length, waysBack("T", BELA).length], [0, 1]);
});

test("another seat's key keeps the way back, and a tab of the old seat does not undo it", () => {
  noteVisit(ANNA, table(), null);
  useKey("T", BELA);
  noteVisit(ANNA, table(), null);
  assert.equal(knownTables.find("T").key, BELA);
  assert.deepEqual(knownTables.find("T").earlier, [{ key: ANNA, me: "Anna" }]);
  useKey("T", ANNA);
  assert.equal(knownTables.find("T").me, "Anna");
  assert.deepEqual(knownTables.find("T").earlier, [{ key: BELA, me: null }]);
});

test("a seat is not lost when the answer to a change of its key is", async () => {
  useKey("T", ANNA);
  assert.equal(useSuccessor("T", ANNA), null);
  const asked = mock.method(globalThis, "fetch", () => Promise.reject(new TypeError("offline")));
  await assert.rejects(renewKey("T", ANNA));
  assert.equal(useKey("T", knownTables.find("T").key), ANNA);
  const { new_key: next } = JSON.parse(asked.mock.calls[0].arguments[1].body);
  assert.equal(useSuccessor("T", ANNA), next);
  assert.equal(knownTables.find("T").key, next);
});

const state = (evening, result, more) => ({
  table: table({ deal: { number: 1 }, evening }),
  scene: { step: 0, result },
  steps: [],
  timed_out: [],
  ...more,
});

test("the last cards of an evening stay for those who saw them, and not for next week", () => {
  const over = state({ ended: 1, ending: "target" }, {});
  const [present, nextWeek] = [new Feed(), new Feed()];
  present.take(state(null, null));
  for (const feed of [present, nextWeek]) feed.take(over);
  assert.deepEqual([present.isDealt, nextWeek.isDealt], [true, false]);
});

test("the timer's moves stay marked while the deal lasts", () => {
  const feed = new Feed();
  feed.take(state(null, null, { steps: [{ step: 1 }], timed_out: [1] }));
  feed.take(state(null, null, { steps: [{ step: 2 }] }));
  assert.deepEqual(feed.timedOut, [1]);
  feed.take(state(null, null, { table: table({ deal: { number: 2 } }) }));
  assert.deepEqual(feed.timedOut, []);
});
