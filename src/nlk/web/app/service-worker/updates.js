// Which build new pages get. The host's own page names the build on offer. That is fetched beside
// the current one, and takes its place in one step when it is whole and no deal is under way.

import { readAddress } from "../address-forms.js";
import { downloadBuild, keepOnlyBuilds, shareKept } from "./builds.js";
import { fetchPage } from "./fetching.js";
import { keepRootFiles } from "./root-files.js";
import { changeInstallation, Failure, readInstallation, ROOT, serviceWorker } from "./store.js";

const HOUR = 3_600_000;
const LOOK_EVERY = HOUR;
// A table that is opened so long after the last one begins a new sitting, and may get a new build.
const SITTING = 12 * HOUR;
// While a table's page loads, the browser does not list it as open.
const LOADING_TAKES = 60_000;

/** @type {Promise<void> | null} The one run of `catchUp`. */
let work = null;
/** @type {AppQuestion | null} What is to be done next in that run. */
let asked = null;
/** If the latest page that was given is a table's, it may be loading until then. */
let tableLoadsUntil = 0;
/** @type {Map<string, AppFailure>} By the build's id. */
const failures = new Map();

/** The addresses of this app's open pages. */
export async function openPages() {
  /** @type {{url: string}[]} */
  const windows = await serviceWorker.clients.matchAll({ includeUncontrolled: true });
  return windows.flatMap(({ url }) => readAddress(url, ROOT) ?? []);
}

/**
 * Starts what a page asks for. If something is being fetched already, only a look at the host is
 * kept for afterwards, since the host may have changed meanwhile.
 * @param {AppQuestion} question
 */
export function startWork(question) {
  if (work ? question.look === "now" : question.download || question.look) {
    asked = question;
    work ??= answerAll();
  }
  return work;
}

async function answerAll() {
  for (let question; (question = asked);) {
    asked = null;
    await catchUp(question);
  }
  work = null;
}

/**
 * @param {string} build The asking page's.
 * @returns {Promise<AppStatus>}
 */
export async function statusOf(build) {
  const busy = Boolean(work);
  const { current, next, previous } = await readInstallation();
  const share = await shareKept(build);
  // After a forced reload a page is ahead of us instead, which a look at the host will show.
  const isBehind = build === previous || (!busy && build !== next?.id);
  /** @type {AppStatus["update"]} */
  let update = current && current.id !== build && isBehind ? "ready" : null;
  if (next && next.id !== build) update = (await isWhole(next)) ? "waiting" : "coming";
  // Without the page itself, all the files would not start the app.
  const starts = Boolean(current);
  const failure = failures.get(build) ?? null;
  return { share: starts ? share : Math.min(share, 0.99), busy, failure, update };
}

/**
 * The page to give for an address, or null if only the host has one.
 * @param {import("../address-forms.js").Address} address
 */
export async function pageFor(address) {
  tableLoadsUntil = address.page === "t" ? Date.now() + LOADING_TAKES : 0;
  const { playedAt } = await readInstallation();
  // A table that is reloaded, or opened again after the browser was closed, keeps its build.
  const mayResume = address.page === "t" && Date.now() - playedAt < SITTING;
  try {
    if (!mayResume) await takeUpdate();
    if (address.page === "t") await changeInstallation(async () => ({ playedAt: Date.now() }));
  } catch {
    // A full store holds up an update, but not the page.
  }
  return (await readInstallation()).current;
}

/** @param {AppQuestion} question */
async function catchUp({ build, download, look }) {
  failures.delete(build);
  try {
    const { current, lookedAt } = await readInstallation();
    if (!current && !download) return; // Nobody has asked to keep the app.
    const isDue = Math.abs(Date.now() - lookedAt) > LOOK_EVERY;
    if (!current || look === "now" || (look && isDue)) await lookAtHost(build);
    // The host may no longer have the page's own build. Its update must come all the same.
    if (download) await downloadBuild(build).catch((error) => noteFailure(build, error));
    const { next } = await readInstallation();
    if (next?.id && next.id !== build) await downloadBuild(next.id);
    if (download) await keepRootFiles();
    if (!current || Date.now() > tableLoadsUntil) await takeUpdate();
    if (!(await readInstallation()).current && !failures.has(build)) throw new Failure("network");
    await tidy(build);
  } catch (error) {
    noteFailure(build, error);
  }
}

/**
 * @param {string} build
 * @param {unknown} error
 */
function noteFailure(build, error) {
  failures.set(build, error instanceof Failure ? error.kind : "storage");
}

/** @param {string} build The asking page's. */
async function lookAtHost(build) {
  // On a first visit, the browser has only just loaded the page.
  const loaded = (await readInstallation()).lookedAt ? null : await offer("force-cache");
  const offered = loaded?.id === build ? loaded : await offer("no-cache");
  if (!offered) return;
  await changeInstallation(async ({ current }) => ({
    ...(offered.id === current?.id ? { current: offered, next: null } : { next: offered }),
    lookedAt: Date.now(),
  }));
}

/**
 * The host's page, if it is a whole page of NLK's and not that of a proxy or a dead tunnel.
 * @param {RequestCache} cache
 * @returns {Promise<import("./store.js").Offer | null>}
 */
async function offer(cache) {
  const page = await fetchPage(ROOT, cache);
  const found = page && /(?:app-([0-9a-f]{12})\/)?web\/main\.js[^]*<\/html>/.exec(page.html);
  return found && { ...page, id: found[1] ?? null };
}

/** @param {import("./store.js").Offer} offered A server with no build offers nothing to fetch. */
async function isWhole(offered) {
  return !offered.id || (await shareKept(offered.id)) === 1;
}

function takeUpdate() {
  return changeInstallation(async ({ current, next }) => {
    if (!next || !(await isWhole(next))) return null;
    if (current && (await openPages()).some(({ page }) => page === "t")) return null;
    return { current: next, next: null, previous: current?.id ?? null };
  });
}

/** @param {string} build The asking page's. Other open pages may be of any build. */
async function tidy(build) {
  if ((await openPages()).length > 1) return;
  const { current, next, previous } = await readInstallation();
  await keepOnlyBuilds([build, current?.id, next?.id, previous].flatMap((id) => id ?? []));
}
