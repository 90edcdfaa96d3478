/** What the server sends. The Python side is in `view.py`, `site.py` and `core/shapes.py`. */

export type Point = [number, number];

export type Shape =
  | { type: "line"; points: Point[]; colour: string; width: number; opacity: number; style: string }
  | { type: "area"; polygons: Point[][]; colour: string; opacity: number }
  | {
      type: "text";
      centre: Point;
      text: string;
      size: number;
      colour: string;
      bold: boolean;
      angle: number;
    }
  | {
      type: "box";
      centre: Point;
      size: Point;
      radii: Point;
      fill: string;
      opacity: number;
      outline: string;
      width: number;
      angle: number;
    };

export interface Backdrop {
  below?: Shape[];
  above?: Shape[];
  art?: Record<string, string>;
}

export interface Thumbnail {
  columns: number;
  cells: string;
}

export interface Person {
  id: string;
  name: string;
  note: string;
  wins: number | null;
  handicap: string;
  seat: number | null;
  side: string;
  to_move: boolean;
  clock: number | null;
  rank: number | null;
  standing: string;
  thumbnail: Thumbnail | null;
}

export interface View {
  type: "view";
  code: string;
  round: string;
  phase: "waiting" | "countdown" | "playing" | "over";
  game: string;
  race: boolean;
  title: string;
  terms: string;
  status: string;
  result: [string, string] | null;
  elapsed: number;
  me: string;
  you: number | null;
  host: boolean;
  people: Person[];
  actions: string[];
  offer: string | null;
  serial: number;
  at: number;
  has_board: boolean;
  choices?: [string, string][];
  board?: unknown;
  backdrop?: Backdrop;
  rules?: string;
  chat?: string[];
  link?: string;
  qr?: string[];
}

export interface Refusal {
  type: "refused";
  problem: string;
  serial: number;
  text: string;
}

export type Reply = View | Refusal | { type: "said"; text: string } | { type: "welcome" | "pong" };

export interface Words {
  texts: Record<string, string>;
  reactions: Record<string, string>;
  handicaps: Record<string, string>;
  /** False on a window's server, which holds its host's room alone. */
  makes_rooms: boolean;
  games: {
    id: string;
    title: string;
    /** None in a race. */
    sides: string[];
    options: { field: string; title: string; values: [unknown, string][] }[];
  }[];
}

/** A move that waits its turn to be sent. Its text is asked for only then; null undoes a move. */
export interface QueuedMove {
  text: () => string | null;
  refused?: () => void;
}

/** What a game's `board.js` is given. Its default export is a `BoardMaker`. */
export interface BoardContext {
  /** Holds the board, and is as large as the board may be. */
  stage: HTMLElement;
  /** Holds the game's own buttons, within reach of the thumb. */
  controls: HTMLElement;
  backdrop: Backdrop;
  you: number | null;
  play: (move: QueuedMove) => void;
}

/** Builds a board, and returns the function that shows each position after `at` moves. */
export type BoardMaker<Board> = (
  context: BoardContext,
) => (board: Board, at: number, playing: boolean) => void;
