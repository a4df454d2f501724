// Where this client runs: on a server with no build, on a file host, or on a server with a build.
// A worker may import this too, for the URLs.

/** @param {string} name */
const meta = (name) =>
  globalThis.document?.querySelector(`meta[name="${name}"]`)?.getAttribute("content") ?? null;

/** The id of the build that `nlk site` made, or null without one: then there is no runtime. */
export const buildId = meta("nlk-build");

/** Whether an NLK server gave this page. Offline, it may be out of reach all the same. */
export const hasServer = meta("nlk-host") !== "files";

/**
 * A file of this client that needs no server: `lang/hu.front.json`, `rules/hu.json`,
 * `coach/lessons.json`. A build has these in a folder of its own, so never ask for `web/…`.
 * @param {string} path
 */
export const clientUrl = (path) => new URL(`../${path}`, import.meta.url).href;

/** The folder of `nlk.zip` and the engine. Start its Pyodide with pyodide.js, beside this file. */
export const runtimeUrl = new URL("../../runtime/", import.meta.url).href;
