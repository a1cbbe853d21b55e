// What the page keeps in the browser. The types that it shares with the program are in backend/.

/** What a review has found at one node. */
interface Finding {
  /** Best play from there. */
  best: Judged["best"][number];
  /** About the move that led there. */
  verdict?: Verdict;
  /** The mark that the review gave, which the next review may take away. */
  addedMark?: number;
  lostTheGame: boolean;
}

interface KeptNode extends TreeNode {
  finding?: Finding;
}

/** The two modes that keep a game. */
type Kind = "play" | "analyse";

interface Seats {
  opponent: string;
  /** The user's, against the engine. */
  side: string;
  level: number;
  /** What has been chosen for the next game, if that differs. */
  next?: Seats;
}

interface KeptGame {
  id: string;
  /** New with each saving. By it a tab sees that another has changed the game. */
  stamp: string;
  time: number;
  kind: Kind;
  /** Whether it holds work of the user's, and is more than a copy of a file or a link. */
  isOwn: boolean;
  tree: Tree & { nodes: KeptNode[] };
  /** The record's result and the number of its node, which may have left the main line. */
  stated: { place: number; result: NonNullable<Viewed["result"]> } | null;
  /** All the tags, those about that result too. */
  tags: [string, string][];
  seats: Seats | null;
  /** For the analysis of a game from Play: that game, and its moves when last seen. */
  origin: { id: string; moves: string } | null;
  summary: { names: Viewed["names"]; plies: number; result: string | null };
}

/** Where the user is. */
interface Whereabouts {
  mode: string;
  play: { id: string; place: number };
  analyse: { id: string; place: number };
  isReviewing?: boolean;
  /** By the name of the mode. */
  bookmarks?: Record<string, Bookmark | undefined>;
}

/** How far a lesson, a puzzle or a second try has come. */
interface Bookmark {
  // biome-ignore lint/suspicious/noExplicitAny: each mode names its exercise in its own way
  subject: any;
  moves: string[];
  place: number;
  rejected: string[];
  outcome: "" | "found" | "shown";
}
