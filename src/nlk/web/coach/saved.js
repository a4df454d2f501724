// The review as a file of its own, which `nlk review --format html` writes.

import { h } from "../common/dom.js";
import { applyLook } from "../common/preferences.js";
import { language, t, useTexts } from "../common/words.js";
import { keyOf } from "./review-explorer.js";
import { NotSaved } from "./review-position.js";
import { ReviewView } from "./review.js";

const saved = JSON.parse(document.getElementById("saved")?.textContent ?? "");

/** @type {Promise<Record<string, Explored>> | undefined} */
let answers;

/** The engine's answers are many times the size of all else, so the file has them gzipped. */
function unpackAnswers() {
  const bytes = Uint8Array.from(atob(saved.answers), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

/** @param {DealQuestion} question */
async function ask(question) {
  const answer = (await (answers ??= unpackAnswers()))[keyOf(question)];
  if (!answer) throw new NotSaved();
  return answer;
}

applyLook();
useTexts(saved.texts[language]);
const view = new ReviewView(saved.replay, { seat: saved.seat }, { ask });
const { hands, log } = view.viewer;
const notes = h("div", { class: "notes" }, ...view.lists.boxes, hands.element, log.element);
document.body.replaceChildren(
  h("header", { class: "bar" }, h("span", { class: "logo" }, "NLK"), h("h1", {}, t("review"))),
  h("main", { class: "with-notes" }, view.element, notes),
);
view.show(saved.review);
