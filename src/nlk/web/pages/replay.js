// A finished deal: its replay, its record and the proof that it was dealt fairly.

import { verdict } from "../board/narration.js";
import { box } from "../board/notes.js";
import { Viewer } from "../board/viewer.js";
import { copyField } from "../common/dialogs.js";
import { h } from "../common/dom.js";
import { frame } from "../common/frame.js";
import { ask } from "../common/server.js";
import { t } from "../common/words.js";

/** @param {string} name */
export async function show(name) {
  const path = `deals/${encodeURIComponent(name)}`;
  /** @type {Replay} */
  const replay = await ask(path);
  const viewer = new Viewer(replay);
  const notes = h(
    "div",
    { class: "notes" },
    viewer.hands.element,
    viewer.log.element,
    about(replay, path, viewer.players),
  );
  frame({ title: t("replay"), kind: "with-notes" }, viewer.element, notes);
  viewer.go(0);
}

/**
 * @param {Replay} replay
 * @param {string} path
 * @param {Sitter[]} players
 */
function about({ scenes, seal, date, rules }, path, players) {
  const result = scenes.at(-1)?.result;
  const downloads = ["nlk", "json"].map((kind) =>
    h(
      "a",
      { class: "button small", href: `api/${path}/record.${kind}`, download: true },
      t(`download.${kind}`),
    ),
  );
  const facts = [date, t(`trick.${rules.trick}`), t(`take.${rules.take}`)];
  return box(
    t("record"),
    h(
      "div",
      { class: "stack" },
      result && h("p", {}, verdict(result, players)),
      h("p", { class: "quiet" }, facts.filter(Boolean).join(" · ")),
      copyField(t("replay"), location.href.split("#")[0]),
      h("div", { class: "row" }, ...downloads),
      seal && h("p", { class: "quiet seal" }, t("seal.proof", seal)),
    ),
  );
}
