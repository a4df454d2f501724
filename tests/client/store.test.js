import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fire, storage, storeInOtherTab } from "./browser.js";
import { savedAdviser } from "../../src/nlk/web/adviser/ledger.js";
import { prefer, preferences } from "../../src/nlk/web/common/preferences.js";
import { currentLesson, solvedPuzzles, welcomed } from "../../src/nlk/web/common/progress.js";
import { forgetTable, knownTables } from "../../src/nlk/web/table/keys.js";
import { useNewKey } from "../../src/nlk/web/table/own-seat.js";
import { usualSettings } from "../../src/nlk/web/table/setting-values.js";

const FIRST_RELEASE = JSON.parse(
  readFileSync(new URL("../fixtures/browser-v1.json", import.meta.url), "utf8"),
);
const KEY = "k".repeat(32);

const codesAndKeys = () => knownTables.get().map(({ code, key }) => [code, key]);
const everything = () => ({
  "nlk.1.adviser": savedAdviser.get(),
  "nlk.1.bots": usualSettings.get(),
  "nlk.1.lesson": currentLesson.get(),
  "nlk.1.preferences": { ...preferences },
  "nlk.1.solved": solvedPuzzles.get(),
  "nlk.1.tables": codesAndKeys(),
  "nlk.1.welcomed": welcomed.get(),
});

test("all that the first release stored is read whole", () => {
  const defaults = everything();
  assert.deepEqual(Object.keys(FIRST_RELEASE), Object.keys(defaults));
  for (const [key, text] of Object.entries(FIRST_RELEASE)) {
    storeInOtherTab(key, text);
    const old = JSON.parse(text);
    const expected = old.constructor === Object ? { ...defaults[key], ...old } : old;
    assert.deepEqual(everything()[key], expected);
    assert.notDeepEqual(expected, defaults[key]);
  }
});

for (const text of ["", "{", "null", '"text"', "-1.5", "[null, 7, [1, 2]]", '{"length": 1}']) {
  test(`every value falls back to its default from ${text || "nothing"}`, () => {
    const defaults = everything();
    for (const key of Object.keys(defaults)) storeInOtherTab(key, text);
    assert.deepEqual(everything(), defaults);
  });
}

test("a damaged field or entry costs only itself", () => {
  storeInOtherTab("nlk.1.preferences", '{"name": 7, "theme": "pink", "sound": true}');
  assert.deepEqual([preferences.name, preferences.theme, preferences.sound], ["", "", true]);
  storeInOtherTab("nlk.1.bots", '{"seats": 12, "level": "expert", "trick": null}');
  const { seats, level, trick } = usualSettings.get();
  assert.deepEqual([seats, level, trick], [4, "expert", "table"]);
  storeInOtherTab("nlk.1.tables", JSON.stringify([["A", "short"], null, ["B", KEY]]));
  assert.deepEqual(codesAndKeys(), [["B", KEY]]);
  const draft = { turn: 8, phase: 2, piles: [["7h", "1x", "7h"], "8s", ["9c"]] };
  storeInOtherTab("nlk.1.adviser", JSON.stringify({ draft, moves: [3] }));
  const { draft: read, moves } = savedAdviser.get();
  assert.deepEqual([read.turn, read.phase, moves], [-1, 2, null]);
  assert.deepEqual(read.piles.slice(0, 4), [["7h"], [], ["9c"], []]);
});

test("a change keeps what another tab stored, heard of or not, and stores no defaults", () => {
  storage.setItem("nlk.1.preferences", '{"theme": "dark", "fromLaterRelease": 1}');
  prefer({ sound: true });
  const stored = JSON.parse(storage.getItem("nlk.1.preferences"));
  assert.deepEqual(stored, { theme: "dark", fromLaterRelease: 1, sound: true });

  const key = useNewKey("MINE");
  storage.setItem("nlk.1.tables", JSON.stringify([["THEIRS", KEY], ...codesAndKeys()]));
  assert.equal(knownTables.find("MINE").key, key);
  forgetTable("MINE");
  assert.deepEqual(codesAndKeys(), [["THEIRS", KEY]]);
});

test("preferences follow another tab at once, and catch up after Back", () => {
  storeInOtherTab("nlk.1.preferences", '{"theme": "dark"}');
  assert.equal(document.documentElement.dataset.theme, "dark");
  storage.setItem("nlk.1.preferences", '{"theme": "light"}');
  fire("pageshow", { persisted: true });
  assert.equal(document.documentElement.dataset.theme, "light");
});

for (const broken of ["blocked", "full"]) {
  test(`where storage is ${broken}, values last for the page and the key stays in the link`, () => {
    storage.broken = broken;
    prefer({ sound: true });
    prefer({ name: "Anna" });
    assert.deepEqual([preferences.sound, preferences.name], [true, "Anna"]);
    const key = useNewKey("MINE");
    assert.equal(history.url, `http://localhost/t/MINE#seat=${key}`);
  });
}

test("a value that could not be saved does not hide what another tab saves later", () => {
  storage.broken = "full";
  solvedPuzzles.set(["mine"]);
  storeInOtherTab("nlk.1.solved", '["theirs"]');
  assert.deepEqual(solvedPuzzles.get(), ["theirs"]);
});
