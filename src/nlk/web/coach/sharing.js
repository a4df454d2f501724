// Links to replays. A deal that is on a device travels in its link's fragment.

import { pageUrl } from "../app/addresses.js";
import { copyField } from "../common/dialogs.js";
import { fill, h } from "../common/dom.js";
import { explain, t } from "../common/words.js";
import { prefersDevice } from "../transport/choice.js";
import { RefusedError } from "../transport/errors.js";
import { isOnDevice, transport } from "../transport/index.js";

/**
 * The replay that the page's address leads to, and the name under which it is kept here.
 * @param {string} name
 */
export async function openReplay(name) {
  // A whole link that is pasted over a cut one changes only the fragment, which loads nothing.
  addEventListener("hashchange", () => location.reload());
  const fragment = /^#deal(?:=|%3D)(.*)/is.exec(location.hash)?.[1];
  if (fragment === undefined) return { name, replay: await transport.replay(name) };
  if (await prefersDevice()) {
    try {
      return { name, replay: await transport.replay(name) };
    } catch (error) {
      if (!(error instanceof RefusedError)) throw error;
    }
  }
  const kept = (await transport.uploadRecord(new Blob([`deal=${fragment}`]))).replay;
  return { name: kept, replay: await transport.replay(kept) };
}

/**
 * The field with a replay's link, or why there is none.
 * @param {string} name
 */
export function shareField(name) {
  if (!isOnDevice(name)) {
    const carried = location.hash.startsWith("#deal");
    return copyField(t("replay"), carried ? pageUrl("d", name) : location.href.split("#")[0]);
  }
  const field = h("div", { class: "stack" });
  transport.fragment(name).then(
    (fragment) => {
      // In the address bar too, for those who share from there.
      history.replaceState(history.state, "", `${location.href.split("#")[0]}#${fragment}`);
      const link = copyField(t("replay"), `${pageUrl("d", name)}#${fragment}`);
      fill(field, link, h("p", { class: "quiet" }, t("replay.in_link")));
    },
    (error) => fill(field, h("p", {}, explain(error))),
  );
  return field;
}
