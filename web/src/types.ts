// The package's plain data. All of it survives JSON and postMessage.

/** 0 moves first from the usual start: White in chess, Black in shogi. */
export type Side = 0 | 1;

export interface Game {
  name: string;
  /** Games of one family share networks. */
  family: string;
  title: string;
  sideNames: [string, string];
  record: RecordStyle;
  /** A rules file that defines the game and needs no other. Null for a built-in game. */
  rules: string | null;
}

/** How a game is saved. */
export interface RecordStyle {
  format: "pgn" | "pdn" | "csa";
  /** PGN's Variant tag or PDN's GameType tag, or empty. */
  variant: string;
  /** The text of each side's win, such as "1-0", and that of a draw. */
  results: { wins: [string, string]; draw: string };
}

export interface Piece {
  /** In lower case, such as "knight", "man" or "promoted pawn". */
  kind: string;
  /** One or two characters that also tell the sides apart. */
  label: string;
  side: Side;
}

export interface Square {
  /** As in move text. Empty for a square that is never played on. */
  name: string;
  piece: Piece | null;
}

export interface Board {
  files: number;
  ranks: number;
  chequered: boolean;
  /** The side that sits at the last row. */
  bottom: Side;
  /** Row by row from the top left. */
  squares: Square[];
  /** The pieces in both hands. */
  held: (Piece & { count: number })[];
  /** For each side, the squares that it wins by reaching, as indices into `squares`. Most games have none. */
  goals: [number[], number[]];
  /** How many more checks each side must give to win, or 0 in a game that does not count them. */
  checksToWin: [number, number];
}

/** Squares are indices into `Board.squares`. */
export interface Move {
  /** UCI, PDN or USI. */
  text: string;
  /** As in saved games: SAN, PDN or CSA. */
  recordText: string;
  /** The origin, then each landing square. A drop has only its target, and a pass has nothing. */
  path: number[];
  /** In the order taken. The opponent's pieces that explode are among them. */
  captures: number[];
  /** The kind that the mover becomes, also by a demotion. */
  promotion: string | null;
  /** The kind dropped. */
  drop: string | null;
  /** In Chess960 the king's `path` ends on its rook, as a player would enter the move. */
  castling: { kingTo: number; rookFrom: number; rookTo: number } | null;
}

export interface Verdict {
  /** Null for a draw. */
  winner: Side | null;
  /** Such as "checkmate". */
  reason: string;
}

/** A search ends at the first limit that it meets. At full strength and with none, it takes one second. */
export interface Limits {
  nodes?: number;
  milliseconds?: number;
  depth?: number;
  /** From 1, which a child can beat, to 10, which is full strength and the default. 3.5 is between 3 and 4. */
  level?: number;
  /** MultiPV: how many of the best moves the result's `variations` should hold. The default is 1. */
  variations?: number;
}

/** A score as people should see it, for the same side. */
export interface Outlook {
  /** About 100 for a pawn or a man, with any network. Above 20000 for a win, and below -20000 for a loss. */
  score: number;
  /** The three chances are from 0 to 1, and add up to 1. */
  win: number;
  draw: number;
  loss: number;
  /** The share of the points to expect, by the evaluation's own reckoning. `nihilo analyse` judges moves by it. */
  expected: number;
}

export interface Variation {
  move: string;
  /** The move, then the expected replies. */
  line: string[];
  /** For the mover, in the evaluation's own units: from a network, 100 is a 58% expectation. Show `outlook`. */
  score: number;
  /** Above 0 if the mover is proved to win, below 0 if to lose, and otherwise 0. */
  pliesToEnd: number;
  outlook: Outlook;
  depth: number;
}

export interface SearchResult extends Variation {
  nodes: number;
  /** The best moves, from the best down. Below full strength, the chosen `move` need not be the first. */
  variations: Variation[];
}

export interface EngineOptions {
  /** The size of the engine's memory of positions. The default is 1 MiB. */
  tableBytes?: number;
  /** The bytes of a .nnue file. Without one, the engine uses the classical evaluation, or counts material. */
  network?: Uint8Array | ArrayBuffer;
  /** For the choices of the lower levels, and for random starts. The default is 0. */
  seed?: number;
}

/** In the order of `nihilo_status`, after NIHILO_OK. */
const errorCodes = [
  "bad argument",
  "unknown game",
  "bad network",
  "bad position",
  "bad move",
  "game over",
  "out of memory",
  "busy",
  "bad rules",
] as const;

export type ErrorCode = (typeof errorCodes)[number];

/** A refused call. It has changed nothing. */
export class NihiloError extends Error {
  override readonly name = "NihiloError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** @internal */
export function errorOf(status: number, message: string): NihiloError {
  return new NihiloError(errorCodes[status - 1] ?? "bad argument", message);
}
