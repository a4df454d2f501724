// The second half of `python -m benchmarks.levels`, whose measured deals it reads from its input.

import { writeFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { format } from "prettier";
import { sumOf } from "../src/nlk/web/progress/intervals.js";
import { LEVELS, ownCost, RECENT_DEALS } from "../src/nlk/web/progress/skill.js";
import * as trials from "./level_trials.js";

const TARGET = new URL("../src/nlk/web/progress/levels.js", import.meta.url);
const ALL_LEVELS = [...LEVELS, "expert"];
const COUNTS = [5, 10, 30, 60, RECENT_DEALS];

const deals = (await json(process.stdin)).map((deal) => ({ ...deal, ...deal.totals }));
const pool = (level) => trials.ofLevel(deals, level);
const byLevel = (value) => Object.fromEntries(LEVELS.map((level) => [level, value(level)]));
const percent = (share) => `${(100 * share).toFixed(1)}%`;

function points(some, phases) {
  const { value, low, high } = ownCost(some, phases);
  const [middle, from, to] = [value, low, high].map((share) => (100 * share).toFixed(2));
  return `${middle} (${from} to ${to})`;
}

/** The deals of each table size, and those among each company. */
function tables(some) {
  const sized = trials.SIZES.map((size) => some.filter(({ players }) => players === size));
  const among = LEVELS.map((level) => some.filter(({ company }) => company === level));
  return { sized, among };
}

function kindsOf(some) {
  const choices = sumOf(some, ({ phases }) => phases[0].count + phases[1].count);
  const names = [...new Set(some.flatMap(({ kinds }) => Object.keys(kinds)))].sort();
  const rate = (name) => sumOf(some, ({ kinds }) => kinds[name]?.cost ?? 0) / choices;
  return Object.fromEntries(names.map((name) => [name, rate(name)]));
}

async function writeReference(reference) {
  const short = (_, value) =>
    typeof value === "number" && value < 1 ? Number(value.toPrecision(3)) : value;
  const source = `// Written by \`python -m benchmarks.levels\`. Do not edit.

    /** @type {LevelReference} */
    export const REFERENCE = ${JSON.stringify(reference, short)};`;
  writeFileSync(TARGET, await format(source, { parser: "babel", printWidth: 100 }));
}

function printCosts() {
  console.log(`Cost a choice, in points. Sizes: ${trials.SIZES}. Companies: ${LEVELS}.`);
  for (const level of ALL_LEVELS) {
    const [own, { sized, among }] = [pool(level), tables(pool(level))];
    console.log(`${level}, ${own.length} deals: ${points(own)}`);
    console.log(`  by phase: ${points(own, [0])}, ${points(own, [1])}`);
    console.log(`  by size: ${sized.map((some) => points(some)).join(", ")}`);
    console.log(`  by company: ${among.map((some) => points(some)).join(", ")}`);
  }
}

function printCoverage() {
  console.log(`Intervals that cover, after ${COUNTS} deals: in all; phase 1; phase 2`);
  for (const level of ALL_LEVELS) {
    const shares = [[0, 1], [0], [1]].map((phases) =>
      COUNTS.map((count) => trials.coverage(pool(level), count, 1000, phases)).map(percent),
    );
    console.log(`  ${level}: ${shares.map((row) => row.join(" ")).join("; ")}`);
  }
}

function printVerdicts(reference) {
  console.log("Deals that tell each level from the next:", reference.needed);
  for (const count of COUNTS) {
    const shares = [0, 1].map((rank) => trials.toldApart(reference, deals, rank, count, 500));
    console.log(
      `  told apart after ${count}: ${shares.map((pair) => pair.map(percent)).join("; ")}`,
    );
  }
  // So that no player is judged against the very deals that it is drawn from.
  const random = trials.seeded();
  const first = new Set(deals.filter(() => random() < 0.5));
  const halves = [[...first], deals.filter((deal) => !first.has(deal))];
  console.log(`Ever told a wrong level in ${RECENT_DEALS} deals, by rates from the other half:`);
  for (const level of ALL_LEVELS) {
    const shares = halves.map((half, at) => {
      const rates = trials.ratesOf(halves[1 - at]);
      const right = level === "expert" ? "skilled" : level;
      return trials.everMisnamed({ ...reference, rates }, trials.ofLevel(half, level), right, 200);
    });
    console.log(`  ${level}: ${shares.map(percent).join(", ")}`);
  }
  console.log("The same for players who keep to one kind of table, by size and then by company:");
  for (const level of LEVELS) {
    const cells = tables(pool(level)).sized.flatMap((some) => tables(some).among);
    const shares = cells.map((cell) => trials.everMisnamed(reference, cell, level, 50));
    console.log(`  ${level}: ${shares.map(percent).join(" ")}`);
  }
  const border = Math.sqrt(ownCost(pool("skilled")).value * ownCost(pool("expert")).value);
  console.log("Intervals that lie on their own side, between skilled and expert:");
  for (const count of [50, RECENT_DEALS, 200]) {
    const skilled = trials.shareOf(
      pool("skilled"),
      count,
      (some) => ownCost(some).low > border,
      500,
    );
    const expert = trials.shareOf(
      pool("expert"),
      count,
      (some) => ownCost(some).high < border,
      500,
    );
    console.log(`  ${count} deals: ${percent(skilled)}, ${percent(expert)}`);
  }
}

const measured = {
  network: deals[0].network,
  deals: deals.length,
  sizes: trials.SIZES,
  rates: trials.ratesOf(deals),
  kinds: byLevel((level) => kindsOf(pool(level))),
};
printCosts();
printCoverage();
const needed = [0, 1].map((rank) => trials.dealsNeeded(measured, deals, rank));
await writeReference({ ...measured, needed });
printVerdicts({ ...measured, needed });
