// Runs before a page's own scripts, with the texts that must never appear on it.

(never) => {
  // Pauses between moves and between tries pass quickly. Messages and time limits keep their time.
  const wait = setTimeout;
  window.setTimeout = (action, time = 0, ...rest) => {
    const isPause = time <= 1000 || String(action).includes("location.reload()");
    return wait(action, isPause ? time / 20 : time, ...rest);
  };

  const seen = new Set();
  new MutationObserver(() => {
    const shown = document.body?.textContent ?? "";
    for (const text of never.filter((text) => shown.includes(text) && !seen.has(text))) {
      seen.add(text);
      console.error(`The page said: ${text}`);
    }
  }).observe(document, { childList: true, characterData: true, subtree: true });
}
