// The box that exports the history to a file, and imports one.

import { button, fill, h, set } from "../common/dom.js";
import { download } from "../common/download.js";
import { welcomed } from "../common/progress.js";
import { SENTENCE_GAP, t } from "../common/words.js";
import { isoDay } from "./dates.js";
import { FileError, readHistory, writeHistory } from "./file.js";
import { judgeWaitingDeals } from "./judging.js";
import { mergeAll, takeAll } from "./transfer.js";
import { explainTrouble } from "./troubles.js";

export function backupBox() {
  const [status, fault] = [h("p", { role: "status" }), h("p", { role: "alert", class: "aside" })];
  /** @param {() => Promise<string>} work It gives the words for what it has done. */
  const attempt = async (work) => {
    fill(fault);
    fill(status, t("history.working"));
    try {
      fill(status, await work());
    } catch (error) {
      fill(status);
      fill(fault, whyNot(error), SENTENCE_GAP, t("history.unchanged"));
    }
    box.scrollIntoView({ block: "nearest" }); // New deals above may have pushed it away.
  };
  const picker = h("input", { type: "file", hidden: true });
  const onchange = () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) void attempt(() => importFrom(file));
  };
  const box = h(
    "section",
    { class: "box stack backup" },
    h("p", { class: "quiet" }, t("history.only_here")),
    h(
      "div",
      { class: "row" },
      button(t("history.export"), () => attempt(exportAll)),
      button(t("history.import"), () => picker.click()),
    ),
    set(picker, { onchange }),
    status,
    fault,
  );
  return box;
}

/** @param {unknown} error */
function whyNot(error) {
  if (error instanceof FileError) return t(`history.file.${error.code}`, error.details);
  return explainTrouble(error);
}

async function exportAll() {
  const contents = await takeAll();
  if (!contents.deals.length) return t("history.nothing_to_export");
  download(writeHistory(contents), `nlk-history-${isoDay(new Date())}.json`);
  return t("history.exported", { count: contents.deals.length });
}

/** @param {File} file */
async function importFrom(file) {
  const { added, known } = await mergeAll(await readHistory(file));
  welcomed.set(true); // The front page looks at the history only for those who are not new.
  void judgeWaitingDeals();
  const sentences = [t("history.added", { count: added })];
  if (known) sentences.push(t("history.known", { count: known }));
  return sentences.join(SENTENCE_GAP);
}
