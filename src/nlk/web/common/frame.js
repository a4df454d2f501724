// What every page has: the top bar, the rules and this device's settings.

import { pageUrl } from "../app/addresses.js";
import { transport } from "../transport/index.js";
import { showPreferences } from "./device.js";
import { iconButton, openDialog, toast } from "./dialogs.js";
import { button, fill, h } from "./dom.js";
import { explain, language, t } from "./words.js";

/**
 * @param {{title: string, kind: string, tools?: Child[]}} page
 * @param {Child[]} children
 */
export function frame({ title, kind, tools = [] }, ...children) {
  document.title = title ? `${title} · NLK` : "NLK";
  const main = h("main", { class: kind }, ...children);
  document.body.replaceChildren(
    h(
      "header",
      { class: "bar" },
      h("a", { class: "logo", href: pageUrl("") }, "NLK"),
      title ? h("h1", {}, title) : h("span"),
      ...tools,
      iconButton("book", t("rules"), showRules),
      iconButton("sliders", t("preferences"), showPreferences),
    ),
    main,
  );
  return main;
}

/** @param {string} title */
export function retitle(title) {
  const heading = document.querySelector(".bar h1");
  if (heading) fill(heading, title);
}

/**
 * A page that only says why there is nothing to show.
 * @param {string} text
 * @param {boolean} mayPass Whether to offer another try.
 */
export function notice(text, mayPass = false) {
  const retry = mayPass && button(t("review.retry"), () => location.reload());
  const home = h("a", { class: "button primary", href: pageUrl("") }, t("to_front"));
  frame({ title: "", kind: "notice" }, h("h1", {}, text), retry, home);
}

async function showRules() {
  try {
    const html = await transport.rules(language);
    const { body } = new DOMParser().parseFromString(html, "text/html");
    body.querySelector("h1")?.remove();
    const keys = [h("h2", {}, t("keys")), h("p", {}, t("keys.help"))];
    openDialog(t("rules"), h("div", { class: "prose" }, ...body.children, ...keys));
  } catch (error) {
    toast(explain(error));
  }
}
