// For a game with real cards: follow it move by move, and get rulings and advice.

import { Clerk } from "../adviser/clerk.js";
import { offerCorrections } from "../adviser/corrections.js";
import { Desk } from "../adviser/desk.js";
import { draftFrom, namesOf, positionOf } from "../adviser/draft.js";
import { Editor } from "../adviser/editor.js";
import { start, startAnother, tap } from "../adviser/edits.js";
import { cancel } from "../adviser/undo.js";
import { pageUrl } from "../app/addresses.js";
import { insist } from "../coach/insist.js";
import { confirmFirst, toast } from "../common/dialogs.js";
import { download } from "../common/download.js";
import { frame } from "../common/frame.js";
import { noteOverlayChange } from "../common/taps.js";
import { explain, t } from "../common/words.js";
import { transport } from "../transport/index.js";

/** @type {(position: Position, moves: string[]) => Promise<Studied>} */
const study = (position, moves) => insist(() => transport.study(position, moves, false));

export function show() {
  const { clerk } = new Adviser();
  clerk.resume();
  // The tab that left taps waiting may have been closed.
  addEventListener("focus", () => clerk.resume());
  document.addEventListener("visibilitychange", () => document.hidden || clerk.resume());
}

class Adviser {
  clerk = new Clerk(study, () => this.#draw());
  #desk = new Desk(this.clerk, {
    tap: (move) => this.#tap(move),
    advise: () => void this.#advise(),
    correct: () => void offerCorrections(this.clerk, study),
    download: () => this.#export((record) => download(record, "deal.nlk")),
    review: () => this.#export((record) => this.#review(record)),
    startAnother: () =>
      confirmFirst(t("adviser.set_up"), t("adviser.set_up.sure"), () =>
        this.clerk.change(startAnother),
      ),
  });
  /** @type {Editor | undefined} While it is shown. */
  #editor;
  /** @type {Advice | "asked" | undefined} */
  #advice;
  #advising = new AbortController();
  /** @type {string | undefined} Of the ledger that was last drawn. */
  #stamp;

  #draw() {
    const { ledger } = this.clerk;
    const isFirst = this.#stamp === undefined;
    if (ledger.stamp !== this.#stamp) {
      // Advice and open questions were about the deal as it was.
      this.#advising.abort();
      this.#advice = undefined;
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    }
    this.#stamp = ledger.stamp;
    if (!ledger.moves) return this.#drawEditor();
    if (this.#editor || isFirst) {
      this.#editor = undefined;
      frame({ title: t("adviser"), kind: "taught" }, ...this.#desk.elements);
      scrollTo(0, 0);
      noteOverlayChange(); // Or the second half of a double tap on Start would draw a card.
    }
    this.#desk.show(this.#advice);
  }

  #drawEditor() {
    const { clerk } = this;
    const { draft, correcting } = clerk.ledger;
    const isNew = !this.#editor;
    this.#editor ??= new Editor(draft, {
      change: (changes) =>
        clerk.change((ledger) => ({
          ...ledger,
          draft: draftFrom({ ...ledger.draft, ...changes }),
        })),
      start: () => clerk.change(start),
      cancel: () => clerk.change(cancel),
    });
    if (isNew) frame({ title: t("adviser"), kind: "column" }, this.#editor.element);
    this.#editor.show(draft, !!correcting);
    if (isNew || !clerk.isOwn) this.#editor.aimAtEmptySeat();
    if (clerk.news)
      this.#editor.complain(clerk.news.error ? explain(clerk.news.error) : t("adviser.other_tab"));
  }

  /** @param {string} move */
  #tap(move) {
    const { ledger, obstacle, isSettled } = this.clerk;
    if (move === "draw") return toast(t("adviser.tap_drawn"));
    // It is not yet known where among the later moves this one would belong.
    if (ledger.correcting === "replay" && !obstacle) return toast(t("adviser.checking"));
    const meant = isSettled ? move : move.replace("give", "stack");
    this.clerk.change((now) => tap(now, meant, obstacle?.kind));
  }

  /** Advice only reads the deal, and holds up no tap. */
  async #advise() {
    if (this.#advice) return;
    const { signal } = (this.#advising = new AbortController());
    this.#advice = "asked";
    this.#draw();
    try {
      await this.clerk.idle();
      const { draft, moves } = this.clerk.ledger;
      const ask = () => transport.study(positionOf(draft), moves ?? [], true);
      const { advice } = await insist(ask, signal);
      const isCurrent = this.clerk.isSettled && this.clerk.ledger.moves?.length === moves?.length;
      this.#advice = (isCurrent && advice) || undefined;
    } catch (error) {
      if (signal.aborted) return;
      this.#advice = undefined;
      toast(explain(error));
    }
    this.#draw();
  }

  /** @param {(record: Blob) => unknown} use Gets the deal once all that was tapped is in it. */
  async #export(use) {
    await this.clerk.idle();
    const { draft, moves, waiting } = this.clerk.ledger;
    if (!moves || waiting.length) return toast(t("adviser.unsettled"));
    try {
      await use(
        await insist(() => transport.studyRecord(positionOf(draft), moves, namesOf(draft))),
      );
    } catch (error) {
      toast(explain(error));
    }
  }

  /** @param {Blob} record */
  async #review(record) {
    const { replay } = await insist(() => transport.uploadRecord(record));
    location.assign(pageUrl("d", replay));
  }
}
