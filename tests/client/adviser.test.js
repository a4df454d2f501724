import assert from "node:assert/strict";
import { test } from "node:test";
import { pass, storage, storeInOtherTab } from "./browser.js";
import { Clerk } from "../../src/nlk/web/adviser/clerk.js";
import { draftFrom, missingFrom, positionOf } from "../../src/nlk/web/adviser/draft.js";
import * as edits from "../../src/nlk/web/adviser/edits.js";
import { cancel, redo, undo } from "../../src/nlk/web/adviser/undo.js";
import { RefusedError } from "../../src/nlk/web/transport/errors.js";

const KEY = "nlk.1.adviser";
const RANKS = "789TJQKA";
const DRAFT = { piles: [["7h"], ["7s"], ["9c"], ["Qd"]] };

/** Enough of phase 1 to stand in for the server. The browser tests have the real rules. */
function referee(position, moves) {
  const stacks = structuredClone(position.stacks);
  let [turn, drawn, mustDraw] = [position.turn, null, false];
  const toGive = () => drawn ?? (mustDraw ? null : stacks[turn].at(-1));
  const fits = (seat) =>
    seat !== turn && RANKS.indexOf(toGive()?.[0]) === RANKS.indexOf(stacks[seat].at(-1)?.[0]) + 1;
  const legal = () => [
    ...[0, 1, 2, 3].filter((seat) => stacks[seat].length && fits(seat)).map((to) => `give:${to}`),
    drawn ? "keep" : "draw",
  ];
  const steps = moves.map((move, at) => {
    const [[kind, detail], seat] = [move.split(":"), turn];
    const isSeen = kind === "draw" && stacks.flat().includes(detail);
    if (isSeen || !legal().includes(kind === "draw" ? kind : move)) {
      throw new RefusedError({ code: isSeen ? "not_in_talon" : "does_not_fit", details: {} });
    }
    if (kind === "keep") turn = (turn + 1) % 4;
    if (kind !== "draw") stacks[kind === "keep" ? seat : detail].push(drawn ?? stacks[seat].pop());
    [mustDraw, drawn] = [kind === "give" && !!drawn, kind === "draw" ? detail : null];
    return { step: at + 1, seat };
  });
  return { scene: { turn, drawn, legal: legal(), result: null }, steps: steps.slice(-40) };
}

/** A tab whose every request takes 400 ms. */
async function open(stored) {
  if (stored) storage.setItem(KEY, JSON.stringify({ draft: DRAFT, ...stored }));
  const study = async (position, moves) => {
    await new Promise((done) => setTimeout(done, 400));
    if (clerk.broken) throw clerk.broken;
    return referee(position, moves);
  };
  const clerk = new Clerk(study, () => {});
  clerk.resume();
  return settled(clerk);
}

async function settled(clerk) {
  let isIdle = false;
  void clerk.idle().then(() => (isIdle = true));
  while (!isIdle) await pass(100);
  return clerk;
}

function does(clerk, ...actions) {
  for (const action of actions) {
    const isTap = typeof action === "string";
    clerk.change(isTap ? (now) => edits.tap(now, action, clerk.obstacle?.kind) : action);
  }
  return settled(clerk);
}

const kept = (...cards) => cards.flatMap((card) => [`draw:${card}`, "keep"]);
const movesOf = (clerk) => clerk.ledger.moves;
const correct = (clerk, index, how) => (now) =>
  edits.correctMove(now, clerk.studied.steps, index, how);
const FOUR = kept("Ah", "Jh", "9h", "9s");

test("taps that come before their answers are all entered, in order", async () => {
  const clerk = await does(await open({ moves: [] }), "draw:Ah", "draw:Jh", "draw:Jh", "draw:9h");
  assert.deepEqual(movesOf(clerk), kept("Ah", "Jh", "9h"));
});

test("a tap is stored before it is asked about, and another tab goes on with it", async () => {
  const first = await open({ moves: [] });
  first.broken = new Error("closed");
  await does(first, "draw:Ah", "draw:Jh");
  assert.deepEqual(movesOf(await open()), kept("Ah", "Jh"));
});

test("a draw waits until it is known what became of the card before it", async () => {
  const clerk = await does(await open({ moves: [] }), "draw:Th", "draw:Ah");
  await does(clerk, "draw:Ks");
  assert.deepEqual([clerk.obstacle.kind, movesOf(clerk)], ["choice", ["draw:Th"]]);
  await does(clerk, "give:2");
  assert.deepEqual(movesOf(clerk), ["draw:Th", "give:2", ...kept("Ah"), "draw:Ks"]);
});

test("a tap on a stack is read by whose turn it proves to be", async () => {
  const clerk = await open({ moves: [] });
  await does(clerk, "draw:Th", "stack:0", "draw:Js", "stack:0", "draw:Ah", "stack:1");
  assert.deepEqual(movesOf(clerk), [...kept("Th"), "draw:Js", "give:0", ...kept("Ah")]);
  assert.deepEqual([clerk.ledger.waiting, clerk.news], [[], undefined]);
});

test("a tap that may be a keep or the next player's gift is asked about", async () => {
  const clerk = await does(await open({ moves: kept("Ah") }), "draw:8c", "stack:1");
  assert.deepEqual([clerk.obstacle.kind, movesOf(clerk)], ["doubt", kept("Ah", "8c")]);
});

test("the taps behind a refused one wait for the player's word", async () => {
  const clerk = await does(await open({ moves: [] }), "give:3", "draw:Ah");
  await does(clerk, "draw:Jh");
  assert.deepEqual([clerk.obstacle.kind, movesOf(clerk)], ["ruling", []]);
  assert.deepEqual(movesOf(await does(clerk, edits.leaveOut)), kept("Ah", "Jh"));
});

test("only the rules give a ruling, and any other refusal loses no tap", async () => {
  const clerk = await open({ moves: [] });
  clerk.broken = new RefusedError({ code: "device_failed", details: {} });
  assert.equal((await does(clerk, "draw:Ah")).news.kind, "failure");
  clerk.broken = null;
  assert.deepEqual(movesOf(await does(clerk, (now) => now)), kept("Ah"));
});

test("undo and redo go a tap at a time, and a ruling between them costs neither", async () => {
  const clerk = await does(await open({ moves: kept("Ah") }), "draw:Jh", "draw:9h");
  assert.deepEqual(movesOf(await does(clerk, undo)), kept("Ah", "Jh"));
  assert.deepEqual(movesOf(await does(clerk, undo, undo, undo)), []);
  assert.equal((await does(clerk, "give:3")).news.kind, "ruling");
  assert.deepEqual(movesOf(await does(clerk, redo, redo, redo)), kept("Ah", "Jh", "9h"));
  await does(clerk, undo, "draw:9s");
  assert.deepEqual(movesOf(await does(clerk, redo)), kept("Ah", "Jh", "9s"));
});

test("a corrected card keeps the later moves, and the whole correction is one undo", async () => {
  const clerk = await open({ moves: FOUR });
  await does(clerk, correct(clerk, 0, "replace"));
  const corrected = kept("As", "Jh", "9h", "9s");
  assert.deepEqual(movesOf(await does(clerk, "draw:As")), corrected);
  assert.equal(clerk.news.kind, "corrected");
  assert.deepEqual(movesOf(await does(clerk, undo)), FOUR);
  assert.deepEqual(movesOf(await does(clerk, redo)), corrected);
});

test("a correction stops at the move that no longer holds, and goes on after it", async () => {
  const clerk = await open({ moves: FOUR });
  await does(clerk, correct(clerk, 0, "replace"));
  await does(clerk, "draw:9h");
  assert.deepEqual([clerk.obstacle.kind, movesOf(clerk)], ["ruling", kept("9h", "Jh")]);
  assert.deepEqual(movesOf(await does(clerk, "draw:Ah")), kept("9h", "Jh", "Ah", "9s"));
});

test("no later move goes to another player without the player's word", async () => {
  const clerk = await open({ moves: FOUR });
  await does(clerk, correct(clerk, 2, "remove"));
  assert.deepEqual([clerk.obstacle.kind, movesOf(clerk)], ["seat", kept("Ah")]);
  assert.deepEqual(movesOf(await does(clerk, edits.shiftSeats)), kept("Ah", "9h", "9s"));

  await does(clerk, correct(clerk, 2, "insert"));
  await does(clerk, "draw:Jh");
  assert.deepEqual([clerk.obstacle.kind, movesOf(clerk)], ["seat", kept("Ah", "Jh")]);
  assert.deepEqual(movesOf(await does(clerk, edits.shiftSeats)), FOUR);
});

test("a correction of the set-up can be saved, undone or cancelled", async () => {
  const clerk = await open({ moves: FOUR });
  const reopen = (now) => edits.correctSetUp(now, referee(positionOf(now.draft), FOUR).steps);
  const rename = (now) => ({ ...now, draft: { ...now.draft, names: "Anna" } });
  const state = () => [clerk.ledger.draft.names, movesOf(clerk)];
  await does(clerk, reopen, rename, cancel);
  assert.deepEqual([...state(), clerk.ledger.future], ["", FOUR, []]);
  await does(clerk, reopen, rename, edits.start);
  assert.deepEqual(state(), ["Anna", FOUR]);
  await does(clerk, undo);
  assert.deepEqual(state(), ["", FOUR]);
});

test("a tap in a tab that is behind changes nothing, whether it has heard or not", async () => {
  for (const store of [storeInOtherTab, (key, text) => storage.setItem(key, text)]) {
    const older = await open({ moves: [] });
    store(KEY, JSON.stringify({ draft: DRAFT, moves: FOUR, stamp: "newer" }));
    await does(older, edits.startAnother);
    assert.deepEqual([older.news.kind, movesOf(older)], ["other_tab", FOUR]);
    assert.deepEqual(movesOf(await does(older, undo)), FOUR.slice(0, -2));
  }
});

test("stored moves that the rules refuse are kept, and the first of them is named", async () => {
  const clerk = await open({ moves: [...kept("Ah"), "keep", ...kept("Jh")] });
  assert.deepEqual([clerk.obstacle.kind, movesOf(clerk)], ["ruling", kept("Ah")]);
  assert.deepEqual(movesOf(await does(clerk, edits.leaveOut)), kept("Ah", "Jh"));
});

test("the editor asks for all that the cards do not show", () => {
  const piles = [["7c"], ["8c"], ["9c"], [], [], [], [], [], [], ["7d"]];
  let draft = { phase: 2, trick: "played", piles };
  for (const [question, answer] of Object.entries({ trump: "s", turn: 1, size: 4, played: 2 })) {
    assert.equal(missingFrom(draftFrom(draft)), question);
    draft = { ...draft, [question]: answer };
  }
  assert.equal(missingFrom(draftFrom(draft)), undefined);
  assert.equal(missingFrom(draftFrom({ piles: piles.slice(0, 3) })), "first_cards");
  assert.equal(missingFrom(draftFrom({ piles: [["7h", "7s"], ...piles.slice(0, 3)] })), "turn");
  assert.equal(missingFrom(draftFrom({ phase: 2, piles: [["7h"]] })), "hands");
});

test("an answer counts for nothing once its question is hidden", () => {
  const answers = { phase: 2, trump: "s", turn: 0, size: 4, played: 3, trick: "played" };
  const { trick_size, played } = positionOf(draftFrom({ ...answers, piles: [["7c"], ["8c"]] }));
  assert.deepEqual([trick_size, played], [2, 0]);
});
