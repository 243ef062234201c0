// The package's plain data. All of it survives JSON and postMessage.

/** 0 moves first from the usual start: White in chess, Black in shogi. */
export type Side = 0 | 1;

export interface Game {
  name: string;
  /** Games of one family share networks. */
  family: string;
  title: string;
  sideNames: [string, string];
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
}

/** Squares are indices into `Board.squares`. */
export interface Move {
  /** UCI, PDN or USI. */
  text: string;
  /** As in saved games: SAN, PDN or CSA. */
  recordText: string;
  /** The origin, then each landing square. A drop has only its target. */
  path: number[];
  /** In the order taken. */
  captures: number[];
  /** The kind that the mover becomes. */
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
  /** From 1, which a child can beat, to 10, which is full strength and the default. */
  level?: number;
}

export interface SearchResult {
  move: string;
  /** The move, then the expected replies. */
  line: string[];
  /** For the mover. 100 is a pawn or a man; from a network, a 58% expectation. */
  score: number;
  /** Above 0 if the mover is proved to win, below 0 if to lose, and otherwise 0. */
  pliesToEnd: number;
  depth: number;
  nodes: number;
}

export interface EngineOptions {
  /** The size of the engine's memory of positions. The default is 1 MiB. */
  tableBytes?: number;
  /** The bytes of a .nnue file. Without one, the engine uses the classical evaluation. */
  network?: Uint8Array | ArrayBuffer;
  /** For the choices of the lower levels, and for random starts. The default is 0. */
  seed?: number;
}

/** In the order of `nihilo_status`, after NIHILO_OK. */
export const errorCodes = [
  "bad argument",
  "unknown game",
  "bad network",
  "bad position",
  "bad move",
  "game over",
  "out of memory",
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
