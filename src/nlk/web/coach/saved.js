// The review as a file of its own, which `nlk review --format html` writes.

import { box } from "../board/notes.js";
import { Viewer } from "../board/viewer.js";
import { h } from "../common/dom.js";
import { applyLook } from "../common/preferences.js";
import { language, t, useTexts } from "../common/words.js";
import { ReviewView } from "./review.js";

const { replay, review, texts } = JSON.parse(document.getElementById("saved")?.textContent ?? "");
applyLook();
useTexts(texts[language]);
const viewer = new Viewer(replay);
const view = new ReviewView(viewer, replay, null);
view.show(review);
const notes = h("div", { class: "notes" }, ...view.boxes, viewer.log.element);
const overview = h("div", { class: "overview" }, box(t("review.chances"), ...view.overview));
document.body.replaceChildren(
  h("header", { class: "bar" }, h("span", { class: "logo" }, "NLK"), h("h1", {}, t("review"))),
  h("main", { class: "with-notes with-overview" }, overview, viewer.element, notes),
);
