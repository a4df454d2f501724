// All that the pages may ask of whoever runs the game. They know nothing of sockets or HTTP, so a
// game on the device itself can stand behind the same interface.

/** Every promise here rejects with a `RefusedError` or a `TransportError` (see errors.js). */
interface Transport extends GameTransport {
  /** A part of the catalogue of texts in a language: see nlk/languages. */
  texts(language: string, part: TextPart): Promise<Record<string, string>>;
  /** The rules of the game in a language, as HTML of our own. */
  rules(language: string): Promise<string>;
  /** The tutorial's lessons, in order. */
  lessons(): Promise<Lesson[]>;
  /** The link and QR code that lead friends to a table on a server. */
  invitation(code: string): Promise<Invitation>;
  /** The finished deals of a key's holder at a table on a server, after the one of this number. */
  myDeals(code: string, key: string, after: number): Promise<Mine>;
  /** The keys that a server holds for this browser in cookies, after any change. */
  keptKeys(change: { keep?: KeptKey; forget?: string }): Promise<KeptKeys>;
  /** A deal on a server, as the history of the player in `seat` keeps it. */
  dealFacts(name: string, seat: number): Promise<DealFacts>;
  /**
   * A deal's replay, and the name for all else that is asked about it. That is another name if
   * its server has lost it or is out of reach, and the history has it.
   */
  openDeal(name: string): Promise<{ name: string; replay: Replay }>;
  /** A deal that is on this device, packed for a link's fragment. `uploadRecord` reads it. */
  fragment(name: string): Promise<string>;
}

type TextPart = "front" | "game" | "study";

/** What a server and the device both do. */
interface GameTransport {
  /** Makes a table, and gives its code. Whoever has `wanted.key` is its host. */
  createTable(wanted: WantedTable): Promise<string>;
  /** Joins a table as the holder of `key`, for as long as the page lives. */
  joinTable(
    code: string,
    key: string,
    listener: TableListener,
    options?: JoinOptions,
  ): TableConnection;

  /** Keeps one deal of a record, counted from 1, under a name that the next three take. */
  uploadRecord(record: Blob, deal?: number): Promise<Uploaded>;
  /** Every moment of a finished deal. */
  replay(name: string): Promise<Replay>;
  /** A deal's review or, until that is ready, its progress and ready parts, `seat`'s first. */
  review(name: string, seat?: number | null): Promise<Review | Queued>;
  /** Other moves tried in a deal, each legal move's chance, or the reason against a move. */
  explore(name: string, question: DealQuestion): Promise<Explored>;
  /** A deal's record, as a file. */
  record(name: string, format: "nlk" | "json"): Promise<Blob>;
  /** One seat's own choices in a deal. It takes its time, as all other work goes first. */
  judge(record: string, seat: number): Promise<Judgement>;

  /** The scene after some moves from a position, with advice if asked. */
  study(position: Position, moves: string[], advise: boolean): Promise<Studied>;
  /** The same position and moves as a record. */
  studyRecord(position: Position, moves: string[], names: string[]): Promise<Blob>;
  /** Every puzzle's level, and which is today's. */
  puzzles(): Promise<Puzzles>;
  puzzle(id: string): Promise<Puzzle>;
}

/** About the position after `step` moves of a deal and then `moves`: see nlk/review/exploring.py. */
interface DealQuestion {
  step: number;
  moves?: string[];
  options?: boolean;
  compare?: string[];
}

/** A place at a table. It survives breaks in the network, and delivers each request in the end. */
interface TableConnection {
  /** Resolves to the acknowledgement, or to null if the request was refused or withdrawn. */
  send(request: TableRequest, options?: SendOptions): Promise<Ack | null>;
}

interface JoinOptions {
  /** A shared screen has no seat, and is shown no hand. */
  screen?: boolean;
}

interface SendOptions {
  /** Keeps a refusal from the listener, for a request that the player did not make by hand. */
  quiet?: boolean;
  /** Withdraws the request: it is not sent again, and its answer is ignored. */
  signal?: AbortSignal;
}

/** What a table tells its page. */
interface TableListener {
  state(state: DeviceState): void;
  /** In place of states, while a stranger waits at a locked table. */
  door(door: Door): void;
  reaction(news: Reacted): void;
  /** After a `final` refusal the connection is over. */
  refused(error: Error, final: boolean): void;
  connected(up: boolean): void;
}
