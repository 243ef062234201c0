// The game on the board: what the player's actions do to it, and what the computer does in turn.

import type { Engine, Move, Nihilo, Side } from "nihilo";
import { Analyst } from "./analyst.js";
import { PlayingBoard } from "./board/board.js";
import { blastOf } from "./board/marks.js";
import { type Style, styleOf } from "./board/pieces.js";
import { page } from "./elements.js";
import { announce, clearMessages, showError } from "./messages.js";
import { Panel } from "./panel.js";
import type { Seat } from "./records/link.js";
import { type KeptGame, type Shelf, newId } from "./shelf.js";
import { Thinker } from "./thinker.js";
import { Timeline } from "./timeline.js";
import { endText, moveText, spokenMove } from "./words.js";

const thinkingMilliseconds = 2000;
/** A reply that comes at once is hard to follow. */
const leastReplyMilliseconds = 450;

export class Table {
  kept!: KeptGame;
  timeline!: Timeline;
  /** Hears of a game that play from an earlier position has put aside. */
  onBranch: (earlier: KeptGame) => void = () => {};
  private style!: Style;
  private wantsHint = false;
  private loading: string | undefined;
  private hasWarnedOfStorage = false;
  private readonly board: PlayingBoard;
  private readonly panel: Panel;
  private readonly opponent: Thinker;
  private readonly analyst: Analyst;

  constructor(
    private readonly nihilo: Nihilo,
    private readonly shelf: Shelf,
  ) {
    const update = () => this.update();
    const play = (move: Move, carried = false) => this.playersMove(move, carried);
    this.opponent = new Thinker(nihilo.createSearcher({ seed: Date.now(), tableBytes: 16 << 20 }), update);
    this.analyst = new Analyst(nihilo, update);
    this.board = new PlayingBoard({ play, update });
    this.panel = new Panel({ play, go: (ply) => this.go(ply) });
  }

  /** Takes over an engine that stands at its game's usual start. If the game cannot be replayed, nothing changes. */
  seat(kept: KeptGame, engine: Engine): void {
    const style = styleOf(engine);
    const timeline = new Timeline(engine, kept);
    this.timeline?.engine.dispose();
    [this.kept, this.timeline, this.style] = [kept, timeline, style];
    this.panel.seat(kept, engine, this.nihilo.hasDefaultNetwork(engine.game));
    this.shelf.take(kept);
    this.save();
    this.show();
  }

  /** The title of a game that is on its way, if any. */
  showLoading(title: string | undefined): void {
    this.loading = title;
    document.body.classList.toggle("loading", title !== undefined);
    if (this.kept) this.update();
  }

  go(ply: number): void {
    const { timeline } = this;
    const before = timeline.shown;
    timeline.go(ply);
    if (timeline.shown === before) return;
    this.show();
    const { move } = timeline.shown;
    if (move && timeline.steps[timeline.ply - 1] === before) this.board.view.animate(move);
    announce(move ? timeline.numbered([move], timeline.ply - 1).join() : "The start.");
  }

  step(by: 1 | -1): void {
    if (this.timeline.tried.length === 0) {
      this.go(this.timeline.ply + by);
    } else if (by < 0) {
      this.timeline.takeBackTried();
      this.show();
    }
  }

  typeMove(text: string): void {
    if (!this.mayMove()) throw new Error(this.isOpponentsTurn() ? "it is Nihilo's move" : "the game is over");
    this.playersMove(this.timeline.engine.parseMove(text), false);
  }

  pass(): void {
    if (this.board.pass) this.playersMove(this.board.pass, false);
  }

  /** Goes back to before the player's last move. */
  undo(): void {
    const ply = this.plyToUndo();
    if (ply === undefined) return;
    this.timeline.go(ply);
    this.timeline.cut();
    this.save();
    this.show();
    announce("The move is taken back.");
  }

  /** Begins a game against the computer from the position on show. */
  playOn(): void {
    this.kept.analysing = false;
    this.branch();
    if (this.kept.side !== "both") this.setSide(String(this.timeline.engine.mover()) as Seat);
    this.show();
  }

  hint(): void {
    this.wantsHint = true;
    this.update();
  }

  moveNow(): void {
    this.opponent.answerNow();
  }

  flip(): void {
    this.kept.near = this.near() === 0 ? 1 : 0;
    this.save();
    this.show();
  }

  setSide(side: Seat): void {
    Object.assign(this.kept, { side, near: undefined });
    this.save();
    this.show();
  }

  setLevel(level: number): void {
    this.kept.level = level;
    this.save();
    this.update();
  }

  setAnalysing(analysing: boolean): void {
    this.kept.analysing = analysing;
    if (!analysing) this.timeline.go(this.timeline.ply);
    this.save();
    this.show();
    this.panel.moves.reveal();
  }

  private playersMove(move: Move, carried: boolean): void {
    const { timeline, kept } = this;
    clearMessages();
    const setsUpAGame = kept.side === "both" && timeline.isAtEnd && timeline.statedWinner === undefined;
    this.play(move, !carried, !kept.analysing || setsUpAGame);
  }

  private play(move: Move, animated: boolean, forReal: boolean): void {
    const { timeline } = this;
    const { engine } = timeline;
    announce(`${engine.game.sideNames[engine.mover()]}: ${spokenMove(engine.board(), move)}.`);
    timeline.play(move);
    if (forReal && timeline.tried.length > 0) this.branch();
    this.show();
    if (animated) this.board.view.animate(move);
  }

  /** Makes the position on show the game's last. If that drops anything, the game as it was stays on the shelf. */
  private branch(): void {
    const { timeline, kept } = this;
    if (timeline.ply < timeline.length || timeline.statedWinner !== undefined) {
      this.onBranch(kept);
      this.kept = { ...kept, id: newId(), tags: {}, loaded: true };
      this.shelf.take(this.kept);
    }
    timeline.cut();
    this.save();
  }

  private save(): void {
    const { kept, timeline } = this;
    if (kept.winner !== timeline.statedWinner || kept.moves.length !== timeline.length) {
      const { Termination, ...tags } = kept.tags; // It was about another ending.
      kept.tags = tags;
    }
    kept.moves = timeline.moves().map((move) => move.text);
    kept.winner = timeline.statedWinner;
    if (this.shelf.save(kept) || this.hasWarnedOfStorage || kept.moves.length === 0) return;
    this.hasWarnedOfStorage = true;
    showError(
      page.saving,
      "This browser is not storing your games. To keep one, copy its link or download it.",
    );
  }

  private near(): Side {
    const { near, side } = this.kept;
    return near ?? (side === "both" ? this.timeline.engine.board().bottom : (Number(side) as Side));
  }

  private isPlayers(side: Side): boolean {
    return this.kept.side === "both" || this.kept.side === String(side);
  }

  private isOpponentsTurn(): boolean {
    const { timeline, kept } = this;
    return !kept.analysing && timeline.winner() === undefined && !this.isPlayers(timeline.engine.mover());
  }

  private mayMove(): boolean {
    const { timeline, kept } = this;
    return kept.analysing
      ? !timeline.engine.verdict()
      : timeline.winner() === undefined && !this.isOpponentsTurn();
  }

  private plyToUndo(): number | undefined {
    const { timeline } = this;
    const plies = timeline.isAtEnd ? [timeline.length - 1, timeline.length - 2] : [];
    return plies.find((ply) => ply >= 0 && this.isPlayers(timeline.moverAt(ply)));
  }

  /** Follows a change of position or player. */
  private show(): void {
    const { timeline } = this;
    this.wantsHint = false;
    this.board.show(timeline.engine, {
      ...this.style,
      near: this.near(),
      lastMove: timeline.shown.move,
      blast: this.blast(),
      playable: this.mayMove(),
    });
    this.panel.showPosition(timeline.engine.position());
    this.update();
  }

  private blast(): number[] {
    const { timeline } = this;
    const { move } = timeline.shown;
    if (!move?.captures.length || this.style.set === "discs") return [];
    return blastOf(timeline.boardBefore(move), move, timeline.engine.board());
  }

  /** Sets the searches going that are called for, and shows how things stand. It may be called at any time. */
  private update(): void {
    const { timeline, kept, opponent, analyst } = this;
    const thinking = timeline.isAtEnd && this.isOpponentsTurn();
    if (thinking) {
      opponent.think(timeline.shown, timeline.engine, {
        limits: { level: kept.level, milliseconds: thinkingMilliseconds },
        leastMilliseconds: leastReplyMilliseconds,
        done: ({ move }) => this.play(timeline.engine.parseMove(move), true, true),
      });
    } else {
      opponent.rest();
    }
    analyst.work(timeline, kept.analysing ? "analysis" : this.wantsHint ? "hint" : "score");

    const hint =
      this.wantsHint && timeline.shown.hint ? timeline.engine.parseMove(timeline.shown.hint) : undefined;
    this.panel.show({
      timeline,
      kept,
      near: this.near(),
      status: this.status(thinking, hint),
      busy:
        this.loading !== undefined ||
        (thinking && !opponent.failure) ||
        (this.wantsHint && !hint && !analyst.failure),
      analystFailure: analyst.failure,
      can: {
        undo: this.plyToUndo() !== undefined,
        hint: this.mayMove(),
        hurry: thinking,
        pass: this.board.pass !== undefined,
      },
    });
    this.board.view.suggest(kept.analysing ? this.panel.analysis.best : hint);
  }

  private status(thinking: boolean, hint: Move | undefined): string {
    const { timeline, opponent, analyst } = this;
    const { engine } = timeline;
    const [winner, question] = [timeline.winner(), this.board.question()];
    if (this.loading) return `Loading ${this.loading}`;
    if (question) return question;
    if (winner !== undefined) return endText(engine.game, winner, engine.verdict()?.reason);
    if (thinking) return opponent.failure ? `Nihilo cannot move: ${opponent.failure}` : "Nihilo is thinking";
    if (hint) return `Hint: ${moveText(engine.game, hint)}`;
    if (this.wantsHint)
      return analyst.failure ? `Nihilo cannot give a hint: ${analyst.failure}` : "Looking for a hint";
    return `${engine.game.sideNames[engine.mover()]} ${this.board.view.scene.duty ?? "to move"}`;
  }
}
