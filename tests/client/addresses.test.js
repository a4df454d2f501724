import assert from "node:assert/strict";
import { test } from "node:test";

import { readAddress, writeAddress } from "../../src/nlk/web/app/address-forms.js";

const ROOT = "https://cards.example/games/nlk/";

function read(address) {
  const found = readAddress(new URL(address, ROOT).href, ROOT);
  return found && [found.page, found.name, Object.fromEntries(found.query)];
}

const ADDRESSES = [
  [["", "", {}], "./", "./"],
  [["t", "BCDFGH", { guide: "" }], "t/BCDFGH?guide", "./?t=BCDFGH&guide"],
  [["d", "a1.b", { seat: "0" }], "d/a1.b?seat=0", "./?d=a1.b&seat=0"],
  [["puzzles", "", {}], "puzzles", "./?puzzles"],
  [["t", "a/&é +", {}], "t/a%2F%26%C3%A9%20%2B", "./?t=a%2F%26%C3%A9%20%2B"],
];

test("a server's addresses are the released ones, and a file host's need no rewrites", () => {
  for (const [parts, onServer, onFileHost] of ADDRESSES) {
    assert.equal(writeAddress("path", ...parts), onServer);
    assert.equal(writeAddress("query", ...parts), onFileHost);
    assert.deepEqual([read(onServer), read(`${onFileHost}#seat=key`)], [parts, parts]);
  }
});

test("what hosts, chat apps and fingers do to a link does not matter", () => {
  assert.deepEqual(read("index.html?utm=chat&learn="), ["learn", "", { utm: "chat" }]);
  assert.deepEqual(read("../nlk"), ["", "", {}]);
  assert.deepEqual(read("t/%E0"), ["t", "%E0", {}]);
});

test("other apps' addresses and the API's are not pages", () => {
  for (const other of ["club/", "club/?t=A", "../nlk2/", "api/puzzles", "t/A/B", "metrics"]) {
    assert.equal(read(other), null, other);
  }
});
