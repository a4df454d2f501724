// Keeps a build on the device and up to date. The front page says how that is going, and offers
// to install the app. The other pages stay quiet.

import { button, fill, h } from "../common/dom.js";
import { language, t } from "../common/words.js";
import { isSupported } from "../device/support.js";
import { prepare } from "../transport/choice.js";
import { currentAddress, pageUrl } from "./addresses.js";
import { hasServer } from "./build.js";
import {
  askToPersist,
  declineInstall,
  install,
  installOffer,
  watchInstallOffer,
} from "./installing.js";
import { follow, runtimeIsCached } from "./offline.js";

const FIRST_RETRY = 2000;
const LAST_RETRY = 300_000;

/** @param {import("./address-forms.js").PageName} page */
export async function keepUp(page) {
  if (!location.href.startsWith(pageUrl(""))) {
    // A server also answers at its prefix with no slash, where a service worker cannot.
    const { name, query } = currentAddress();
    const address = pageUrl(page, name, Object.fromEntries(query));
    history.replaceState(history.state, "", address + location.hash);
  }
  if (!page) return new AppNotes().start();
  for await (const { share } of follow({ look: "if_due" })) if (share === 1) void askToPersist();
}

/** A few words in the top bar, and a box at the foot of the page when there is more to say. */
class AppNotes {
  #brief = h("span", { class: "app-brief" });
  #spoken = h("p", { class: "unseen", role: "status" });
  #problem = h("div", { class: "stack" });
  #offer = h("div", { class: "stack" });
  #box = h("section", { class: "box stack app-notes", hidden: true }, this.#problem, this.#offer);
  /** @type {AppStatus | null} */
  #status = null;
  #isFollowing = false;
  #wasPartial = false;
  #retryAfter = FIRST_RETRY;
  #retry = 0;

  async start() {
    document.querySelector(".bar > span")?.append(this.#brief);
    document.querySelector("main.home")?.append(this.#box, this.#spoken);
    watchInstallOffer(() => this.#showOffer());
    if (!isSupported()) {
      // A server does the work instead, and a download would be of no use.
      const why = hasServer ? "" : t("refused.device_unsupported");
      return this.#say(hasServer ? t("app.online_only") : "", why);
    }
    const savesData = Reflect.get(navigator, "connection")?.saveData;
    if (!(hasServer && savesData) || (await runtimeIsCached())) return this.#begin();
    const download = button(t("app.download"), () => this.#begin());
    this.#say(t("app.online_only"), t("app.saving_data"), download);
  }

  #begin() {
    const sync = () => void (document.hidden || this.#sync());
    addEventListener("online", sync);
    document.addEventListener("visibilitychange", sync);
    return this.#sync();
  }

  async #sync() {
    if (this.#isFollowing) return;
    this.#isFollowing = true;
    clearTimeout(this.#retry);
    this.#status = null;
    for await (const status of follow({ download: true, look: "now" })) {
      // The first start is the slow one, so it is best made before anybody waits for it.
      if (status.share === 1 && this.#wasPartial) void prepare();
      this.#wasPartial = status.share < 1;
      this.#show(status);
    }
    this.#isFollowing = false;
    this.#conclude();
  }

  #conclude() {
    if (!this.#status) {
      const why = isSecureContext ? t("app.not_kept.browser") : t("app.not_kept.http");
      return this.#say(t("app.online_only"), navigator.onLine ? why : t("app.failed.network"));
    }
    const { share, update, failure } = this.#status;
    if (share === 1) void askToPersist();
    const isUnfinished = share < 1 || update === "coming" || update === "waiting";
    if (!isUnfinished || failure === "storage") return;
    this.#retry = setTimeout(() => this.#sync(), this.#retryAfter);
    this.#retryAfter = Math.min(2 * this.#retryAfter, LAST_RETRY);
  }

  /** @param {AppStatus} status */
  #show(status) {
    this.#status = status;
    const { share, busy, failure, update } = status;
    if (update === "ready") {
      const reload = button(t("app.reload"), () => location.reload());
      this.#say(t("app.update"), t("app.update.ready"), reload);
    } else if (share === 1 && failure === "storage") {
      const again = button(t("app.retry"), () => this.#sync());
      this.#say(t("app.ready"), t("app.update.no_room"), again);
    } else if (share === 1) {
      this.#say(t("app.ready"), update === "waiting" ? t("app.update.waiting") : "");
    } else if (busy || !failure) {
      const percent = share.toLocaleString(language, { style: "percent" });
      const bar = h("progress", { value: share, "aria-hidden": true });
      this.#say(t("app.downloading"));
      fill(this.#brief, h("span", {}, t("app.progress", { percent })), bar);
    } else {
      const again = button(t("app.retry"), () => this.#sync());
      this.#say(t("app.online_only"), t(`app.failed.${failure}`), again);
    }
  }

  /**
   * @param {string} brief
   * @param {Child} [action]
   */
  #say(brief, details = "", action) {
    const toBox = () => this.#box.scrollIntoView({ block: "center" });
    fill(this.#brief, brief && details ? button(brief, toBox, { class: null }) : brief);
    fill(this.#spoken, brief);
    fill(this.#problem, details && h("p", {}, details), action);
    this.#showOffer();
  }

  #showOffer() {
    const offer = this.#status?.share === 1 && installOffer();
    const buttons = [
      button(t("app.not_now"), declineInstall),
      offer === "prompt" && button(t("app.install"), install),
    ];
    const words = h("p", {}, offer === "ios" ? t("app.offer.ios") : t("app.offer"));
    fill(this.#offer, offer && words, offer && h("div", { class: "row wrap" }, ...buttons));
    for (const part of [this.#problem, this.#offer]) part.hidden = !part.hasChildNodes();
    this.#box.hidden = this.#problem.hidden && this.#offer.hidden;
  }
}
