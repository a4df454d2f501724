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

/**
 * What a page loads. The document itself has the front page's style sheets.
 * @typedef {object} Page
 * @property {() => Promise<{show: (name: string) => unknown}>} module
 * @property {TextPart[]} texts
 * @property {string} [styles]
 */

/** @type {Omit<Page, "module">} */
const GAME = { texts: ["front", "game"], styles: "style/all.css" };
/** @type {Omit<Page, "module">} */
const STUDY = { ...GAME, texts: ["front", "game", "study"] };

/** @type {Record<string, Page>} */
const PAGES = {
  "": { module: () => import("./pages/home.js"), texts: ["front"] },
  t: { ...GAME, module: () => import("./table/page.js"), styles: "style/table.css" },
  screen: { ...GAME, module: () => import("./screen/page.js") },
  learn: { ...GAME, module: () => import("./pages/learn.js") },
  puzzles: { ...GAME, module: () => import("./pages/puzzles.js") },
  adviser: { ...GAME, module: () => import("./pages/adviser.js") },
  d: { ...STUDY, module: () => import("./pages/replay.js") },
  history: { ...STUDY, module: () => import("./history/page.js") },
  progress: { ...STUDY, module: () => import("./progress/page.js") },
  practice: { ...STUDY, module: () => import("./practice/page.js") },
  lessons: { ...STUDY, module: () => import("./practice/lessons-page.js") },
};

if (!document.getElementById("too-old")) void start();

async function start() {
  tidyAddressBar();
  const { page, name } = currentAddress();
  // Early, as the browser says only once that the app can be installed.
  const upkeep = buildId ? import("./app/upkeep.js").catch(() => null) : null;
  startAhead(page, name);
  applyLook();
  onPreferences(() => preferredLanguage() !== language && location.reload());

  const needs = PAGES[page];
  const [module, texts, styles] = await Promise.allSettled([
    needs.module(),
    loadTexts(needs.texts),
    needs.styles && loadStyles(needs.styles),
  ]);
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

/** @param {TextPart[]} parts */
async function loadTexts(parts) {
  const loaded = await Promise.all(parts.map((part) => transport.texts(language, part)));
  return Object.assign({}, ...loaded);
}

/** @param {string} sheet */
function loadStyles(sheet) {
  const link = h("link", { rel: "stylesheet", href: clientUrl(sheet) });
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
