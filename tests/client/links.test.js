// Links as chat apps leave them: opened on a server or a file host, or pasted into the code box.

import "./browser.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { keyIn, readAddress, writeAddress } from "../../src/nlk/web/app/address-forms.js";
import { readPasted } from "../../src/nlk/web/app/pasted.js";

const ROOT = "https://cards.example/t/nlk/";
const FORMS = ["path", "query"];
const ADDRESSES = [
  ["t", "BCD234", {}],
  ["t", "MYBCD234", { guide: "" }],
  ["screen", "BCD234", {}],
  ["d", "aB3-_xYz0123456Q", { seat: "2" }],
  ["d", "-B3-_xYz012345_-", {}],
  ["d", "my.aB3-_xYz0123456_", {}],
  ["d", "123456789012345-", {}],
  ["d", "0123456789abcdef01234567", {}],
  ["puzzles", "17", {}],
];
const MARKS = [
  ...".,;:!?)]}>'\"*~|/…。、）」』！？．＿－”»👍",
  ").",
  "...",
  "/.",
  "\u200b",
  "です",
];
const TRACKERS = ["?fbclid=IwAR0-x_", "&fbclid=IwAR0", "?utm_source=chat&amp;utm_medium=a)."];
const KEYS = [
  "0123456789abcdef0123456789abcdef",
  "aB3xYz0123456789abcde_",
  "_B3xYz0123456789abcde-",
];

const parts = (found) => found && [found.page, found.name, Object.fromEntries(found.query)];
const opened = (link) => parts(readAddress(new URL(link).href, ROOT));
const linksTo = (address) =>
  FORMS.map((form) => new URL(writeAddress(form, ...address), ROOT).href);

test("whatever follows a link, it leads to the same page, opened or pasted", () => {
  for (const address of ADDRESSES) {
    for (const link of linksTo(address)) {
      for (const tail of ["", "_", "-", "__", ...MARKS, ...TRACKERS]) {
        assert.deepEqual(opened(link + tail), address, link + tail);
        assert.deepEqual(parts(readPasted(`Come at 7 (${link}${tail} ok?`)), address, link + tail);
      }
    }
  }
});

test("so do links to pages that have no name", () => {
  for (const page of ["", "learn", "puzzles", "history"]) {
    for (const link of linksTo([page, "", {}])) {
      for (const tail of MARKS) assert.deepEqual(opened(link + tail), [page, "", {}], link + tail);
    }
  }
});

test("a private link keeps its whole key and nothing more", () => {
  for (const key of KEYS) {
    for (const link of linksTo(["t", "BCD234", {}])) {
      for (const tail of [...MARKS, ...TRACKERS]) {
        for (const start of ["#seat=", "%23seat%3D", "?fbclid=x#seat="]) {
          const whole = link + start + key + tail;
          assert.deepEqual([opened(whole)[1], keyIn(new URL(whole).href)], ["BCD234", key], whole);
          const { name, fragment } = readPasted(`見て：${whole}`);
          assert.deepEqual([name, fragment], ["BCD234", `#seat=${key}`], whole);
        }
      }
    }
  }
  assert.deepEqual([keyIn("#seat=short"), keyIn(`#seat=${"a".repeat(65)}`)], [null, null]);
});

test("a pasted replay keeps the deal that travels in its link", () => {
  const link = `${ROOT}?d=my.aB3-_xYz0123456Q#deal=1abc`;
  assert.equal(readPasted(`[${link}](${link})`).fragment, "#deal=1abc");
});

test("the code box finds a code however it came", () => {
  for (const text of [
    " bcd234 ",
    "BCD-234.",
    "b c d 2 3 4",
    "ＢＣＤー２３４",
    "„BCD\u200b234”",
    "A kód: BCD 234, gyere 7-re!",
    "Gyere a BCD234-be",
    "コードはBCD234です。",
    "my BCD234, or ring 234567",
    "Ring 234567 for BCD234",
    "old-name.trycloudflare.com/t/bcd234",
    "ｈｔｔｐｓ：／／ｃａｒｄｓ．ｅｘａｍｐｌｅ／ｔ／ＢＣＤ２３４",
    "<https://cards.example/t/BCD234|the table>",
    "https://cards.example/?fbclid=ZZZZZZ&t=BCD234",
    "https://l.chat.example/l.php?u=https%3A%2F%2Fcards.example%2Ft%2FBCD234%3Ffbclid%3Dx&h=AT0",
  ]) {
    assert.deepEqual(parts(readPasted(text)), ["t", "BCD234", {}], text);
  }
});

test("a wrong code is never taken for another table's", () => {
  assert.equal(opened(`${ROOT}t/BCD2345`)[1], "BCD2345");
  assert.equal(opened(`${ROOT}d/aB3-_xYz0123456QQ`)[1], "aB3-_xYz0123456QQ");
  const names = ["bcd2345", "BCD23", "?!", ".."].map((text) => readPasted(text).name);
  assert.deepEqual(names, ["BCD2345", "BCD23", "-", "-"]);
});
