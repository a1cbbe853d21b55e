// What the program sends to the pages. The Rust side is in view.rs and analysis.rs.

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
}

interface View {
  game: Game;
  names: [string | null, string | null];
  frames: Frame[];
}

interface Review {
  view: View;
  engine: string;
  best: { score: Evaluation; moves: string[] }[];
  grades: (Grade | null)[];
  bookPlies: number;
  turningPoint: number | null;
}
