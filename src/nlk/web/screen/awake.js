// Keeping a screen from going dark while nobody touches it.

/**
 * The browser lets go of the lock whenever the page is hidden, and some grant it only after a tap.
 * Over plain http there is none to be had.
 * @param {(isKept: boolean) => void} report
 */
export function keepAwake(report) {
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let held;
  const acquire = async (/** @type {WakeLockSentinel | undefined} */ last) => {
    if (document.hidden || last?.released === false) return last;
    const lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    report(!!lock);
    return lock;
  };
  const hold = () => void (held = Promise.resolve(held).then(acquire));
  document.addEventListener("visibilitychange", hold);
  document.addEventListener("click", hold);
  hold();
}
