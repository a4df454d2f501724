// Tells every tab, this one too, that the history has changed.

const channel = new BroadcastChannel("nlk.history");
const here = new EventTarget();

channel.onmessage = () => here.dispatchEvent(new Event("change"));

export function announceChange() {
  channel.postMessage(null);
  here.dispatchEvent(new Event("change"));
}

/**
 * Calls the listener after each change to the deals, their judgements or the exercises, and when
 * the page comes back from the back-forward cache, where it heard nothing.
 * @param {() => unknown} listener
 */
export function watchHistory(listener) {
  here.addEventListener("change", () => listener());
  addEventListener("pageshow", (event) => event.persisted && listener());
}
