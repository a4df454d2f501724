// The transport to an NLK server: HTTP for single requests, and a socket for each table.

import { clientUrl } from "../app/build.js";
import { RefusedError, TransportError } from "./errors.js";
import { textFile } from "./files.js";
import { pause } from "./pause.js";
import { TableSocket } from "./socket.js";

const ASK_AGAIN_AFTER = 1000;

const escape = encodeURIComponent;

/** @type {Omit<Transport, "fragment" | "openDeal">} */
export const serverTransport = {
  texts: (language, part) => requestJson(clientUrl(`lang/${language}.${part}.json`)),
  rules: (language) => requestJson(clientUrl(`rules/${language}.json`)),
  lessons: () => requestJson(clientUrl("coach/lessons.json")),

  createTable: async (wanted) => (await requestJson("api/tables", wanted)).code,
  invitation: (code) => requestJson(`api/tables/${escape(code)}/invitation`),
  myDeals: (code, key, after) => requestJson(`api/tables/${escape(code)}/mine`, { key, after }),
  keptKeys: (change) => requestJson("api/keys", change),
  joinTable(code, key, listener, options) {
    const url = new URL(`api/tables/${escape(code)}/socket`, document.baseURI);
    return new TableSocket(url.href.replace(/^http/, "ws"), key, listener, options);
  },

  uploadRecord: (record, deal = 1) => requestJson(`api/deals?deal=${deal}`, record),
  replay: (name) => requestJson(`api/deals/${escape(name)}`),
  review: (name, seat) => requestJson(`api/deals/${escape(name)}/review?seat=${seat ?? ""}`, {}),
  explore: (name, question) => requestJson(`api/deals/${escape(name)}/explore`, question),
  record: async (name, format) =>
    textFile(await request(`api/deals/${escape(name)}/record.${format}`)),
  dealFacts: (name, seat) => requestJson(`api/deals/${escape(name)}/seats/${seat}`),
  async judge(record, seat) {
    for (;;) {
      const answer = await requestJson("api/judgements", { record, seat });
      if (!answer.waiting) return answer;
      await pause(ASK_AGAIN_AFTER);
    }
  },

  study: (position, moves, advise) => requestJson("api/study", { position, moves, advise }),
  studyRecord: async (position, moves, names) =>
    textFile((await requestJson("api/study/record", { position, moves, names })).record),
  puzzles: () => requestJson("api/puzzles"),
  puzzle: (id) => requestJson(`api/puzzles/${escape(id)}`),
};

/**
 * The text of a successful response.
 * @param {string} path
 * @param {unknown} [body] Makes it a POST. A file goes as it is, and anything else as JSON.
 */
export async function request(path, body) {
  const post = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  let response, text;
  try {
    response = await fetch(path, body === undefined ? {} : post);
    text = await response.text();
  } catch (cause) {
    throw new TransportError(`${path}: no answer`, { cause });
  }
  if (response.ok) return text;
  const problem = parse(path, text);
  if (typeof problem?.code === "string") throw new RefusedError(problem);
  throw new TransportError(`${path}: status ${response.status}`);
}

/**
 * @param {string} path
 * @param {unknown} [body]
 */
export async function requestJson(path, body) {
  return parse(path, await request(path, body));
}

/**
 * @param {string} path
 * @param {string} text
 * @returns {any}
 */
function parse(path, text) {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new TransportError(`${path}: the answer is not JSON`, { cause });
  }
}
