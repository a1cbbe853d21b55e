// What the page and the program say to each other. The Rust side is in src/interface/backend.

/** The rules, the records and the engine. A call that fails rejects with an `Error` for people. */
interface Backend {
  setup(): Promise<Setup>;
  /** The position at the end of the moves. */
  frame(path: Path): Promise<Frame>;
  /** Checks a tree, and gives the position of every node. */
  view(tree: Tree): Promise<Viewed>;
  /** One game of a text or a file of up to 4 MiB, in any notation. */
  read(input: string | Blob, options?: ReadOptions): Promise<Opened>;
  /** PGN by default, which alone holds the whole tree. */
  write(tree: Tree, notation?: string): Promise<{ text: string; warnings: string[] }>;
  /** The opening book's moves, the best first; none outside the book. */
  explore(path: Path): Promise<BookMove[]>;
  puzzles(): Promise<Puzzle[]>;

  // The engine does one search at a time. `signal` stops one, which then rejects with its reason.

  /** A move at a level from 1. The highest is the one for hints. */
  move(path: Path, level: number, signal: AbortSignal): Promise<string>;
  /** Goes on until it is stopped. It resolves if another search displaces it, or all is proven. */
  analyse(path: Path, signal: AbortSignal, onAnalysis: (found: Analysis) => void): Promise<void>;
  /**
   * Judges the main line from its end backwards, beyond what an unfinished review has left `known`.
   * `onProgress` gets the moves judged so far, after each search.
   */
  review(
    tree: Tree,
    known: Judged["best"],
    signal: AbortSignal,
    onProgress: (soFar: Judged) => void,
  ): Promise<Judged>;
  /** Judges another `move` at the end of `path`, where a review has found `best`. */
  retry(path: Path, best: Line, move: string, signal: AbortSignal): Promise<Retried>;
}

/** What differs between `ninefold gui` and the static site. */
interface Transport {
  // biome-ignore lint/suspicious/noExplicitAny: the name decides the type
  call(name: string, body: Blob): Promise<any>;
  search(
    request: string,
    signal: AbortSignal,
    onAnalysis?: (found: Analysis) => void,
  ): Promise<Line>;
}

type Side = "X" | "O";
type Winner = Side | "draw";

interface Setup {
  engine: string;
  rules: string[];
  /** Their names, from level 1. */
  levels: string[];
  /** Where a person starts. */
  level: number;
  /** Those that `read` can be told, and `write` asked for. */
  notations: { read: string[]; write: string[] };
}

/** A start, and moves from it. */
interface Path {
  rules: string;
  /** The empty board if there is none. */
  fen?: string | null;
  moves: string[];
}

/** All that a record holds. */
interface Tree {
  rules: string;
  fen?: string | null;
  /** In order, and without those that the other fields stand for. `White` is X. */
  tags?: [string, string][];
  /** The stated result of a main line that ends before its position does. */
  forfeit?: Winner | null;
  /** The start comes first, and a parent before its children. The first child goes on its line. */
  nodes: TreeNode[];
}

interface TreeNode {
  /** An index into the nodes. The start has neither this nor a move. */
  parent?: number;
  move?: string;
  comment?: string;
  /** A comment that opens a variation. On a first child, it is written after the move. */
  before?: string;
  /** PGN's glyphs: 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`. Others go up to 255. */
  marks?: number[];
}

interface Viewed {
  tree: Tree;
  /** One for each node. */
  frames: Frame[];
  /** Of X and O, from whichever tags hold them. */
  names: [string | null, string | null];
  /** How the main line ended, by its position or by forfeit. */
  result: { winner: Winner; words: string } | null;
}

/** One position. Boards, and the cells of each, are in reading order. */
interface Frame {
  fen: string;
  /** The number of stones. */
  ply: number;
  turn: Side;
  /** `X`, `O` or `.` for each of the 81 cells. */
  stones: string;
  /** For each cell: `.` legal, `t` taken, `c` in a closed board, `w` wrong board, `o` game over. */
  refusals: string;
  legal: string[];
  /** For each board: `X`, `O`, `=` if drawn, or `.`. */
  owners: string;
  /** The boards where nobody may play again. Under `open` rules a won board may be missing. */
  closed: number[];
  /** Where the last move sent play. If that board is closed, the choice is free. */
  sentTo: number | null;
  /** The boards that have won the game by a line or by being five. */
  winning: number[];
  last: string | null;
  result: Ending | null;
}

interface Ending {
  winner: Winner;
  words: string;
  /** With no move left, `count` compares the boards, and `full` is the draw of `classic` rules. */
  cause: "line" | "five" | "count" | "full";
  /** Those won by X and by O. */
  boards: [number, number];
}

interface ReadOptions {
  /** For a game that names none. */
  rules?: string;
  /** Counted from 1. By default the first game that can be read. */
  number?: number;
  /** Only bare numbers need one. */
  notation?: string;
  /** A WHATWG label, for a file that is not UTF-8. */
  encoding?: string;
}

interface Opened extends Viewed {
  number: number;
  /** The first 10,000 games of the text, damaged ones too. */
  list: Listed[];
  /** How many it has in all. */
  games: number;
  warnings: string[];
}

type Listed =
  | { names: [string | null, string | null]; winner: Winner | null; plies: number }
  | { error: string };

interface Evaluation {
  /** X's expected score in percent, a draw counting half. */
  x: number;
  /** The result with best play, if that is proven or the game is over. */
  proven: Winner | null;
  /** A proven win takes at most so many. 0 if the game has been won. */
  plies: number | null;
  /** The thousandths of a win for X, a draw and a win for O, while nothing is proven. */
  chances?: number[];
}

interface Line {
  /** Not every engine gives one. */
  score: Evaluation | null;
  moves: string[];
}

interface Analysis {
  depth: number | null;
  nodes: number | null;
  /** The position's own. A line that is a proven draw leaves open whether another move wins. */
  score: Evaluation | null;
  /** By rank, from 1. Of moves that are mirror images, one stands for all. */
  lines: Record<string, Line>;
  /** For each move left out as a mirror image, the one that stands for it. */
  mirrors: Record<string, string>;
}

interface Grade {
  name: "blunder" | "mistake" | "inaccuracy";
  sign: string;
  /** The sign as one of a node's `marks`. */
  mark: number;
}

interface Verdict {
  /** The points of expected score that the move gave away. */
  loss: number;
  grade: Grade | null;
  /** The proven result that it threw away. */
  threw: "win" | "draw" | null;
  /** It was part of an opening that the players did not choose. */
  isImposed: boolean;
}

interface Judged {
  /** For the last positions, in order. It has no moves if the game is over, or none is known. */
  best: { score: Evaluation; moves: string[] }[];
  /** One fewer: the first is about the first move. */
  verdicts: Verdict[];
  /** The index of the verdict at which the game was lost. */
  turningPoint: number | null;
}

interface Retried extends Verdict {
  /** Best play after the move. */
  reply: { score: Evaluation; moves: string[] };
}

interface BookMove {
  move: string;
  /** The other moves that it stands for, as their mirror image. */
  mirrors: string[];
  /** A move that the book has not searched has neither this nor a depth. */
  score: Evaluation | null;
  /** How many plies ahead the book has looked. */
  depth: number | null;
  /** The move, and the book's best play after it. */
  line: string[];
}

interface Puzzle {
  rules: string;
  fen: string;
  /** What the side to move can force. */
  result: "win" | "draw";
  /** Its moves, each the only one that keeps the result, with the replies between them. */
  line: string[];
  /** Best play from there to the end of the game. */
  ending: string[];
  /** From 1, the easiest, to 5. */
  difficulty: number;
}
