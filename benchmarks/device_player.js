// The player of benchmarks/device.py, inside the page, so that no driver's delay is timed.
// An address that ends in #plan={"settings": …, "moves": …} sets it going.

(() => {
  const given = /^#plan=(.*)/.exec(decodeURIComponent(location.hash))?.[1];
  if (given) {
    sessionStorage.plan = JSON.stringify({ ...JSON.parse(given), began: performance.timeOrigin });
    localStorage["nlk.1.bots"] = JSON.stringify(JSON.parse(given).settings);
  }
  if (!location.host || !sessionStorage.plan) return;
  let { moves, began } = JSON.parse(sessionStorage.plan);
  let [hasBegun, playedAt] = [false, null];

  window.longestTask = 0;
  new PerformanceObserver((list) => {
    if (playedAt === null) return; // Loading the page is not the bots' doing.
    for (const { duration } of list.getEntries()) longestTask = Math.max(longestTask, duration);
  }).observe({ type: "longtask" });

  function cheapestMove(board) {
    const cards = [...board.querySelectorAll(".hand:not([hidden]) button:not([hidden], [data-dim])")];
    const cost = (card) =>
      "23456789TJQKA".indexOf(card.dataset.card[0]) + 20 * !!card.closest("[data-trump]");
    const others = board.querySelectorAll(".gives button, .move:not([aria-disabled])");
    return [...cards.sort((a, b) => cost(a) - cost(b)), ...others].find((one) => one.offsetParent);
  }

  function act() {
    const start = document.querySelector("main.home .button.primary.large");
    if (start && !hasBegun) start.click();
    hasBegun ||= !!start;
    const board = document.querySelector(".board");
    const step = board?.dataset.step;
    if (playedAt !== null && step !== playedAt) {
      document.body.dataset.accepted ??= performance.timeOrigin + performance.now() - began;
    }
    if (!step) board?.querySelector(".fan:not([hidden], :disabled)")?.click();
    if (!moves || step === playedAt || !board?.hasAttribute("data-active")) return;
    const move = cheapestMove(board);
    if (!move) return;
    [playedAt, moves] = [step, moves - 1];
    move.click();
  }
  setInterval(act, 10);
})();
