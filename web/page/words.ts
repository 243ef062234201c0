// Moves, scores and results in the page's words.

import type { Board, Game, Move, Side } from "nihilo";
import type { Assessment } from "./assessment.js";

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function oneOf(names: string[]): string {
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names);
}

export function counted(count: number, noun: string): string {
  return `${count} ${count === 1 ? noun : `${noun.replace(/y$/, "ie")}s`}`;
}

/** As in saved games, except that CSA's moves are hard to read, and SAN's pass looks like a king's move. */
export function moveText(game: Game, move: Move): string {
  if (move.path.length === 0) return "pass";
  return game.record.format === "csa" ? move.text : move.recordText;
}

export function isDemotion({ text }: Move): boolean {
  return text.endsWith("-");
}

/** For a screen reader, which would stumble over "Nxf3". `board` is from before the move. */
export function spokenMove(board: Board, move: Move): string {
  const [from, ...landings] = move.path.map((index) => board.squares[index]);
  if (!from) return "passes";
  if (move.drop) return `${move.promotion ?? move.drop} dropped on ${from.name}`;
  if (move.castling) return `castles, king to ${board.squares[move.castling.kingTo]?.name}`;
  const victims = move.captures.map((index) => board.squares[index]);
  return [
    `${from.piece?.kind} from ${from.name}`,
    ...landings.map((square) => `to ${square?.name}`),
    ...victims.map((square) => `takes ${square?.piece?.kind} on ${square?.name}`),
    ...(move.promotion ? [`becomes ${move.promotion}`] : []),
  ].join(", ");
}

/** Empty in a game that does not count checks. */
export function checksText({ sideNames }: Game, { checksToWin }: Board): string {
  if (checksToWin.every((count) => count === 0)) return "";
  return `Checks to win: ${sideNames.map((name, side) => `${name} ${checksToWin[side]}`).join(", ")}`;
}

/** In pawns or men, or in moves to the end. */
export function scoreText({ score, pliesToEnd }: Assessment): string {
  const size = pliesToEnd ? `#${Math.ceil(Math.abs(pliesToEnd) / 2)}` : (Math.abs(score) / 100).toFixed(1);
  return size === "0.0" ? size : (score > 0 ? "+" : "−") + size;
}

/** As in saved games. The first number is that of the side that moves first. */
export function resultText({ record }: Game, winner: Side | null): string {
  return winner === null ? record.results.draw : record.results.wins[winner];
}

export function endText({ sideNames }: Game, winner: Side | null, reason?: string): string {
  return (winner === null ? "Draw" : `${sideNames[winner]} wins`) + (reason ? `: ${reason}` : "");
}

/** Empty unless a loaded game names its players. */
export function playersText({ sideNames }: Game, tags: Record<string, string>): string {
  return sideNames.some((side) => tags[side]) ? sideNames.map((side) => tags[side] ?? "?").join(" – ") : "";
}
