// Holds back a page's timers until passTime() is called, so that a moment lasts while it is audited.
// Playwright's clock would also stop animation frames, and replays its history at every page load.

(() => {
  const AT_ONCE = 50;
  const [start, stop] = [window.setTimeout.bind(window), window.clearTimeout.bind(window)];
  const held = new Map();
  let now = 0;

  function hold(task, delay, every) {
    const id = start(() => {});
    held.set(id, { task, due: now + delay, every });
    return id;
  }

  window.setTimeout = (task, delay) => (delay > AT_ONCE ? hold(task, delay) : start(task, delay));
  window.setInterval = (task, delay) => hold(task, delay, delay);
  window.clearTimeout = window.clearInterval = (id) => void (held.delete(id) || stop(id));
  window.passTime = (milliseconds) => {
    const end = now + milliseconds;
    for (;;) {
      const [id, timer] = [...held].sort(([, a], [, b]) => a.due - b.due)[0] ?? [];
      if (!timer || timer.due > end) break;
      now = timer.due;
      if (timer.every) timer.due += timer.every;
      else held.delete(id);
      timer.task();
    }
    now = end;
  };
})();
