// The board as the rest of the page sees it: it shows a position, and reports the moves that are made on it.

import type { Engine, Game, Move, Side } from "nihilo";
import { actionButton, html, page, svg } from "../elements.js";
import { announce } from "../messages.js";
import { capitalised, oneOf } from "../words.js";
import { questionAbout } from "./chooser.js";
import { BoardInput } from "./input.js";
import { unit } from "./layout.js";
import type { Style } from "./pieces.js";
import { type Place, Routes } from "./routes.js";
import { Selection } from "./selection.js";
import { BoardView, type Duty } from "./view.js";

export interface BoardListener {
  /** `carried` says that the player has already brought the piece to its square. */
  play(move: Move, carried: boolean): void;
  /** The board's `question` may have changed. */
  update(): void;
}

export function lightSideOf(game: Game): Side {
  return game.sideNames[1] === "White" ? 1 : 0;
}

/** The library says only that the mover is forced. SAN marks a check, and CSA's game has no forced captures. */
function dutyOf(engine: Engine, lastMove: Move | undefined): Duty {
  const { format } = engine.game.record;
  if (!engine.isForced()) return undefined;
  if (format === "pdn") return "must capture";
  const moves = format === "csa" || lastMove?.recordText.endsWith("+") ? [] : engine.legalMoves();
  return moves.length > 0 && moves.every((move) => move.captures.length > 0) ? "must capture" : "is in check";
}

export class PlayingBoard {
  /** The move that touches no piece, if the player has one now. */
  pass: Move | undefined;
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
    look: Style & { near: Side; lastMove: Move | undefined; blast: number[]; playable: boolean },
  ): void {
    const routes = new Routes(engine, look.playable ? engine.legalMoves() : []);
    this.pass = routes.moves.find((move) => move.path.length === 0);
    this.view.draw({
      ...look,
      board: routes.board,
      sideNames: engine.game.sideNames,
      lightSide: lightSideOf(engine.game),
      mover: engine.mover(),
      duty: dutyOf(engine, look.lastMove),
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

  /** Asks which move is meant, in the half of the board that the finger is not in. */
  private showChooser(): void {
    const { board, selection, mover } = this.view.scene;
    const { choices } = selection;
    const origin = selection.begun[0]?.place;
    const inHand = board.held.find(({ kind, side }) => kind === origin && side === mover);
    const piece = inHand ?? board.squares[origin as number]?.piece;
    if (!piece || choices.length === 0) {
      if (this.chooserWasOpenedByKey) this.input.focus();
      this.chooserWasOpenedByKey = false;
      page.chooser.hidden = true;
      page.chooser.replaceChildren();
      return;
    }
    if (!page.chooser.hidden) return;

    const { heading, answers } = questionAbout(piece, choices);
    const buttons = answers.map(({ move, becomes, words }) => {
      const picture = svg(
        "svg",
        { viewBox: `0 0 ${unit} ${unit}`, "aria-hidden": "true" },
        this.view.drawn(becomes),
      );
      const button = actionButton(() => this.listener.play(move, true), picture, words);
      button.className = "choice";
      button.dataset.choice = move.text;
      return button;
    });
    page.chooser.replaceChildren(
      html(
        "div",
        {},
        html("p", {}, heading),
        actionButton(() => this.cancel(), "Cancel"),
      ),
      html("div", {}, ...buttons),
    );
    const to = selection.begun.at(-1)?.place as number;
    page.chooser.className = this.view.layout.centre(to).y <= (board.ranks * unit) / 2 ? "low" : "high";
    page.chooser.hidden = false;
    this.chooserWasOpenedByKey = page.board.contains(document.activeElement);
    buttons[0]?.focus({ preventScroll: true });
  }
}
