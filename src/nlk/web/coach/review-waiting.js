// Asks for a review until it is whole, shows each part as it comes, and says what is missing.

import { fill, h } from "../common/dom.js";
import { explain, language, t } from "../common/words.js";
import { transport } from "../transport/index.js";
import { pause } from "../transport/pause.js";
import { insist } from "./insist.js";

/** In milliseconds. Once there is something to read, the answers are long and less urgent. */
const [ASK_EVERY, ASK_WHILE_READING_EVERY] = [400, 1000];

/**
 * @param {string} name
 * @param {import("./review.js").ReviewView} view The player of its verdict is reviewed first.
 */
export async function fillIn(name, view) {
  const status = h("div", { class: "coming" });
  view.lists.chart.plot.prepend(status); // There, nothing moves when it goes.
  for (;;) {
    try {
      const answer = await insist(() => transport.review(name, view.subject));
      const found = "version" in answer ? answer : answer.partial;
      if (found) keepingPlace(view.lists.momentsBox, () => view.show(found));
      if ("version" in answer) return status.remove();
      const words = progressWords(answer, view.missing);
      fill(status, h("label", {}, h("progress", { value: answer.done }), words));
      view.wait({ wordings: [[words]], busy: answer.done || true });
      await pause(found ? ASK_WHILE_READING_EVERY : ASK_EVERY);
    } catch (error) {
      fill(status);
      await askToRetry(error, view);
    }
  }
}

/**
 * @param {Queued} queued
 * @param {{players: number, luck: boolean}} missing
 */
function progressWords({ ahead, partial }, { players, luck }) {
  if (ahead) return t("review.waiting", { count: ahead });
  if (!partial) return t("review.working");
  const parts = [
    ...(luck ? [t("review.coming.luck")] : []),
    ...(players ? [t("review.coming.players", { count: players })] : []),
  ];
  return t("review.coming", { parts: new Intl.ListFormat(language).format(parts) });
}

/**
 * @param {unknown} error
 * @param {import("./review.js").ReviewView} view
 */
async function askToRetry(error, view) {
  await new Promise((retry) => {
    const action = { label: t("review.retry"), act: () => retry(null) };
    view.wait({ wordings: [[explain(error)]], action, tone: "failure" });
  });
  view.wait({ wordings: [[t("review.working")]], busy: true });
}

/**
 * Lets a box grow. If the reader has scrolled past its top, what is below it stays where it is.
 * Not every browser does that by itself.
 * @param {HTMLElement} box
 * @param {() => void} grow
 */
function keepingPlace(box, grow) {
  const column = /** @type {HTMLElement} */ (box.parentElement);
  const edge = column.scrollTop ? column.getBoundingClientRect().top : 0;
  const { top, bottom } = box.getBoundingClientRect();
  grow();
  const moved = box.getBoundingClientRect().bottom - bottom;
  if (top < edge) (column.scrollTop ? column : window).scrollBy(0, moved);
}
