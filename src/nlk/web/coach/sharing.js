// Links to replays. A deal that is on a device travels in its link's fragment.

import { pageUrl } from "../app/addresses.js";
import { copyField, openDialog, toast } from "../common/dialogs.js";
import { button, fill, h } from "../common/dom.js";
import { download } from "../common/download.js";
import { explain, t } from "../common/words.js";
import { prefersDevice } from "../transport/choice.js";
import { RefusedError, TransportError } from "../transport/errors.js";
import { isOnDevice, transport } from "../transport/index.js";
import { insist } from "./insist.js";

/**
 * The replay that the page's address leads to, and the name under which it is kept here.
 * @param {string} name
 */
export async function openReplay(name) {
  // A whole link that is pasted over a cut one changes only the fragment, which loads nothing.
  addEventListener("hashchange", () => location.reload());
  return insist(() => findReplay(name));
}

/** @param {string} name */
async function findReplay(name) {
  const fragment = /^#deal(?:=|%3D)(.*)/is.exec(location.hash)?.[1];
  if (fragment === undefined) return transport.openDeal(name);
  if (await prefersDevice()) {
    try {
      return await transport.openDeal(name);
    } catch (error) {
      if (!(error instanceof RefusedError || error instanceof TransportError)) throw error;
    }
  }
  const kept = (await transport.uploadRecord(new Blob([`deal=${fragment}`]))).replay;
  return { name: kept, replay: await transport.replay(kept) };
}

/**
 * The top bar's button, which offers the deal's link and its record.
 * @param {string} name
 * @param {() => number | null} seat Whose verdict the link opens with.
 */
export function shareButton(name, seat) {
  // In the address bar too, for those who share from there. The dialog tells of a failure.
  if (isOnDevice(name)) transport.fragment(name).then(showInAddress, () => {});
  const open = () => {
    const link = h("div", { class: "stack" }, h("progress", { "aria-label": t("share.link") }));
    linkParts(name, seat()).then(
      (parts) => fill(link, ...parts),
      (error) => fill(link, h("p", {}, explain(error))),
    );
    const record = [h("h2", {}, t("record")), downloads(name)];
    const body = h("div", { class: "stack" }, h("h2", {}, t("share.link")), link, ...record);
    openDialog(t("share.title"), body);
  };
  return button(t("share.open"), open, { class: "button small share" });
}

/** @param {string} fragment */
function showInAddress(fragment) {
  history.replaceState(history.state, "", `${location.href.split("#")[0]}#${fragment}`);
}

/**
 * @param {string} name
 * @param {number | null} seat
 */
async function linkParts(name, seat) {
  const fragment = isOnDevice(name) ? `#${await transport.fragment(name)}` : "";
  const url = pageUrl("d", name, seat === null ? {} : { seat }) + fragment;
  // It rejects when the player closes the system's sheet, which is no failure.
  const send = () => navigator.share({ url }).catch(() => {});
  return [
    copyField(t("share.link"), url),
    "share" in navigator && button(t("share.send"), send, { class: "button primary" }),
    h("p", { class: "quiet" }, fragment ? t("replay.in_link") : t("share.who")),
  ];
}

/** @param {string} name */
export function downloads(name) {
  const buttons = /** @type {const} */ (["nlk", "json"]).map((format) => {
    const save = () =>
      transport.record(name, format).then(
        (file) => download(file, `nlk-${name.replace("my.", "").slice(0, 6)}.${format}`),
        (error) => toast(explain(error)),
      );
    return button(t(`download.${format}`), save, { class: "button small" });
  });
  return h("div", { class: "row" }, ...buttons);
}
