// A game as plain data, on its way between the board and a text, a link or the browser's storage.

import type { Side } from "nihilo";
import type { GameKey } from "../games.js";

export interface GameRecord extends GameKey {
  /** A FEN, PDN FEN or SFEN. */
  start: string;
  moves: string[];
  /** The result that the record states, if any. Null is a draw. */
  winner?: Side | null;
  /** Those of `keptTags` that it came with, by the same names. */
  tags: Record<string, string>;
}

/** A game as it was written, before any rules have been applied to it. */
export interface WrittenGame {
  /** With their names in lower case. */
  tags: Map<string, string>;
  position?: string;
  firstNumber?: number;
  moves: string[];
  /** "mover" and "waiter" are the sides with and without the move at the end. */
  winner?: Side | null | "mover" | "waiter";
  /** What is wrong with the text. */
  fault?: string;
}

export const keptTags = [
  "Event",
  "Site",
  "Date",
  "Round",
  "White",
  "Black",
  "WhiteElo",
  "BlackElo",
  "TimeControl",
  "Termination",
];

export const blankGame = (): WrittenGame => ({ tags: new Map(), moves: [] });

/** For a message, which must not grow with the input. */
export function quote(text: string): string {
  return `'${text.length > 40 ? `${text.slice(0, 40)}…` : text}'`;
}
