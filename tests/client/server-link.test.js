import assert from "node:assert/strict";
import { test } from "node:test";
import { serverLink } from "../../src/nlk/web/pages/server-link.js";

test("a link is found as people type and paste it", () => {
  for (const [typed, link] of [
    ["https://cards.example/club/t/BCDFGH", "https://cards.example/club/t/BCDFGH"],
    ["Come along (http://192.168.1.5:8000/t/BCDFGH).", "http://192.168.1.5:8000/t/BCDFGH"],
    ["ＨＴＴＰＳ://cards.example", "https://cards.example/"],
    [" cards.example/t/BCDFGH ", "https://cards.example/t/BCDFGH"],
    ["192.168.1.5:8000", "http://192.168.1.5:8000/"],
    ["kitchen.local", "http://kitchen.local/"],
    ["kitchen:8000", "http://kitchen:8000/"],
  ]) {
    assert.equal(serverLink(typed), link);
  }
});

test("other schemes, a bare code and plain words are no link", () => {
  const schemes = ["javascript:alert(1)", "java\tscript:alert(1)", "data:text/html,x", "ftp://a.b"];
  const nested = ["blob:https://cards.example/1", "view-source:http://cards.example"];
  for (const typed of [...schemes, ...nested, "", "BCDFGH", "234567", "ask Anna.", "https://"]) {
    assert.equal(serverLink(typed), null, typed);
  }
});
