import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { fire, pass } from "./browser.js";
import { RefusedError, TransportError } from "../../src/nlk/web/transport/errors.js";
import { transport } from "../../src/nlk/web/transport/index.js";

/** Joins a table through sockets whose other end the test holds. */
function join() {
  const [sockets, heard] = [[], []];
  globalThis.WebSocket = class {
    static OPEN = 1;
    sent = [];
    constructor(url) {
      sockets.push(Object.assign(this, { url }));
    }
    send = (text) => this.sent.push(JSON.parse(text));
    close = () => (this.readyState = 3);
    open() {
      this.readyState = 1;
      this.onopen();
    }
    receive = (message) => this.onmessage({ data: JSON.stringify(message) });
    get moves() {
      return this.sent.filter(({ type }) => type === "move");
    }
  };
  const connection = transport.joinTable("BCDFGH", "secret", {
    state: () => {},
    connected: (up) => heard.push(up ? "up" : "down"),
    refused: ({ code }, final) => heard.push(final ? `${code}, final` : code),
  });
  sockets[0].open();
  return { connection, sockets, heard };
}

const MOVE = { type: "move", move: "7c" };

test("a request is sent again under the same id until it is acknowledged", async () => {
  const { connection, sockets } = join();
  assert.equal(sockets[0].url, "ws://localhost/api/tables/BCDFGH/socket");
  const answer = connection.send(MOVE);
  await pass(3000);
  assert.deepEqual(sockets[0].moves, Array(2).fill({ ...MOVE, id: 1 }));
  sockets[0].receive({ type: "ack", id: 1 });
  assert.deepEqual(await answer, { type: "ack", id: 1 });
  await pass(3000);
  assert.equal(sockets[0].moves.length, 2);
});

test("a silent socket is replaced, and the new one says hello before it resends", async () => {
  const { connection, sockets, heard } = join();
  void connection.send(MOVE);
  await pass(9500);
  sockets[1].open();
  sockets[1].receive({ type: "state" });
  assert.deepEqual(sockets[1].sent, [
    { type: "hello", key: "secret", waits: true },
    { ...MOVE, id: 1 },
  ]);
  assert.deepEqual(heard, ["down", "up"]);
});

test("a socket that answers its pings is kept", async () => {
  const { sockets } = join();
  for (let ping = 0; ping < 5; ping++) {
    await pass(3000);
    sockets[0].receive({ type: "ack", id: 0 });
  }
  assert.equal(sockets.length, 1);
});

test("reconnecting backs off up to a limit, and is quick again after a success", async () => {
  mock.method(Math, "random", () => 0.5);
  const { sockets } = join();
  const waitAfterClose = async () => {
    const [count, start] = [sockets.length, Date.now()];
    sockets.at(-1).onclose();
    while (sockets.length === count) await pass(50);
    return Date.now() - start;
  };
  for (const wait of [250, 500, 1000, 2000, 3000, 3000]) assert.equal(await waitAfterClose(), wait);
  sockets.at(-1).receive({ type: "state" });
  assert.equal(await waitAfterClose(), 250);
});

test("it starts afresh when the page or the network comes back", () => {
  const { sockets } = join();
  document.dispatchEvent(new Event("visibilitychange"));
  fire("pageshow", { persisted: true });
  fire("online");
  assert.deepEqual(
    sockets.map(({ readyState }) => readyState),
    [3, 3, 3, undefined],
  );
});

test("a withdrawn request is not sent again, and its refusal is not told", async () => {
  const { connection, sockets, heard } = join();
  const withdrawal = new AbortController();
  const answer = connection.send(MOVE, { signal: withdrawal.signal });
  withdrawal.abort();
  assert.equal(await answer, null);
  await pass(3000);
  sockets[0].receive({ type: "refused", id: 1, code: "stale" });
  assert.deepEqual([sockets[0].moves.length, heard], [1, []]);
});

test("a refusal is told unless the request was quiet, and a final one ends it all", async () => {
  const { connection, sockets, heard } = join();
  const answers = [{}, { quiet: true }, {}].map((options) => connection.send(MOVE, options));
  sockets[0].receive({ type: "refused", id: 1, code: "paused" });
  sockets[0].receive({ type: "refused", id: 2, code: "engine_busy" });
  sockets[0].receive({ type: "refused", id: null, code: "deleted", final: true });
  fire("online");
  assert.deepEqual(await Promise.all(answers), [null, null, null]);
  assert.deepEqual([heard, sockets.length], [["paused", "deleted, final"], 1]);
});

for (const [what, respond, kind] of [
  ["no answer", () => Promise.reject(new TypeError("Failed to fetch")), TransportError],
  ["a proxy's error page", () => new Response("<h1>502</h1>", { status: 502 }), TransportError],
  ["a hotspot's login page", () => new Response("<h1>Wi-Fi</h1>"), TransportError],
  ["a refusal", () => Response.json({ code: "no_deal" }, { status: 404 }), RefusedError],
]) {
  test(`over HTTP, ${what} is a ${kind.name}`, async () => {
    mock.method(globalThis, "fetch", respond);
    await assert.rejects(transport.replay("abc"), kind);
  });
}
