import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as trials from "../../benchmarks/level_trials.js";
import { LESSON_FIGURES } from "../../src/nlk/web/practice/lesson-figures.js";
import { costAChoice, lossShare } from "../../src/nlk/web/progress/intervals.js";
import { REFERENCE } from "../../src/nlk/web/progress/levels.js";
import { roundedToAddUp } from "../../src/nlk/web/progress/rounding.js";
import { lossesOf, runsOf, samplesOf } from "../../src/nlk/web/progress/samples.js";
import { levelCosts, LEVELS, verdictOn } from "../../src/nlk/web/progress/skill.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const near = (found, wanted, margin) =>
  assert.ok(Math.abs(found - wanted) <= margin, `${found} is not ${wanted}`);

const MEASURED = JSON.parse(read("../fixtures/level-deals.json")).map(
  ([level, players, company, ...figures]) => {
    const phases = [0, 2].map((at) => ({ count: figures[at], cost: figures[at + 1] }));
    return { level, players, company, phases, kinds: {} };
  },
);

/** Deals among casual bots whose choices cost so many points in each phase. */
function steady(count, first, second, table = {}) {
  const phases = [
    { count: 4, cost: (4 * first) / 100 },
    { count: 20, cost: (20 * second) / 100 },
  ];
  return Array(count).fill({ players: 4, company: "casual", phases, kinds: {}, ...table });
}

test("the reference values are those of the measured deals", () => {
  assert.equal(REFERENCE.deals, MEASURED.length);
  const flat = (rates) => Object.values(rates).flatMap(Object.values).flat(2);
  const shipped = flat(REFERENCE.rates);
  flat(trials.ratesOf(MEASURED)).forEach((rate, at) => near(shipped[at], rate, rate / 100));
});

for (const level of [...LEVELS, "expert"]) {
  const pool = trials.ofLevel(MEASURED, level);

  test(`the intervals of a player like ${level} cover`, () => {
    for (const count of [10, 40]) assert.ok(trials.coverage(pool, count, 400) > 0.91, `${count}`);
  });

  test(`a player like ${level} who keeps looking is hardly ever told another level`, () => {
    const right = level === "expert" ? "skilled" : level;
    assert.ok(trials.everMisnamed(REFERENCE, pool, right, 40) <= 0.05);
  });
}

test("the deals that the page asks for do tell the levels apart, and half as many do not", () => {
  REFERENCE.needed.forEach((count, rank) => {
    const power = (deals) => Math.min(...trials.toldApart(REFERENCE, MEASURED, rank, deals, 500));
    assert.ok(power(count) >= trials.POWER && power(Math.floor(count / 2)) < trials.POWER);
  });
});

test("even flawless play is named no sooner than the simulation allows", () => {
  const [first, second] = REFERENCE.needed;
  const after = (count) => verdictOn(REFERENCE, steady(count, 0, 0));
  assert.deepEqual(after(0), { levels: LEVELS, missing: first });
  assert.deepEqual(after(first - 1), { levels: LEVELS, missing: 1 });
  assert.deepEqual(after(second - 1), { levels: ["casual", "skilled"], missing: 1 });
  assert.deepEqual(after(second), { levels: ["skilled"], missing: 0 });
});

test("flawless collecting does not make up for poor shedding", () => {
  assert.deepEqual(verdictOn(REFERENCE, steady(100, 0, 8)).levels, ["beginner"]);
  const [, casual] = levelCosts(REFERENCE, steady(1, 0, 0));
  assert.deepEqual(verdictOn(REFERENCE, steady(100, 0, 120 * casual)).levels, ["casual"]);
});

test("a table that was not measured lies between those that were", () => {
  const cost = (table) => levelCosts(REFERENCE, steady(1, 0, 0, table))[1];
  near(cost({ players: 5 }), (cost({ players: 4 }) + cost({ players: 6 })) / 2, 1e-12);
  near(cost({ players: 8 }), (cost({ players: 6 }) + 2 * cost({ players: 9 })) / 3, 1e-12);
  const sum = LEVELS.reduce((total, company) => total + cost({ company }), 0);
  near(cost({ company: null }), sum / 3, 1e-12);
});

test("it is deals that narrow an interval, and never to nothing", () => {
  const uneven = (count) => [1, 0, 0, 2, 0].map((share) => ({ count, cost: share * count * 0.1 }));
  near(costAChoice(uneven(1000), 0.1).low, costAChoice(uneven(10), 0.1).low, 1e-12);
  assert.equal(costAChoice([...uneven(10).slice(1), { count: 0, cost: 0 }], 0.1), null);
  const flawless = costAChoice(Array(50).fill({ count: 20, cost: 0 }), 0.5);
  assert.ok(flawless.low === 0 && flawless.high > 0.001);
});

test("losses get Wilson's interval, in fair shares", () => {
  const { value, low, high } = lossShare({ deals: 20, losses: 5, fair: 5 });
  assert.equal(value, 1);
  near(low, 4 * 0.1119, 0.001);
  near(high, 4 * 0.4687, 0.001);
});

test("losses go by opponents and size, and the holders of a drawn deal share one", () => {
  const deal = (bots, more) => ({ names: bots, bots, seat: 0, loser: 1, drawn: [], ...more });
  const experts = [null, "expert", "expert", "expert"];
  const { byCompany, bySize } = lossesOf([
    deal(experts, { loser: 0 }),
    deal(experts, { loser: null, drawn: [0, 2] }),
    deal(experts, { loser: 0, from_position: true }),
    deal([...experts, null], { loser: null, drawn: [1, 2] }),
  ]);
  const four = { deals: 2, losses: 1.5, fair: 0.5 };
  const five = { deals: 1, losses: 0, fair: 0.2 };
  assert.deepEqual(byCompany, [
    { key: "expert", ...four },
    { key: null, ...five },
  ]);
  assert.deepEqual(bySize, [
    { key: 4, ...four },
    { key: 5, ...five },
  ]);
});

test("a deal that is not judged, or had no choice, is no sample", () => {
  const none = { count: 0, cost: 0 };
  const totals = [undefined, { phases: [none, none] }, steady(1, 1, 1)[0]];
  assert.equal(samplesOf(totals.map((one) => ({ totals: one, names: [], bots: [] }))).length, 1);
});

test("the chart's runs hold every deal once, and none is too short", () => {
  for (const count of [20, 29, 101, 5000]) {
    const deals = [...Array(count).keys()];
    assert.deepEqual(runsOf(deals).flat(), deals);
    assert.ok(runsOf(deals).length <= 10 && runsOf(deals).every((run) => run.length >= 10));
  }
});

test("each lesson's table is one of the manual's", () => {
  const rows = (table) => table.split("\n").map((row) => row.match(/\d+(?=%)/g)?.map(Number));
  const tables = read("../../docs/strategy.md").split("\n\n").map(rows);
  const written = tables.map((table) => table.filter(Boolean).join(";"));
  for (const [name, lesson] of Object.entries(LESSON_FIGURES)) {
    const figures = Object.values(lesson);
    const bySize = [0, 1].map((size) => figures.map((row) => row[size]));
    assert.ok(
      [figures, bySize].some((table) => written.includes(table.join(";"))),
      name,
    );
  }
});

test("rounded parts add up to their rounded sum", () => {
  assert.deepEqual(roundedToAddUp([1 / 3, 1 / 3, 1 / 3], 2), [0.34, 0.33, 0.33]);
  assert.deepEqual(roundedToAddUp([1 / 6, 1 / 6, 2 / 3], 1), [0.2, 0.2, 0.6]);
  assert.deepEqual(roundedToAddUp([0.29, 7, 0], 2), [0.29, 7, 0]);
});
