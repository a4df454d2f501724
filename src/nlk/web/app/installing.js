// Putting the app on the home screen, and asking the browser not to clear what it stores.

import { Stored, withDefaults } from "../common/store.js";
import { isInstalled } from "./addresses.js";

const answers = new Stored("app", (found) =>
  withDefaults(found, { declinedAt: 0, askedToPersist: false }),
);
const QUIET_FOR = 60 * 24 * 3_600_000; // Two months after "Not now".

/** @type {(Event & {prompt(): Promise<{outcome: string}>}) | null} The browser's own dialog. */
let prompt = null;
let onChange = () => {};

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault(); // Or the browser would put up a banner, in mid-deal too.
  prompt = /** @type {typeof prompt} */ (event);
  onChange();
});

addEventListener("appinstalled", () => {
  prompt = null;
  onChange();
  void navigator.storage?.persist?.();
});

/**
 * How the app can be installed here: by the browser's dialog, by hand on iOS, which has no such
 * dialog, or not at all. It is also null if the player does not want to be asked.
 */
export function installOffer() {
  if (isInstalled() || Date.now() - answers.get().declinedAt < QUIET_FOR) return null;
  const isIos = Reflect.get(navigator, "standalone") === false && navigator.maxTouchPoints > 0;
  return prompt ? "prompt" : isIos ? "ios" : null;
}

/** @param {() => void} listener Called whenever `installOffer` may have changed. */
export function watchInstallOffer(listener) {
  onChange = listener;
  answers.watch(listener);
}

export async function install() {
  const used = prompt;
  prompt = null; // It opens only once.
  onChange();
  if ((await used?.prompt())?.outcome === "dismissed") declineInstall();
}

export function declineInstall() {
  answers.patch({ declinedAt: Date.now() });
  onChange();
}

/** Firefox puts this to the player, so a tab asks only once. An installed app is granted it. */
export async function askToPersist() {
  if (answers.get().askedToPersist && !isInstalled()) return;
  answers.patch({ askedToPersist: true });
  await navigator.storage?.persist?.().catch(() => {});
}
