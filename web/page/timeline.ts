// A game's moves, and the one position of them that is on show. The engine always stands at that position.

import type { Board, Engine, Move, Side, Variation } from "nihilo";
import type { Assessment } from "./assessment.js";
import type { GameRecord } from "./records/record.js";
import { moveText } from "./words.js";

/** A position, with what has been found out about it. */
export interface Step {
  /** The move that led here. The start has none. */
  move?: Move;
  /** By a short search, for the bar, the graph and the marks. */
  assessment?: Assessment;
  /** By a long one, for the analysis view. */
  study?: { variations: Variation[]; finished: boolean };
  hint?: string;
}

export class Timeline {
  /** The start, then the position after each move. */
  readonly steps: Step[] = [{}];
  /** How many of the game's moves are on the board. */
  ply = 0;
  /** Moves that are being tried from there, and are no part of the game. */
  tried: Step[] = [];
  /** The result of a game that ended off the board, as by resignation. Null is a draw. */
  statedWinner: Side | null | undefined;
  private readonly firstMover: Side;
  private readonly firstNumber: number;

  /** Ends up at the last position. */
  constructor(
    readonly engine: Engine,
    { start, moves, winner }: GameRecord,
  ) {
    engine.setPosition(start);
    this.firstMover = engine.mover();
    // The move number ends a FEN and an SFEN, and Lidraughts adds it to a PDN FEN.
    this.firstNumber = Number(/(?: |:F)(\d+)$/.exec(start)?.[1]) || 1;
    for (const move of moves) this.steps.push({ move: this.advance(move) });
    this.ply = moves.length;
    this.statedWinner = winner;
    this.settle();
  }

  get length(): number {
    return this.steps.length - 1;
  }

  get shown(): Step {
    return this.tried.at(-1) ?? (this.steps[this.ply] as Step);
  }

  get isAtEnd(): boolean {
    return this.ply === this.length && this.tried.length === 0;
  }

  /** The winner, if the game is over at the position on show. */
  winner(): Side | null | undefined {
    const verdict = this.engine.verdict();
    return verdict ? verdict.winner : this.isAtEnd ? this.statedWinner : undefined;
  }

  moves(): Move[] {
    return this.steps.slice(1).map((step) => step.move as Move);
  }

  moverAt(ply: number): Side {
    return ((this.firstMover + ply) % 2) as Side;
  }

  /** Shogi gives each side's move a number of its own. */
  get numbersEveryPly(): boolean {
    return this.engine.game.record.format === "csa";
  }

  /** The number of the move that is played after `ply` others. */
  numberAt(ply: number): number {
    return this.firstNumber + (this.numbersEveryPly ? ply : Math.floor((this.firstMover + ply) / 2));
  }

  /** Moves that begin after `ply` others, as in "12... Nc6 13. d4". */
  numbered(moves: Move[], ply: number, textOf = (move: Move) => moveText(this.engine.game, move)): string[] {
    return moves.map((move, nth) => {
      const [number, text] = [this.numberAt(ply + nth), textOf(move)];
      if (this.numbersEveryPly) return nth === 0 ? `${number}. ${text}` : text;
      if (this.moverAt(ply + nth) === 0) return `${number}. ${text}`;
      return nth === 0 ? `${number}... ${text}` : text;
    });
  }

  go(ply: number): void {
    while (this.tried.pop()) this.engine.undo();
    for (; this.ply > Math.max(ply, 0); this.ply--) this.engine.undo();
    while (this.ply < Math.min(ply, this.length)) this.advance(this.steps[++this.ply]?.move as Move);
    this.settle();
  }

  takeBackTried(): void {
    this.tried.pop();
    this.engine.undo();
    this.settle();
  }

  /** Makes the game end at the position on show, which any tried moves become part of. */
  cut(): void {
    this.steps.splice(this.ply + 1, this.length, ...this.tried.splice(0));
    this.ply = this.length;
    this.statedWinner = undefined;
  }

  /** Follows the game where it can, and otherwise tries the move. */
  play(move: Move): void {
    if (this.tried.length === 0 && move.text === this.steps[this.ply + 1]?.move?.text) this.go(this.ply + 1);
    else this.tried.push({ move: this.engine.play(move) });
  }

  /** Lends `look` the engine at another position of the game. */
  visit<T>(ply: number, look: () => T): T {
    const [from, tried] = [this.ply, [...this.tried]];
    this.go(ply);
    try {
      return look();
    } finally {
      this.go(from);
      for (const step of tried) this.advance(step.move as Move);
      this.tried = tried;
    }
  }

  /** `move` is the one that led to the position on show. */
  boardBefore(move: Move): Board {
    this.engine.undo();
    const board = this.engine.board();
    this.advance(move);
    this.settle();
    return board;
  }

  /** A line of moves from the position on show, up to the game's end. */
  describe(texts: string[]): Move[] {
    const moves: Move[] = [];
    for (const text of texts) if (!this.engine.verdict()) moves.push(this.engine.play(text));
    for (const _ of moves) this.engine.undo();
    this.settle();
    return moves;
  }

  private advance(move: Move | string): Move {
    this.engine.playOn();
    return this.engine.play(move);
  }

  /** Where the players went on past a draw that they could have claimed, so does the engine. */
  private settle(): void {
    if (this.tried.length > 0) return;
    const endedOtherwise =
      this.statedWinner !== undefined && this.statedWinner !== this.engine.verdict()?.winner;
    if (this.ply < this.length || endedOtherwise) this.engine.playOn();
  }
}
