import assert from "node:assert/strict";
import { test } from "node:test";
import { pass } from "./browser.js";
import { insist } from "../../src/nlk/web/coach/insist.js";
import { todaysPuzzle } from "../../src/nlk/web/coach/puzzle-list.js";
import { RefusedError } from "../../src/nlk/web/transport/errors.js";

test("a request that is never answered is made again, until one is", async () => {
  let made = 0;
  const answer = insist(() => (++made < 3 ? new Promise(() => {}) : Promise.resolve("at last")));
  await pass(60_000);
  assert.deepEqual([await answer, made], ["at last", 3]);
});

test("a refusal that would not pass is not tried again, nor a request that is given up", async () => {
  const refusal = new RefusedError({ code: "does_not_beat", details: {} });
  await assert.rejects(
    insist(() => Promise.reject(refusal)),
    refusal,
  );
  let made = 0;
  const wish = new AbortController();
  const answer = insist(() => new Promise(() => made++), wish.signal);
  wish.abort();
  await assert.rejects(answer, { name: "AbortError" });
  await pass(20_000);
  assert.equal(made, 1);
});

test("the day's puzzle changes at the player's own midnight", () => {
  const daily = [..."abcdefg"];
  const at = (day, hour, minute) => todaysPuzzle({ daily }, new Date(1970, 0, day, hour, minute));
  assert.deepEqual([at(9, 0, 0), at(9, 23, 59), at(10, 0, 0)], ["b", "b", "c"]);
});
