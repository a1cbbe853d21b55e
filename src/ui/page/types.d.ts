// What the program sends to the pages. The Rust side is in view.rs and analysis.rs.

type Side = "X" | "O";

interface Game {
  rules: string;
  fen?: string | null;
  moves: string[];
  tags?: [string, string][];
  comments?: string[];
  forfeit?: string | null;
  source?: string | null;
}

interface Opened {
  view: View;
  number: number;
  games: number;
  warnings: string[];
}

interface Frame {
  fen: string;
  ply: number;
  turn: Side;
  stones: string;
  owners: string;
  winning: number[];
  legal: string[];
  last: string | null;
  result: { winner: Side | "draw"; words: string } | null;
}

interface View {
  game: Game;
  names: [string | null, string | null];
  frames: Frame[];
}

interface Evaluation {
  x: number;
  plies: number | null;
}

interface Line {
  score: Evaluation | null;
  moves: string[];
}

interface Analysis {
  depth: number | null;
  nodes: number | null;
  lines: Record<string, Line>;
}

interface Setup {
  engine: string;
  rules: string[];
  levels: string[];
  level: number;
}

interface Grade {
  name: string;
  sign: string;
}

interface Review {
  view: View;
  engine: string;
  best: { score: Evaluation; moves: string[] }[];
  grades: (Grade | null)[];
  bookPlies: number;
  turningPoint: number | null;
}
