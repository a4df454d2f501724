// What the server sends, as in nlk/record/scene.py and nlk/server/visible.py.

type Pile = {
  cards: number;
  top: string | null;
  stack: string[] | null;
  hand: string[] | null;
  last: Played | null;
};
type Tracker = { set_aside: string[]; took: string[][] };
type Outcome = { ending: string; loser: number | null };
type HouseRules = { trick: string; take: string };

type Scene = {
  step: number;
  phase: number;
  turn: number;
  lowest_rank: number;
  piles: Pile[];
  talon: number;
  drawn: string | null;
  to_give: string | null;
  trump: string | null;
  trick: string[];
  trick_seats: (number | null)[];
  out: number[];
  tracker: Tracker | null;
  trick_size: number;
  progress: number;
  to_take: string | null;
  repetitions: number;
  legal: string[];
  result: Outcome | null;
};

type Played = {
  step: number;
  seat: number;
  kind: string;
  card: string;
  to: number | null;
  began_shedding: boolean;
  set_aside: string[];
  set_aside_seats: (number | null)[];
  went_out: boolean;
};

type Replay = {
  names: string[];
  bots: (string | null)[];
  date: string | null;
  dealer: number | null;
  rules: HouseRules;
  seal: { hash: string; salt: string; cut: number } | null;
  scenes: Scene[];
  steps: Played[];
};

type Settings = {
  seats: number;
  level: string;
  trick: string;
  take: string;
  pace: string;
  timer: number;
  open_hands: boolean;
  hints: boolean;
};

type Player = {
  id: string;
  name: string;
  bot: string | null;
  online: boolean;
  covered: boolean;
  program?: boolean;
};

type DealInfo = {
  number: number;
  seats: Player[];
  dealer: number;
  cutter: number;
  cards: number;
  rules: HouseRules;
  open_hands: boolean;
  hash: string;
  abandoned: boolean;
  replay: string | null;
};

type Score = { player: string; name: string; deals: number; losses: number; covered: number };
type PastDeal = { number: number; replay: string; loser: string | null };

type TableInfo = {
  code: string;
  you: string | null;
  seat: number | null;
  host: string | null;
  settings: Settings;
  locked: boolean;
  paused: boolean;
  hints: boolean;
  members: Player[];
  next_bots: string[];
  watchers: number;
  deal: DealInfo | null;
  tally: Score[];
  draws: number;
  past: PastDeal[];
};

type State = {
  type: "state";
  version: number;
  table: TableInfo | null;
  scene: Scene | null;
  steps: Played[];
  waited: number;
  grace: number;
};

type Refusal = { code: string; details: Record<string, string> };
type Reacted = { type: "reaction"; player: string | null; reaction: string };
type Invitation = { link: string; qr: string[]; local: boolean };

// The coach's, as in nlk/review.

type Advice = { move: string; loses: number[]; exact: boolean };
type Choice = {
  step: number;
  seat: number;
  played: string;
  better: string | null;
  cost: number;
  grade: string | null;
  exact: boolean;
};
type Moment = {
  step: number;
  reason: string;
  count: number;
  rival: number;
  better: Played[];
  played: Played[];
};
type Review = {
  players: { error_rate: number; luck: number; grades: Record<string, number> }[];
  chances: number[][];
  choices: Choice[];
  draws: { step: number; luck: number[] }[];
  moments: Moment[];
};
type Ack = { advice?: Advice; verdict?: Choice };
type Studied = { scene: Scene; steps: Played[]; unseen: string[]; advice: Advice | null };
type Position = { players: number; turn: number } & Record<string, any>;
type Uploaded = { replay: string; deals: number };
type Queued = { ahead: number; done: number };
type Puzzles = { today: string; levels: Record<string, number> };
type Puzzle = { id: string; level: number; position: Position };
