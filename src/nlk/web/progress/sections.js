// The boxes of the progress page. Each is left out while it has nothing to say.

import { pageUrl } from "../app/addresses.js";
import { box } from "../board/notes.js";
import { h } from "../common/dom.js";
import { t } from "../common/words.js";
import { lessonFor, LESSONS } from "../practice/lesson-links.js";
import { chart } from "./chart.js";
import { costRow, decimal, estimateWords, figureRow, gauge, levelName } from "./figures.js";
import { LEAST_DEALS, lossShare, sumOf } from "./intervals.js";
import { REFERENCE } from "./levels.js";
import { roundedToAddUp } from "./rounding.js";
import { DEALS_A_POINT, lossesOf, runsOf } from "./samples.js";
import { costOfKind, levelCosts, LEVELS, shownCost, verdictOn } from "./skill.js";

/** Losses are drawn up to this many fair shares, unless a figure itself is larger. */
const USUAL_SHARES = 3;

/** @param {string} text */
const quiet = (text) => h("p", { class: "quiet" }, text);

/**
 * @param {Sample[]} recent
 * @param {boolean} helped Such deals say nothing of the player's own level.
 */
export function levelBox(recent, helped) {
  const own = shownCost(recent);
  const [headline, detail] = helped
    ? [t("progress.helped"), t("progress.helped.why")]
    : verdictWords(verdictOn(REFERENCE, recent));
  const help = recent.length < LEAST_DEALS ? "progress.cost.early" : "progress.cost.help";
  return h(
    "section",
    { class: "box headed" },
    h("h2", {}, headline),
    h("p", {}, detail),
    own && costRow(t("progress.cost"), own, levelCosts(REFERENCE, recent)),
    own && quiet(t(help, { deals: recent.length, least: LEAST_DEALS })),
  );
}

/** @param {LevelVerdict} verdict */
function verdictWords({ levels, missing }) {
  const [weaker, stronger] = levels;
  const more = missing > 0 && t("progress.early.more", { count: missing });
  if (levels.length > 2) return [t("progress.early"), more || t("progress.early.uneven")];
  if (stronger) {
    const headline =
      stronger === LEVELS.at(-1)
        ? t("progress.at_least", { level: levelName(weaker) })
        : t("progress.between", { weaker: levelName(weaker), stronger: levelName(stronger) });
    return [headline, more || t("progress.between.why")];
  }
  const why = weaker === LEVELS.at(-1) ? t("progress.like.top") : t("progress.like.why");
  return [t("progress.like", { level: levelName(weaker) }), why];
}

/** @param {import("./samples.js").DatedSample[]} samples */
export function timeBox(samples) {
  const missing = 2 * DEALS_A_POINT - samples.length;
  if (missing <= 0) return box(t("progress.time"), ...chart(runsOf(samples)));
  return box(t("progress.time"), quiet(t("progress.time.soon", { count: missing })));
}

/** @param {Sample[]} recent */
export function phaseBox(recent) {
  const found = [0, 1].flatMap((phase) => {
    const own = shownCost(recent, [phase]);
    return own ? [{ phase, own, costs: levelCosts(REFERENCE, recent, [phase]) }] : [];
  });
  const most = Math.max(...found.flatMap(({ own, costs }) => [own.high, ...costs]));
  const rows = found.map(({ phase, own, costs }) =>
    costRow(t(`progress.phase.${phase + 1}`), own, costs, most),
  );
  return rows.length > 0 && box(t("progress.phases"), ...rows);
}

/** @param {Sample[]} recent */
export function kindBox(recent) {
  const found = Object.values(LESSONS)
    .flat()
    .flatMap((kind) => {
      const count = sumOf(recent, ({ kinds }) => kinds[kind]?.count ?? 0);
      const own = count > 0 && costOfKind(recent, kind);
      const costs = LEVELS.map((level) => REFERENCE.kinds[level][kind] ?? 0);
      return own ? [{ kind, count, own, costs }] : [];
    })
    .sort((a, b) => b.own.value - a.own.value);
  const most = Math.max(...found.flatMap(({ own, costs }) => [own.high, ...costs]));
  const rows = found.map(({ kind, count, own, costs }) => {
    const name = t("progress.kind", { kind: t(`mistake.${kind}`), times: count });
    return costRow(h("a", { href: pageUrl("lessons", lessonFor(kind)) }, name), own, costs, most);
  });
  return rows.length > 0 && box(t("progress.kinds"), quiet(t("progress.kinds.help")), ...rows);
}

/** @param {import("./samples.js").OwnDeal[]} deals */
export function lossBox(deals) {
  const { all, byCompany, bySize } = lossesOf(deals);
  if (!all.deals) return null;
  const drawn = [...byCompany, ...bySize].filter((tally) => tally.deals >= LEAST_DEALS);
  const shares = drawn.map((tally) => lossShare(tally).value);
  const most = Math.max(USUAL_SHARES, ...shares);
  const company = (/** @type {string | null} */ level) =>
    level ? t(`level.${level}`) : t("progress.losses.people");
  return box(
    t("progress.losses"),
    quiet(t(all.deals < LEAST_DEALS ? "progress.losses.early" : "progress.losses.help")),
    ...lossRows([all], () => t("progress.losses.all"), most),
    h("h3", {}, t("progress.losses.by_level")),
    ...lossRows(byCompany, ({ key }) => company(key), most),
    h("h3", {}, t("progress.losses.by_size")),
    ...lossRows(bySize, ({ key }) => t("progress.players", { players: key }), most),
  );
}

/**
 * A row for each part of the deals. One with too few for an interval has only its counts.
 * @template {import("./samples.js").LossTally} T
 * @param {T[]} tallies
 * @param {(tally: T) => string} labelOf
 * @param {number} most The end of the scale.
 */
function lossRows(tallies, labelOf, most) {
  const [losses, fair] = /** @type {const} */ (["losses", "fair"]).map((part) => {
    const exact = tallies.map((tally) => tally[part]);
    return roundedToAddUp(exact, 2).map((value) => decimal(value, Number.isInteger(value) ? 0 : 2));
  });
  return tallies.map((tally, at) => {
    const blanks = { losses: losses[at], deals: decimal(tally.deals), fair: fair[at] };
    const counts = quiet(t("progress.losses.count", blanks));
    if (tally.deals < LEAST_DEALS) return figureRow(labelOf(tally), null, counts);
    const share = lossShare(tally);
    return figureRow(
      labelOf(tally),
      estimateWords(share, (value) => decimal(value, 2)),
      gauge(share, { fair: 1 }, (value) => Math.min(value / most, 1)),
      counts,
    );
  });
}
