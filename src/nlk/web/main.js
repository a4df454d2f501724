// Picks the page for the address. Only that page's modules are loaded.

import { currentAddress, tidyAddressBar } from "./app/addresses.js";
import { buildId, clientUrl } from "./app/build.js";
import { h } from "./common/dom.js";
import { notice } from "./common/frame.js";
import { applyLook, onPreferences } from "./common/preferences.js";
import { explain, language, preferredLanguage, useTexts } from "./common/words.js";
import { TransportError } from "./transport/errors.js";
import { startAhead, transport } from "./transport/index.js";

const RELOAD_AFTER = 3000;

/** @type {Record<string, () => Promise<{show: (name: string) => unknown}>>} */
const PAGES = {
  "": () => import("./pages/home.js"),
  t: () => import("./table/page.js"),
  d: () => import("./pages/replay.js"),
  learn: () => import("./pages/learn.js"),
  puzzles: () => import("./pages/puzzles.js"),
  history: () => import("./history/page.js"),
  adviser: () => import("./pages/adviser.js"),
  progress: () => import("./progress/page.js"),
  practice: () => import("./practice/page.js"),
  lessons: () => import("./practice/lessons-page.js"),
  screen: () => import("./screen/page.js"),
};

/** The pages that also need the texts about a player's own past. */
const STUDY_PAGES = ["d", "history", "progress", "practice", "lessons"];

if (!document.getElementById("too-old")) void start();

async function start() {
  tidyAddressBar();
  const { page, name } = currentAddress();
  // Early, as the browser says only once that the app can be installed.
  const upkeep = buildId ? import("./app/upkeep.js").catch(() => null) : null;
  startAhead(page, name);
  applyLook();
  onPreferences(() => preferredLanguage() !== language && location.reload());

  const loading = /** @type {const} */ ([PAGES[page](), loadTexts(page), page && loadStyles(page)]);
  const [module, texts, styles] = await Promise.allSettled(loading);
  if (texts.status === "rejected" || styles.status === "rejected") return waitForNetwork();
  useTexts(texts.value);
  try {
    if (module.status === "rejected") throw importFailure(module.reason);
    await module.value.show(name);
  } catch (error) {
    notice(explain(error), error instanceof TransportError);
    if (module.status === "rejected" && error instanceof TransportError) reloadSoon();
  }
  await (await upkeep)?.keepUp(page);
}

/** @param {string} page */
async function loadTexts(page) {
  /** @type {TextPart[]} */
  const parts = ["front"];
  if (page) parts.push("game");
  if (STUDY_PAGES.includes(page)) parts.push("study");
  const loaded = await Promise.all(parts.map((part) => transport.texts(language, part)));
  return Object.assign({}, ...loaded);
}

/**
 * The document itself has only the front page's style sheets.
 * @param {string} page
 */
function loadStyles(page) {
  const href = clientUrl(page === "t" ? "style/table.css" : "style/all.css");
  const link = h("link", { rel: "stylesheet", href });
  document.head.append(link);
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = reject;
  });
}

/**
 * A module that did not arrive fails with a TypeError, as may one with a bug. Only the message,
 * in which every engine speaks of importing a module, tells them apart.
 * @param {unknown} cause
 */
function importFailure(cause) {
  const isNetwork = cause instanceof TypeError && /import.* module/i.test(cause.message);
  return isNetwork ? new TransportError("the page's modules did not arrive", { cause }) : cause;
}

/** The network failed before there were any words to say so. */
function waitForNetwork() {
  document.body.replaceChildren(h("p", { class: "notice" }, "NLK …"));
  reloadSoon();
}

function reloadSoon() {
  setTimeout(() => location.reload(), RELOAD_AFTER);
}
