// The board as the rest of the page sees it: it shows a position, and reports the moves that are made on it.

import type { Engine, Game, Move, Side } from "nihilo";
import { actionButton, html, page, svg } from "../elements.js";
import { announce } from "../messages.js";
import { capitalised, oneOf } from "../words.js";
import { BoardInput } from "./input.js";
import { unit } from "./layout.js";
import type { PieceSet } from "./pieces.js";
import { type Place, Routes } from "./routes.js";
import { Selection } from "./selection.js";
import { BoardView } from "./view.js";

export interface BoardListener {
  /** `carried` says that the player has already brought the piece to its square. */
  play(move: Move, carried: boolean): void;
  /** The board's `question` may have changed. */
  update(): void;
}

export function lightSideOf(game: Game): Side {
  return game.sideNames[1] === "White" ? 1 : 0;
}

export class PlayingBoard {
  readonly view = new BoardView(page.board);
  private readonly input: BoardInput;
  private chooserWasOpenedByKey = false;

  constructor(private readonly listener: BoardListener) {
    this.input = new BoardInput(this.view, {
      choose: (place, dragged) => this.choose(place, dragged),
      cancel: () => this.cancel(),
    });
    page.chooser.addEventListener("keydown", ({ key }) => key === "Escape" && this.cancel());
  }

  show(
    engine: Engine,
    look: { set: PieceSet; near: Side; lastMove: Move | undefined; playable: boolean },
  ): void {
    const routes = new Routes(engine, look.playable ? engine.legalMoves() : []);
    this.view.draw({
      ...look,
      board: routes.board,
      sideNames: engine.game.sideNames,
      lightSide: lightSideOf(engine.game),
      mover: engine.mover(),
      forced: engine.isForced(),
      selection: new Selection(routes),
    });
    this.showChooser();
  }

  /** What the player must say to finish a jump. */
  question(): string | undefined {
    const { ambiguous, begun, choices } = this.view.scene.selection;
    if (ambiguous !== undefined) return `Which route to ${this.name(ambiguous)}? Jump to ${this.targets()}`;
    return begun.length > 1 && choices.length === 0 ? `Jump on to ${this.targets()}` : undefined;
  }

  private name(place: Place): string {
    return this.view.scene.board.squares[place as number]?.name ?? `${place} in hand`;
  }

  private targets(): string {
    return oneOf(this.view.scene.selection.next.map(({ place }) => this.name(place)));
  }

  private choose(place: Place, dragged: boolean): void {
    const selection = this.view.scene?.selection;
    if (!selection) return; // The first game is still loading.
    const wasOnItsWay = selection.begun.length > 1;
    const move = selection.click(place, dragged);
    if (move) {
      this.listener.play(move, dragged || wasOnItsWay);
      return;
    }
    this.redraw();
    if (selection.begun.length === 0) announce("Nothing is selected.");
    else if (selection.held() === place && !this.question())
      announce(`${capitalised(this.name(place))} selected. It can go to ${this.targets()}.`);
  }

  private cancel(): void {
    this.view.scene.selection.clear();
    this.redraw();
  }

  private redraw(): void {
    this.view.draw(this.view.scene);
    this.showChooser();
    this.listener.update();
  }

  /** Asks about a promotion, in the half of the board that the finger is not in. */
  private showChooser(): void {
    const { board, selection } = this.view.scene;
    const { choices } = selection;
    const [from = -1, to = -1] = choices[0]?.path ?? [];
    const piece = board.squares[from]?.piece;
    if (!piece) {
      if (this.chooserWasOpenedByKey) this.input.focus();
      this.chooserWasOpenedByKey = false;
      page.chooser.hidden = true;
      page.chooser.replaceChildren();
      return;
    }
    if (!page.chooser.hidden) return;

    const isOptional = choices.some((move) => !move.promotion);
    const promotionsFirst = [...choices].sort((a, b) => Number(!a.promotion) - Number(!b.promotion));
    const buttons = promotionsFirst.map((move) => {
      const { promotion } = move;
      const becomes = promotion ? { ...piece, kind: promotion, label: `+${piece.label}` } : piece;
      const picture = svg(
        "svg",
        { viewBox: `0 0 ${unit} ${unit}`, "aria-hidden": "true" },
        this.view.drawn(becomes),
      );
      const words = !promotion ? "Do not promote" : isOptional ? "Promote" : capitalised(promotion);
      const button = actionButton(() => this.listener.play(move, true), picture, words);
      button.className = "choice";
      button.dataset.choice = move.text;
      return button;
    });
    const heading = html("p", {}, isOptional ? `Promote the ${piece.kind}?` : `Promote the ${piece.kind} to`);
    page.chooser.replaceChildren(
      html(
        "div",
        {},
        heading,
        actionButton(() => this.cancel(), "Cancel"),
      ),
      html("div", {}, ...buttons),
    );
    page.chooser.className = this.view.layout.centre(to).y <= (board.ranks * unit) / 2 ? "low" : "high";
    page.chooser.hidden = false;
    this.chooserWasOpenedByKey = page.board.contains(document.activeElement);
    buttons[0]?.focus({ preventScroll: true });
  }
}
