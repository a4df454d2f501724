// The pace benchmark's player. It runs in the page, so that its times are the page's own.
// It listens on the socket for the moves, and makes its own only through the page's controls.

({ forcedSeconds, choiceSeconds, leavesForced, nextDeal }) => {
  // A forced move that is left to the page is tapped after all if it has waited this long.
  const GIVES_UP_AFTER = 5;
  const now = () => performance.now() / 1000;
  const steps = [];
  const own = new Map();
  let [seat, first, scene] = [];

  window.WebSocket = class extends WebSocket {
    constructor(...parts) {
      super(...parts);
      this.addEventListener("message", ({ data }) => hear(JSON.parse(data)));
    }

    send(text) {
      const { type, step } = JSON.parse(text);
      if (type === "move") own.get(step).made ??= now();
      super.send(text);
    }
  };

  function hear(message) {
    if (message.type !== "state" || !message.scene) return;
    scene = message.scene;
    first ??= scene;
    seat = message.table?.seat ?? seat;
    for (const step of message.steps) steps[step.step - 1] = step;
    if (scene.result || scene.turn !== seat || own.has(scene.step)) return;
    own.set(scene.step, { step: scene.step, forced: scene.legal.length === 1, tapped: false });
  }

  async function think(turn) {
    turn.offered = now();
    const move = turn.forced ? scene.legal[0] : await window.chooseMove(first, steps);
    const forced = leavesForced ? GIVES_UP_AFTER : forcedSeconds;
    const due = turn.offered + (turn.forced ? forced : choiceSeconds);
    await new Promise((done) => setTimeout(done, (due - now()) * 1000));
    if (turn.made) return;
    if (turn.forced && leavesForced) turn.offered = now() - forcedSeconds;
    turn.tapped = true;
    const controls = document.querySelectorAll(`[data-move="${move}"], [data-card="${move}"]`);
    [...controls].find((control) => control.closest(".board") && control.checkVisibility()).click();
  }

  function watch(finish, fail) {
    const board = document.querySelector(".board[data-active]");
    const turn = board && own.get(Number(board.dataset.step));
    if (turn && !turn.offered) think(turn).catch(fail);
    if (!scene?.result) return;
    const isNextDeal = (button) => button.textContent.trim() === nextDeal;
    if ([...document.querySelectorAll("button")].find(isNextDeal)?.checkVisibility())
      finish({ seconds: now(), moves: [...own.values()], steps });
  }

  window.ownMoves = own;
  window.playedDeal = new Promise((finish, fail) => {
    const all = { subtree: true, childList: true, attributes: true };
    new MutationObserver(() => watch(finish, fail)).observe(document, all);
  });
};
