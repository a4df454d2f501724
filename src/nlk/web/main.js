// Picks the page for the address. Only that page's modules are loaded.

import { h } from "./common/dom.js";
import { notice } from "./common/frame.js";
import { applyLook } from "./common/preferences.js";
import { explain, language, useTexts } from "./common/words.js";
import { transport } from "./transport/index.js";

/** @type {Record<string, () => Promise<{show: (name: string) => unknown}>>} */
const PAGES = {
  "": () => import("./pages/home.js"),
  t: () => import("./table/page.js"),
  d: () => import("./pages/replay.js"),
  learn: () => import("./pages/learn.js"),
  puzzles: () => import("./pages/puzzles.js"),
  adviser: () => import("./pages/adviser.js"),
};

const base = new URL(document.baseURI).pathname;
const path = `${location.pathname}/`;
const [page, name = ""] = path.slice(path.startsWith(base) ? base.length : 1).split("/");

applyLook();
try {
  const [{ show }] = await Promise.all([PAGES[page](), transport.texts(language).then(useTexts)]);
  try {
    await show(decodeURIComponent(name));
  } catch (error) {
    notice(explain(error));
  }
} catch {
  // The network failed before there were any words to say so.
  document.body.replaceChildren(h("p", { class: "notice" }, "NLK …"));
  setTimeout(() => location.reload(), 3000);
}
