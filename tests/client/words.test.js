import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { mock, test } from "node:test";
import "./browser.js";
import { about, spoken, verdict } from "../../src/nlk/web/board/narration.js";
import { keyOf } from "../../src/nlk/web/common/keyboard.js";
import { explain, t, useTexts } from "../../src/nlk/web/common/words.js";
import { RefusedError, TransportError } from "../../src/nlk/web/transport/errors.js";

const FOLDER = new URL("../../src/nlk/languages/en/", import.meta.url);
const ENGLISH = Object.assign(
  {},
  ...readdirSync(FOLDER)
    .filter((name) => name.endsWith(".json"))
    .map((name) => JSON.parse(readFileSync(new URL(name, FOLDER), "utf8"))),
);

test("a number or a numeral chooses the plural form", () => {
  useTexts({ points: "{count} points", "points.one": "{count} point" });
  const counts = [0, 1, 2, "1", "1.0", "0.1", "+1", "−1", "1,001", "21"];
  const singular = counts.filter((count) => t("points", { count }) === `${count} point`);
  assert.deepEqual(singular, [1, "1", "+1", "−1"]);
});

test("the second person comes before the plural form", () => {
  const forms = ["key.you.one", "key.you", "key.one", "key"];
  for (const [index, form] of forms.entries()) {
    useTexts(Object.fromEntries(forms.slice(index).map((key) => [key, key])));
    assert.equal(t("key", { count: 1 }, true), form);
    assert.equal(t("key", { count: 2 }), "key");
  }
});

test("the reader is told of their own moves as you, and of nobody else's", () => {
  useTexts(ENGLISH);
  const players = [{ name: "Anna" }, { name: "Béla" }];
  const lastCard = { seat: 0, kind: "play", card: "Kd", to: null, went_out: true, set_aside: [] };
  const gift = { seat: 1, kind: "give", card: "9c", to: 0, set_aside: [] };
  const told = (reader) => [
    spoken(lastCard, players, reader),
    spoken(gift, players, reader),
    about("turn_of", 0, players, reader),
    verdict({ ending: "conceded", loser: 0 }, players, reader),
  ];
  assert.deepEqual(told(0), [
    "You play king of diamonds. You are out.",
    "Béla gives you 9 of clubs.",
    "Your turn",
    "You concede, and lose.",
  ]);
  assert.deepEqual(told(null), [
    "Anna plays king of diamonds. Anna is out.",
    "Béla gives 9 of clubs to Anna.",
    "Anna’s turn",
    "Anna concedes, and loses.",
  ]);
  const play = { ...lastCard, seat: 1, went_out: false };
  assert.equal(spoken(play, players, null), "Béla plays king of diamonds.");
});

test("a refusal, a network failure and a bug of ours are each explained as what they are", () => {
  useTexts(ENGLISH);
  const logged = mock.method(console, "error", () => {});
  const reasons = [
    { code: "at_line", details: { line: "12" } },
    { code: "does_not_beat", details: { card: "9♣", top: "J♣" } },
  ];
  const refusal = new RefusedError({ code: "bad_input", details: {}, reasons });
  assert.equal(explain(refusal), "Line 12. 9♣ does not beat J♣.");
  assert.equal(explain(new TransportError()), ENGLISH.unreachable);
  assert.equal(logged.mock.callCount(), 0);
  for (const bug of [new TypeError(), new DOMException("", "SecurityError"), undefined]) {
    assert.equal(explain(bug), ENGLISH.bug);
  }
  assert.equal(logged.mock.callCount(), 3);
});

for (const [layout, key, code, meant] of [
  ["QWERTY with Caps Lock", "T", "KeyT", "t"],
  ["Dvorak", "t", "KeyK", "t"],
  ["Dvorak's punctuation", ",", "KeyW", ","],
  ["AZERTY", "a", "KeyQ", "a"],
  ["Turkish F", "ı", "KeyR", "ı"],
  ["Russian", "е", "KeyT", "t"],
  ["Thai", "ะ", "KeyT", "t"],
  ["Arabic, with two letters on a key", "لا", "KeyB", "b"],
  ["Japanese kana", "か", "KeyT", "t"],
  ["Japanese full width", "ｔ", "KeyK", "t"],
  ["an input method", "Process", "KeyT", "t"],
  ["a layer with arrows on letters", "ArrowLeft", "KeyS", "ArrowLeft"],
  ["any layout", "Enter", "Enter", "Enter"],
]) {
  test(`${key} stands for ${meant} on ${layout}`, () => assert.equal(keyOf({ key, code }), meant));
}
