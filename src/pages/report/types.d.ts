// What the program writes into the report page. The Rust side is in html.rs and replay.rs.
// A number that is infinite or undefined arrives as null.

interface Estimate {
  value: number | null;
  low: number | null;
  high: number | null;
}

interface RatedEngine {
  name: string;
  rating: Estimate;
  group: number | null;
  games: number;
  wins: number;
  draws: number;
  losses: number;
  points: number;
  score: number | null;
  pairs: number[];
  repeats: number;
  los: number | null;
  elo: Estimate;
  faults: Record<string, number>;
  slowest_first_reply_ms: number | null;
  slowest_later_reply_ms: number | null;
  cpu_seconds: number | null;
  peak_mib: number | null;
}

interface PackedStart {
  rules: string;
  fen: string | null;
  ply: number;
  stones: string;
  owners: number[];
  playable: number;
}

interface PackedGame {
  players: number[];
  score: number;
  start: number;
  steps: string;
  book: number;
  ending: string;
  winning: number;
  forfeit: boolean;
  number: number;
  round?: string;
  reason?: string;
  comments?: string[];
}

interface ReportData {
  event: string | null;
  engines: RatedEngine[];
  ranking: number[];
  pairings: [number[], number[]][];
  count: number;
  totals: number[];
  sprt: {
    elo0: number;
    elo1: number;
    model: string;
    llr: number;
    lower_bound: number;
    upper_bound: number;
    accepted: string | null;
  } | null;
  interrupted: boolean;
  warnings: string[];
  course: { games: number[]; elo: Estimate[]; llr: number[]; ratings: (number | null)[][] };
  places: number[];
  timings: { moves: number[]; seconds: number[]; games: number }[];
  starts: PackedStart[];
  games: PackedGame[];
}

/** What the reader has narrowed the page to. */
interface ReportChoice {
  engine: number | null;
  opponent: number | null;
  opening: string | null;
}
