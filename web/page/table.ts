// One game on the page: whose turn it is, what the computer does, and what is shown.

import type { Engine, Move, Nihilo, SearchResult, Searcher, Side } from "nihilo";
import { BoardView } from "./board.js";
import { page, showError, showMoves, showScore, showShare } from "./panel.js";
import { type PieceSet, pieceSetOf } from "./pieces.js";
import { type Place, Selection } from "./selection.js";

const thinkingMilliseconds = 2000;
/** A reply that comes at once is hard to follow. */
const leastReplyMilliseconds = 450;
const nodesForTheBar = 40_000;

function unlessCancelled(error: Error): void {
  if (error.name !== "AbortError") showError(error);
}

export class Table {
  engine!: Engine;
  private set: PieceSet = "figures";
  private played: Move[] = [];
  private selection = new Selection([]);
  private near: Side = 0;
  /** Counts the changes of position or player, so that a late answer to an earlier one is dropped. */
  private turn = 0;
  private readonly view: BoardView;
  private readonly opponent: Searcher;
  /** Apart from the opponent, which would otherwise learn more than its level allows. */
  private readonly analyst: Searcher;

  constructor(nihilo: Nihilo) {
    this.opponent = nihilo.createSearcher({ seed: Date.now(), tableBytes: 16 << 20 });
    this.analyst = nihilo.createSearcher();
    this.view = new BoardView(
      page.board,
      (place, dragged) => this.click(place, dragged),
      (move) => this.play(move, false),
    );
  }

  /** Takes over an engine that stands at its game's start. */
  seat(engine: Engine): void {
    this.engine?.dispose();
    this.engine = engine;
    this.set = pieceSetOf(engine.board());
  }

  /** Starts from a position's text, or else from one of the game's starts. */
  begin(position?: string): void {
    if (position) this.engine.setPosition(position);
    else this.engine.setRandomStart();
    this.played = [];
    this.faceThePlayer();
  }

  faceThePlayer(): void {
    this.near = page.side.value === "both" ? this.engine.board().bottom : (Number(page.side.value) as Side);
    this.resume();
  }

  flip(): void {
    this.near = this.near === 0 ? 1 : 0;
    this.draw();
  }

  /** Goes back to the player's last turn. */
  undo(): void {
    while (this.played.pop()) {
      this.engine.undo();
      if (this.isPlayersTurn()) break;
    }
    this.resume();
  }

  moveNow(): void {
    this.opponent.stop();
  }

  /** Shows the position afresh, and sets the computer going if it is to move. */
  resume(): void {
    const { engine } = this;
    const verdict = engine.verdict();
    const thinking = !verdict && !this.isPlayersTurn();
    this.turn += 1;
    this.opponent.cancel();
    this.analyst.cancel();
    this.selection = new Selection(thinking ? [] : engine.legalMoves());
    this.draw();

    const texts = this.played.map((move) => (this.set === "wedges" ? move.text : move.recordText));
    showMoves(texts, ((engine.mover() + texts.length) % 2) as Side);
    page.status.textContent = this.status();
    page.status.classList.toggle("thinking", thinking);
    if (document.activeElement !== page.position) page.position.value = engine.position();
    page.undo.disabled = this.played.length === 0;
    page.now.disabled = !thinking;

    if (verdict) {
      const share = verdict.winner === null ? 0.5 : Number(verdict.winner === this.lightSide());
      showShare(share, verdict.winner === null ? "½–½" : verdict.winner === 0 ? "1–0" : "0–1");
      return;
    }
    const sign = engine.mover() === this.lightSide() ? 1 : -1;
    const rate = ({ score, pliesToEnd }: SearchResult) => showScore(sign * score, sign * pliesToEnd);
    this.analyst.search(engine, { nodes: nodesForTheBar }).then(rate, unlessCancelled);
    if (thinking) this.reply().catch(unlessCancelled);
  }

  private async reply(): Promise<void> {
    const { turn } = this;
    const limits = { level: Number(page.level.value), milliseconds: thinkingMilliseconds };
    const pause = new Promise((resolve) => setTimeout(resolve, leastReplyMilliseconds));
    const { move } = await this.opponent.search(this.engine, limits);
    await pause;
    if (turn === this.turn) this.play(move, true);
  }

  private click(place: Place, dragged: boolean): void {
    const move = this.selection.click(place);
    if (move) this.play(move, !dragged);
    else this.draw();
  }

  private play(move: Move | string, animated: boolean): void {
    const played = this.engine.play(move);
    this.played.push(played);
    this.resume();
    if (animated) this.view.animate(played);
  }

  private isPlayersTurn(): boolean {
    return page.side.value === "both" || page.side.value === String(this.engine.mover());
  }

  private lightSide(): Side {
    return this.engine.game.sideNames[1] === "White" ? 1 : 0;
  }

  private status(): string {
    const { engine } = this;
    const names = engine.game.sideNames;
    const verdict = engine.verdict();
    if (verdict)
      return `${verdict.winner === null ? "Draw" : `${names[verdict.winner]} wins`}: ${verdict.reason}`;
    if (!this.isPlayersTurn()) return "Nihilo is thinking";
    const duty = this.set === "discs" ? "must capture" : "is in check";
    return `${names[engine.mover()]} ${engine.isForced() ? duty : "to move"}`;
  }

  private draw(): void {
    const { engine, set, near, selection } = this;
    const lightSide = this.lightSide();
    const [mover, forced, lastMove] = [engine.mover(), engine.isForced(), this.played.at(-1)];
    this.view.draw({ board: engine.board(), set, lightSide, near, mover, forced, lastMove, selection });
    page.bar.classList.toggle("light-far", near !== lightSide);
  }
}
