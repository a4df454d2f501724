// A finished deal: its replay, its review, its record and the proof that it was dealt fairly.

import { currentAddress } from "../app/addresses.js";
import { verdict } from "../board/narration.js";
import { box } from "../board/notes.js";
import { Viewer } from "../board/viewer.js";
import { fillIn } from "../coach/review-waiting.js";
import { ReviewView } from "../coach/review.js";
import { openReplay, shareField } from "../coach/sharing.js";
import { toast } from "../common/dialogs.js";
import { button, h } from "../common/dom.js";
import { download } from "../common/download.js";
import { frame } from "../common/frame.js";
import { explain, t } from "../common/words.js";
import { openTable } from "../table/keys.js";
import { playerName } from "../table/people.js";
import { RULE_NAMES, usualSettings } from "../table/setting-values.js";
import { transport } from "../transport/index.js";

/** @param {string} named */
export async function show(named) {
  const { name, replay } = await openReplay(named);
  const viewer = new Viewer(replay);
  const playOn = () => {
    const start = { replay: name, step: viewer.at, seat: replay.scenes[viewer.at].turn };
    const { level, pace, open_hands, tracker } = usualSettings.get();
    const settings = { level, pace, open_hands, tracker };
    openTable({ name: playerName(), settings, play_on: start }).catch((error) =>
      toast(explain(error)),
    );
  };
  const asked = currentAddress().query.get("seat");
  const seat = replay.names.findIndex((_, index) => asked === String(index));
  const review = new ReviewView(viewer, replay, seat < 0 ? null : seat);
  const overview = h("div", { class: "overview" }, box(t("review.chances"), ...review.overview));
  const notes = h(
    "div",
    { class: "notes" },
    button(t("review.play_on"), playOn),
    ...review.boxes,
    viewer.log.element,
    about(replay, name, viewer.players),
  );
  frame({ title: t("review"), kind: "with-notes with-overview" }, overview, viewer.element, notes);
  viewer.go(0);
  await fillIn(name, review);
}

/**
 * @param {Replay} replay
 * @param {string} name
 * @param {Sitter[]} players
 */
function about({ scenes, seal, date, rules, undos }, name, players) {
  const result = scenes.at(-1)?.result;
  const downloads = /** @type {const} */ (["nlk", "json"]).map((format) => {
    const save = () =>
      transport.record(name, format).then(
        (file) => download(file, `nlk-${name.replace("my.", "").slice(0, 6)}.${format}`),
        (error) => toast(explain(error)),
      );
    return button(t(`download.${format}`), save, { class: "button small" });
  });
  const facts = [
    date,
    ...RULE_NAMES.map((rule) =>
      t("setting.is", { setting: t(`setting.${rule}`), value: t(`${rule}.${rules[rule]}`) }),
    ),
    undos > 0 && t("replay.undos", { count: undos }),
  ];
  return box(
    t("record"),
    h(
      "div",
      { class: "stack" },
      result && h("p", {}, verdict(result, players, null)),
      h("p", { class: "quiet" }, facts.filter(Boolean).join(" · ")),
      shareField(name),
      h("div", { class: "row" }, ...downloads),
      seal && h("p", { class: "quiet seal" }, t("seal.proof", { ...seal })),
    ),
  );
}
