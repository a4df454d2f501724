// For benchmarks/device.py: has the worker play a nine-seat deal and review it, on a page that
// draws nothing. The player takes a hint at every turn, and has a proved ending played out.

async (folder) => {
  window.Worker = window.KeptWorker;
  const { runtime } = await import(`./${folder}/web/device/runtime.js`);
  const settings = { seats: 9, level: "expert", pace: "instant" };
  const code = await runtime.call("createTable", { name: "Anna", settings, start: true });

  let [table, answered] = [null, null];
  async function answer({ scene }) {
    const { deal, seat } = table;
    const step = scene?.step ?? -1;
    const isMine = scene ? scene.turn === seat && !scene.result : deal.cutter === seat;
    if (!isMine || step === answered || deal.playing_out) return;
    answered = step;
    const send = (request) => runtime.call("send", { deal: deal.number, ...request });
    if (!scene) return send({ type: "cut", cards: 3 });
    if ((await send({ type: "prove", step })).proved) return send({ type: "play_out", step });
    const hint = scene.legal.length > 1 && (await send({ type: "hint", step }));
    return send({ type: "move", step, move: hint ? hint.advice.move : scene.legal[0] });
  }

  const replay = await new Promise((resolve, reject) => {
    runtime.onNews = (state) => {
      table = state.table ?? table;
      if (table.deal.replay) resolve(table.deal.replay);
      else answer(state).catch(reject);
    };
    runtime.call("joinTable", code).catch(reject);
  });
  while (!(await runtime.call("review", replay, null)).version) {
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
};
