// The client's own types. Those of what the server sends are in types.d.ts.

/** What may go into an element. Anything false is left out. */
type Child = Node | string | null | false | undefined;

/** Whoever sits in a seat, as far as the board shows it. */
type Sitter = {
  name: string;
  bot?: string | null;
  online?: boolean;
  covered?: boolean;
  program?: boolean;
};

/** The seat of whoever reads the screen, who is spoken to as "you". Null if they have none. */
type Reader = number | null;

type TableRequest = { type: string } & Record<string, unknown>;
/** Sends a request to the table, where its answer does not matter. */
type Send = (request: TableRequest) => void;

/** A table to be made. Settings that are left out take their defaults. */
type WantedTable = {
  key: string;
  name: string;
  settings: Partial<Settings>;
  /** The names of more people, who share this device. */
  others?: string[];
  start?: boolean;
  play_on?: { replay: string; step: number; seat: number };
};

/** At a table that is `passed` round on one device, the `curtain` may wait for a seat's owner. */
type DeviceState = State & { passed?: boolean; curtain?: number | null };

/** A step of the tutorial: what its position has of its own, and the moves to make from it. */
type Lesson = { name: string; position: object; moves: string[] };

/** A position as in the engine protocol. */
type Position = Record<string, any>;
