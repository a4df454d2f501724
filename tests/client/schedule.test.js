import assert from "node:assert/strict";
import { test } from "node:test";
import { dayOf, daysToWait, planFor, withTry } from "../../src/nlk/web/practice/schedule.js";

process.env.TZ = "Europe/Budapest";

const noon = (day) => new Date(`${day}T12:00`);
const fresh = (id, cost = 0.1) => ({ id, cost, tries: [] });
const ids = (rows) => rows.map(({ id }) => id);

/** A row after answers such as `{"2031-03-01": true}`. */
function answered(answers, row = fresh("a")) {
  return Object.entries(answers).reduce((now, [day, right]) => withTry(now, right, noon(day)), row);
}

test("an exercise comes back ever later, until it was right three times in a row", () => {
  let row = fresh("a");
  const waits = [false, true, true, false, true, true, true].map((right, at) => {
    const day = `2031-0${at + 1}-01`;
    row = withTry(row, right, noon(day));
    return daysToWait(row.tries, day);
  });
  assert.deepEqual(waits, [1, 3, 7, 1, 3, 7, Infinity]);
});

test("a day is the player's own, and one of 23 hours is a day too", () => {
  assert.equal(dayOf(new Date("2031-03-29T23:30Z")), "2031-03-30");
  const { tries } = withTry(fresh("a"), false, new Date("2031-03-30T23:59"));
  assert.deepEqual([daysToWait(tries, "2031-03-30"), daysToWait(tries, "2031-03-31")], [1, 0]);
});

test("only the first try of a day counts, from whichever tab or device it comes", () => {
  const row = answered({ "2031-03-01": false });
  assert.equal(withTry(row, true, new Date("2031-03-01T13:00")), row);
  const elsewhere = withTry(fresh("a"), true, new Date("2031-03-01T13:00"));
  assert.equal(daysToWait([...elsewhere.tries, ...row.tries], "2031-03-01"), 1);
});

test("a clock that was years ahead does not put an exercise off, or outrank later tries", () => {
  const row = answered({ "2040-01-01": true });
  assert.equal(daysToWait(row.tries, "2031-03-01"), 0);
  assert.equal(daysToWait(answered({ "2031-03-01": false }, row).tries, "2031-03-01"), 1);
});

test("repeats come first, and then the five costliest new ones of the day", () => {
  const rows = [1, 2, 3, 4, 5, 6, 7].map((cost) => fresh(`new ${cost}`, cost / 10));
  rows.push(answered({ "2031-03-09": false }, fresh("yesterday")));
  rows.push(answered({ "2031-03-01": true }, fresh("overdue")));
  rows.push(answered({ "2031-03-09": true }, fresh("later")));
  rows.push(answered({ "2031-03-10": true }, fresh("begun today")));
  const plan = planFor(rows, "2031-03-10");
  assert.deepEqual(ids(plan.due), ["overdue", "yesterday", "new 7", "new 6", "new 5", "new 4"]);
  assert.deepEqual([ids(plan.untried), plan.later], [["new 3", "new 2", "new 1"], 2]);
});

test("the plan says when more are due, if ever", () => {
  const learned = answered({ "2031-03-01": true, "2031-03-04": true, "2031-03-11": true });
  const waiting = answered({ "2031-03-10": true });
  const none = { due: [], untried: [], later: 0, learned: 1, nextIn: null };
  assert.deepEqual(planFor([learned], "2035-01-01"), none);
  assert.equal(planFor([learned, waiting], "2031-03-11").nextIn, 2);
});
