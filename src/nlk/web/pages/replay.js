// A finished deal: its replay, its review, its record and the proof that it was dealt fairly.

import { currentAddress, pageUrl } from "../app/addresses.js";
import { verdict } from "../board/narration.js";
import { box } from "../board/notes.js";
import { insist } from "../coach/insist.js";
import { writePlace } from "../coach/review-place.js";
import { fillIn } from "../coach/review-waiting.js";
import { ReviewView } from "../coach/review.js";
import { downloads, openReplay, shareButton } from "../coach/sharing.js";
import { wayToTable } from "../coach/way-to-table.js";
import { toast } from "../common/dialogs.js";
import { button, fill, h, set } from "../common/dom.js";
import { frame } from "../common/frame.js";
import { explain, t } from "../common/words.js";
import { isoDay } from "../history/dates.js";
import { keptDeal } from "../history/store.js";
import { lessonFor } from "../practice/lesson-links.js";
import { openTable } from "../table/keys.js";
import { playerName } from "../table/people.js";
import { RULE_NAMES, usualSettings } from "../table/setting-values.js";
import { transport } from "../transport/index.js";

/** @param {string} named */
export async function show(named) {
  const opening = h(
    "label",
    { class: "stack opening", role: "status" },
    t("review.opening"),
    h("progress"),
  );
  frame({ title: t("review"), kind: "notice" }, opening);
  const { name, replay } = await openReplay(named);

  const wanted = { seat: askedFor("seat", replay.names), at: askedFor("move", replay.scenes) };
  const review = new ReviewView(replay, wanted, {
    ask: (question) => insist(() => transport.explore(name, question)),
    lessonLink: (kind) => h("a", { href: pageUrl("lessons", lessonFor(kind)) }, t("review.lesson")),
  });
  const { hands, log, players } = review.viewer;
  const notes = h(
    "div",
    { class: "notes" },
    playOn(name, review),
    ...review.lists.boxes,
    hands.element,
    log.element,
    about(replay, name, players),
  );
  const tools = [wayToTable(), shareButton(name, () => review.seat)];
  frame({ title: t("review"), kind: "with-notes", tools }, review.element, notes);
  review.viewer.redraw();
  await fillIn(name, review);
}

/**
 * The number that the address gives under this name, if it is an index of the list.
 * @param {string} name
 * @param {unknown[]} list
 */
function askedFor(name, list) {
  const asked = currentAddress().query.get(name) ?? "";
  return /^\d+$/.test(asked) && Number(asked) < list.length ? Number(asked) : null;
}

/**
 * Seats the reader in the deal's position on the board, for the player on the move.
 * @param {string} name
 * @param {ReviewView} review
 */
function playOn(name, review) {
  const { viewer } = review;
  const sitDown = async () => {
    const start = { replay: name, step: viewer.at, seat: viewer.scene.turn };
    const { level, pace, open_hands, tracker } = usualSettings.get();
    const settings = { level, pace, open_hands, tracker };
    writePlace();
    set(bar, { hidden: false });
    try {
      await openTable({ name: playerName(), settings, play_on: start });
    } catch (error) {
      toast(explain(error));
    }
    set(bar, { hidden: true });
  };
  const bar = h("progress", { hidden: true, "aria-label": t("review.play_on") });
  const [control, note] = [button(t("review.play_on"), sitDown), h("p", { class: "quiet" })];
  review.onShow = () => {
    const { scene, tried, players } = viewer;
    set(control, { "aria-disabled": Boolean(scene.result) || tried.length > 0 });
    if (tried.length) fill(note, t("review.play_on.in_line"));
    else if (scene.result) fill(note, t("review.no_moves"));
    else fill(note, t("review.play_on.as", { name: players[scene.turn].name }));
  };
  return h("div", { class: "play-on" }, control, note, bar);
}

/**
 * @param {Replay} replay
 * @param {string} name
 * @param {Sitter[]} players
 */
function about(replay, name, players) {
  const { scenes, seal, date, rules, undos } = replay;
  const weakened = replay.weakened_moves.length + replay.replaced_moves.length;
  const result = scenes.at(-1)?.result;
  const facts = [
    ...RULE_NAMES.map((rule) =>
      t("setting.is", { setting: t(`setting.${rule}`), value: t(`${rule}.${rules[rule]}`) }),
    ),
    undos > 0 && t("replay.undos", { count: undos }),
    weakened > 0 && t("replay.weakened", { count: weakened }),
  ];
  const line = h("p", { class: "quiet" });
  /** @param {string | null} day */
  const showFacts = (day) => fill(line, [day, ...facts].filter(Boolean).join(" · "));
  showFacts(date);
  // The record has the server's date. Of the player's own deals, the history has theirs.
  keptDeal(name).then(
    (kept) => kept && showFacts(isoDay(new Date(kept.ended))),
    () => {},
  );
  return box(
    t("record"),
    h(
      "div",
      { class: "stack" },
      result && h("p", {}, verdict(result, players, null)),
      line,
      downloads(name),
      seal && h("p", { class: "quiet seal" }, t("seal.proof", { ...seal })),
    ),
  );
}
