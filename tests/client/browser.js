// As much of a browser as the client's logic needs. Import this before any of the client.

import { afterEach, beforeEach, mock } from "node:test";

const window = new EventTarget();
const stored = new Map();

/** Set `broken` to "full" or "blocked" to have it fail as browsers do. */
export const storage = {
  broken: "",
  getItem(key) {
    if (this.broken === "blocked") throw new Error("SecurityError");
    return stored.get(key) ?? null;
  },
  setItem(key, text) {
    if (this.broken) throw new Error("QuotaExceededError");
    stored.set(key, text);
  },
  removeItem: (key) => stored.delete(key),
};

/** Fires an event at the window. */
export function fire(type, fields = {}) {
  window.dispatchEvent(Object.assign(new Event(type), fields));
}

/** Stores a text as another tab would, of which this one hears. */
export function storeInOtherTab(key, text) {
  stored.set(key, text);
  fire("storage", { key });
}

/** Lets time pass, in steps, so that timers see the right time and promises settle between. */
export async function pass(milliseconds) {
  let left = milliseconds;
  do {
    await new Promise(setImmediate);
    mock.timers.tick(Math.min(left, 10));
  } while ((left -= 10) > 0);
  await new Promise(setImmediate);
}

/** Has `Math.random` give the same numbers in every run. */
function seedRandom(seed = 1) {
  mock.method(Math, "random", () => (seed = (seed * 48271) % 2147483647) / 2147483647);
}

// What a test's own objects listen to ends with that test. The modules' own listeners stay.
let testEnds;
const listenOn = (target) => {
  const add = target.addEventListener.bind(target);
  return (type, listener) => add(type, listener, { signal: testEnds?.signal });
};
const document = Object.assign(new EventTarget(), {
  documentElement: { dataset: {} },
  querySelector: () => null,
  baseURI: "http://localhost/",
});
document.addEventListener = listenOn(document);

const globals = {
  document,
  addEventListener: listenOn(window),
  localStorage: storage,
  matchMedia: () => new EventTarget(),
  navigator: { languages: ["en-GB"] },
  history: { state: null, replaceState: (state, _, url) => Object.assign(history, { state, url }) },
  location: { href: "http://localhost/", origin: "http://localhost", hash: "", search: "" },
};
for (const [name, value] of Object.entries(globals)) {
  Object.defineProperty(globalThis, name, { value, configurable: true, writable: true });
}

beforeEach(() => {
  storage.broken = "";
  stored.clear();
  fire("storage", { key: null });
  testEnds = new AbortController();
  mock.timers.enable({ apis: ["setTimeout", "setInterval", "Date"] });
  seedRandom();
});

afterEach(() => {
  testEnds.abort();
  mock.timers.reset();
  mock.restoreAll();
});
