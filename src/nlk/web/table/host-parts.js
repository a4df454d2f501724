// The parts of the lobby that only the host has, and that nobody else needs to load.

import { box } from "../board/notes.js";
import { set } from "../common/dom.js";
import { t } from "../common/words.js";
import { EveningForm } from "./evening-form.js";
import { isHost } from "./feed.js";
import { Requests } from "./requests.js";

export class HostParts {
  #evening;

  /** @param {Send} send */
  constructor(send) {
    this.requests = new Requests(send);
    this.#evening = new EveningForm(send);
    this.eveningBox = box(t("evening"), this.#evening.element);
  }

  /**
   * @param {TableInfo} table
   * @param {Scene | null} scene
   */
  show(table, scene) {
    this.requests.show(table);
    this.#evening.show(table, scene);
    set(this.eveningBox, { hidden: !isHost(table) });
  }
}
