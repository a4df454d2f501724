// What a page and the service worker say to each other. The newest service worker also serves the
// pages of older builds, so fields may be added here but never changed.

interface AppQuestion {
  /** The id of the page's own build. */
  build: string;
  /** Fetch what is missing of that build, and of any update that is known. */
  download?: boolean;
  /** First ask the host for an update: at once, or only if that was last done long ago. */
  look?: "now" | "if_due";
}

interface AppStatus {
  /** How much of the page's build is on the device. At 1 it starts with no network. */
  share: number;
  /** Whether something is being fetched. Ask again, which also keeps the service worker awake. */
  busy: boolean;
  /** Why the last download of the page's build stopped. */
  failure: AppFailure | null;
  /** Another build: on its way, whole but held back by a deal, or there for the next page. */
  update: "coming" | "waiting" | "ready" | null;
}

/** The network broke, the host's files are not those of the build, or they cannot be stored. */
type AppFailure = "network" | "host" | "storage";
