// The deal in words: the last move, what to do next, and both again for a screen reader.

import { h, set } from "../common/dom.js";
import { phrase, t } from "../common/words.js";
import { cardName, cardRun, cardWord } from "./cards.js";
import { bySuit } from "./deck.js";
import { write } from "./fit.js";
import { about, moveWords, spoken, task, verdict, written } from "./narration.js";

/** @typedef {import("./board.js").Showing} Showing */

const SPOKEN_KEPT = 12;
/** A loser's larger hand is counted, since a list of it would be too small to read. */
const LEFT_LISTED = 24;

export class Commentary {
  latest = h("p", { class: "latest fitted" });
  prompt = h("p", { class: "prompt fitted" });
  voice = h("div", { class: "unseen", role: "log" });
  #announced = "";
  #premove = "";

  /**
   * @param {Showing} showing
   * @param {Sitter[][]} namings
   * @param {Played[]} fresh
   */
  show(showing, namings, fresh) {
    const { advice, dropped, scene } = showing;
    const named = namings.map((players) => ({ ...showing, players }));
    const tone = dropped ? "dropped" : scene && repeated(scene) ? "warning" : null;
    set(this.latest, { hidden: !!advice, "data-tone": tone });
    set(this.prompt, { "data-tone": promptTone(showing) });
    write(this.latest, ...named.map(latest));
    write(this.prompt, ...named.map(prompt));
    this.#announce(showing, fresh);
  }

  /** @param {Child} text For a screen reader. */
  say(text) {
    this.voice.append(h("p", {}, text));
    if (this.voice.childElementCount > SPOKEN_KEPT) this.voice.firstElementChild?.remove();
  }

  forgetSpoken() {
    this.voice.replaceChildren();
    this.#announced = "";
  }

  /**
   * @param {Showing} showing
   * @param {Played[]} fresh
   */
  #announce(showing, fresh) {
    const { scene, players, reader = null, active, queued, dropped } = showing;
    for (const step of fresh.slice(-players.length)) this.say(spoken(step, players, reader));
    const premove = `${queued} ${dropped}`;
    if (premove !== this.#premove && (queued || dropped)) {
      this.say(h("span", {}, ...(queued ? prompt : latest)(showing)));
    }
    this.#premove = premove;
    const moment = `${scene?.step} ${active} ${!!scene?.result}`;
    if (!scene || moment === this.#announced) return;
    this.#announced = moment;
    if (repeated(scene)) this.say(t("repetition"));
    if (scene.result) this.say(verdict(scene.result, players, reader));
    else if (active && !showing.automatic) {
      // With no reader, as in the adviser, one person enters everybody's moves.
      const whose = reader === null ? `${players[scene.turn].name}:` : t("your_turn");
      this.say(`${whose} ${task(scene, cardName).join("")}`);
    }
  }
}

/** @param {Scene} scene */
const repeated = (scene) => scene.repetitions === 2 && !scene.result;

/** @param {Showing} showing */
function promptTone({ scene, reader = null, advice, queued, prompt }) {
  const loser = scene?.result?.loser ?? null;
  if (loser !== null && reader !== null && !prompt) return loser === reader ? "lost" : "safe";
  return advice ? "advice" : queued ? "queued" : null;
}

/**
 * @param {"queued" | "dropped"} fate
 * @param {string} move A card, or "take".
 */
function premoveWords(fate, move) {
  if (move === "take") return [t(`premove.${fate}.take`)];
  return phrase(`premove.${fate}`, { card: cardWord(move) });
}

/**
 * @param {Showing} showing
 * @returns {Child[]}
 */
function latest({ scene, players, reader = null, last, dropped, remark }) {
  if (!scene) return [];
  if (dropped) return premoveWords("dropped", dropped);
  if (repeated(scene)) return [t("repetition")];
  if (remark) return [remark];
  const left = scene.piles[scene.result?.loser ?? -1]?.hand;
  if (left?.length) {
    const count = left.length;
    const cards = count > LEFT_LISTED ? t("cards", { count }) : cardRun(bySuit(left));
    return phrase("result.left", { cards });
  }
  return last ? written(last, players, reader) : [];
}

/**
 * @param {Showing} showing
 * @returns {Child[]}
 */
function prompt({ scene, players, reader = null, active, automatic, queued, advice, prompt }) {
  if (advice || prompt || !scene) return advice ?? prompt ?? [];
  if (scene.result) return [verdict(scene.result, players, reader)];
  if (queued) return premoveWords("queued", queued);
  if (automatic && active && scene.legal.length === 1) {
    const move = h("span", {}, ...moveWords(scene.legal[0], scene, players));
    return phrase("automatic.forced", { move });
  }
  if (automatic) return [t("automatic.ending")];
  if (active) return task(scene, cardWord);
  // While a bot covers the reader's seat, its turn is not theirs to play.
  return [about("turn_of", scene.turn, players, players[scene.turn].covered ? null : reader)];
}
