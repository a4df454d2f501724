import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Buffer } from "node:buffer";
import process from "node:process";
import { test } from "node:test";
import { readHistory, writeHistory } from "../../src/nlk/web/history/file.js";
import { readFilters, spanOf, testFor } from "../../src/nlk/web/history/filters.js";

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");
const TEXT = fixture("history-v1.json");
const read = (...parts) => readHistory(new Blob(parts));
const filters = (query) => readFilters(new URLSearchParams(query));

function edited(change) {
  const found = JSON.parse(TEXT);
  change(found);
  return JSON.stringify(found);
}

test("a file of version 1 opens whole, and is written again as it was", async () => {
  const contents = await read(TEXT);
  assert.deepEqual(contents.deals[1].names, ["Anna", "Béla", "さくら", "Dóra"]);
  assert.equal(contents.exercises[0].tries.length, 1);
  assert.equal(await writeHistory(contents).text(), TEXT);
});

test("a file reads the same as an editor saves it", async () => {
  const wide = Buffer.from(`\ufeff${TEXT}`, "utf16le");
  const forms = [
    `\ufeff${TEXT.replaceAll("\n", "\r\n")}`,
    `\n\n${JSON.stringify(JSON.parse(TEXT), null, 4)}`,
    wide,
    Buffer.from(wide).swap16(),
    edited((found) => (found.deals[0].from_a_later_release = true)),
  ];
  for (const form of forms) assert.deepEqual(await read(form), await read(TEXT));
});

test("a wrong file is refused by its cause and place", async () => {
  const cases = [
    ["", "empty"],
    [new Uint8Array([0xff, 0xd8, 0xff, 0xe0, 0, 16]), "other"],
    ["name,losses\nAnna,3", "other"],
    ['{"name": "a package"}', "other"],
    [fixture("record-v1.nlk"), "record"],
    [fixture("record-v1.json"), "record"],
    [TEXT.slice(0, 500), "line", { line: 3 }],
    [TEXT.slice(0, -3), "broken"],
    [`// My deals\n${TEXT}`, "broken"],
    [Buffer.from(TEXT, "latin1"), "encoding"],
    [edited((found) => (found.version = 2)), "too_new"],
    [edited((found) => delete found.deals), "broken"],
    [edited(({ deals }) => (deals[1] = null)), "deal", { number: 2, field: "id" }],
    [edited(({ deals }) => (deals[0].seat = 4)), "deal", { number: 1, field: "seat" }],
    [edited(({ deals }) => (deals[0].ended = 1e17)), "deal", { number: 1, field: "ended" }],
    [edited(({ deals }) => (deals[1].totals = {})), "deal", { number: 2, field: "totals" }],
    [TEXT.replace("Deck: Ks", "Deck: Kh"), "deal", { number: 1, field: "record" }],
    [edited(({ exercises: [one] }) => (one.tries = 3)), "exercise", { number: 1, field: "tries" }],
  ];
  for (const [file, code, details = {}] of cases) {
    await assert.rejects(read(file), { code, details });
  }
});

test("a file past the limit is refused without being read", async () => {
  await assert.rejects(readHistory({ size: 251e6 }), { code: "too_large" });
});

test("deals are found by loose words and by each filter", () => {
  const [alone, together] = JSON.parse(TEXT).deals;
  const deals = {
    alone,
    together,
    drawn: { ...together, table_name: "", loser: null, drawn: [1, 2], undos: 1 },
    shared: { ...alone, seat: null, names: [..."ABCDE"], bots: Array(5).fill(null), hints: true },
  };
  const found = (query) => Object.keys(deals).filter((one) => testFor(filters(query))(deals[one]));
  assert.deepEqual(found("q=ＢＥＬＡ, サクラ"), ["together", "drawn"]);
  assert.deepEqual(found("q=vasarnap dora"), ["together"]);
  assert.deepEqual(found("q=.*"), []);
  assert.deepEqual(found("outcome=lost"), ["alone"]);
  assert.deepEqual(found("outcome=safe"), ["together"]);
  assert.deepEqual(found("outcome=drawn"), ["drawn"]);
  assert.deepEqual(found("against=beginner"), ["alone"]);
  assert.deepEqual(found("against=people&seats=5"), ["shared"]);
  assert.deepEqual(found("help=with"), ["drawn", "shared"]);
  assert.deepEqual(found("help=without"), ["alone", "together"]);
});

test("days are the player's own, even one on which the clocks change", () => {
  process.env.TZ = "Europe/Budapest";
  const day = [Date.parse("2026-03-28T23:00Z"), Date.parse("2026-03-29T22:00Z")];
  assert.deepEqual(spanOf(filters("from=2026-03-29&to=2026-03-29")), day);
  assert.equal(spanOf(filters("from=2026-04-02&to=2026-03-29"))[0], day[0]);
  assert.deepEqual(spanOf(filters("from=soon")), [0, Infinity]);
  assert.deepEqual(spanOf(filters("to=0002-01-01")), [0, 1]); // A year that is half typed.
});
