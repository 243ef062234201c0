// One SVG board for every game. It draws what it is given, and reports clicks and drags.

import type { Board, Move, Piece, Side } from "nihilo";
import { type PieceSet, drawPiece } from "./pieces.js";
import type { Place, Selection } from "./selection.js";
import { svg } from "./svg.js";

export interface Scene {
  board: Board;
  set: PieceSet;
  lightSide: Side;
  /** The side drawn at the bottom. */
  near: Side;
  mover: Side;
  forced: boolean;
  lastMove: Move | undefined;
  selection: Selection;
}

const unit = 100;
const frame = 30;
const handHeight = 112;

export class BoardView {
  private scene!: Scene;
  private drag: { from: Place; x: number; y: number; moved: boolean; wasSelected: boolean } | undefined;

  constructor(
    private readonly root: SVGSVGElement,
    private readonly onClick: (place: Place, dragged: boolean) => void,
    private readonly onChoice: (move: Move) => void,
  ) {
    root.addEventListener("pointerdown", (event) => this.press(event));
    root.addEventListener("pointermove", (event) => this.follow(event));
    root.addEventListener("pointerup", (event) => this.release(event));
    root.addEventListener("pointercancel", () => this.letGo());
  }

  draw(scene: Scene): void {
    this.scene = scene;
    const { board, set } = scene;
    const hand = set === "wedges" ? handHeight : 0;
    const [width, height] = [board.files * unit + 2 * frame, board.ranks * unit + 2 * frame];
    this.root.setAttribute("viewBox", `${-frame} ${-frame - hand} ${width} ${height + 2 * hand}`);
    this.root.setAttribute("class", `${set} ${board.chequered ? "chequered" : "plain"}`);
    this.root.parentElement?.style.setProperty("--aspect", String(width / (height + 2 * hand)));
    this.root.replaceChildren(
      svg("rect", { class: "frame", x: -frame, y: -frame, width, height, rx: 14 }),
      ...board.squares.map((_, index) => this.square(index)),
      ...this.edgeLabels(),
      ...this.paths(),
      ...board.squares.flatMap(({ piece }, index) =>
        piece ? [this.placed(piece, index, this.corner(index))] : [],
      ),
      ...(hand ? [...this.hand(0), ...this.hand(1)] : []),
      ...this.hints(),
      ...this.chooser(),
    );
  }

  /** Slides the piece that has just moved along its path. */
  animate(move: Move): void {
    const path = move.castling ? [...move.path.slice(0, 1), move.castling.kingTo] : move.path;
    const piece = this.pieceAt(path.at(-1) ?? -1);
    if (!piece || path.length < 2 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    this.root.append(piece);
    const steps = path.map((index) => this.corner(index));
    const frames = steps.map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)`, easing: "ease-in-out" }));
    piece.animate(frames, { duration: 200 * (path.length - 1) });
  }

  private corner(index: number): [number, number] {
    const { board, near } = this.scene;
    const shown = near === board.bottom ? index : board.squares.length - 1 - index;
    return [(shown % board.files) * unit, Math.floor(shown / board.files) * unit];
  }

  private centre(index: number): { cx: number; cy: number } {
    const [x, y] = this.corner(index);
    return { cx: x + unit / 2, cy: y + unit / 2 };
  }

  private square(index: number): SVGElement {
    const { board, lastMove, selection, forced, mover, set } = this.scene;
    const { name = "", piece = null } = board.squares[index] ?? {};
    const [x, y] = this.corner(index);
    const box = { x, y, width: unit, height: unit };
    const shade = board.chequered && (x + y) % (2 * unit) !== 0 ? "shaded" : "";
    const group = svg("g", { "data-square": index }, svg("rect", { ...box, class: `square ${shade}` }));
    const mark = (kind: string) => group.append(svg("rect", { ...box, class: `mark ${kind}` }));
    if (lastMove?.path.includes(index)) mark("last");
    if (selection.clicked.includes(index)) mark("selected");
    else if (forced && set === "discs" && selection.origins().has(index)) mark("must");
    else if (forced && set !== "discs" && piece?.kind === "king" && piece.side === mover) mark("check");
    if (/^\d+$/.test(name)) group.append(svg("text", { class: "number", x: x + 4, y: y + 17 }, name));
    if (name) group.append(svg("title", {}, piece ? `${name}: ${piece.kind}` : name));
    return group;
  }

  /** For names such as "e4" and "7g", whose first character is the file. */
  private edgeLabels(): SVGElement[] {
    const { board } = this.scene;
    const labels = new Map<string, SVGElement>();
    board.squares.forEach(({ name }, index) => {
      if (!/[a-z]/.test(name)) return;
      const { cx, cy } = this.centre(index);
      const add = (text: string, x: number, y: number) =>
        labels.set(text, svg("text", { class: "edge-label", x, y }, text));
      add(name.slice(0, 1), cx, board.ranks * unit + frame / 2);
      add(name.slice(1), -frame / 2, cy);
    });
    return [...labels.values()];
  }

  private drawn(piece: Piece): SVGGElement {
    const { set, lightSide, near } = this.scene;
    return drawPiece(piece, { set, light: piece.side === lightSide, far: piece.side !== near });
  }

  private placed(piece: Piece, place: Place, [x, y]: [number, number]): SVGElement {
    return svg("g", { "data-piece": place, transform: `translate(${x} ${y})` }, this.drawn(piece));
  }

  private pieceAt(place: Place): SVGGElement | null {
    return this.root.querySelector(`[data-piece="${place}"]`);
  }

  private hand(side: Side): SVGElement[] {
    const { board, near, mover, selection } = this.scene;
    const y = side === near ? board.ranks * unit + frame + 8 : -frame - handHeight;
    const height = handHeight - 8;
    const tray = svg("rect", {
      class: "tray",
      x: -frame,
      y,
      width: board.files * unit + 2 * frame,
      height,
      rx: 14,
    });
    const pieces = board.held
      .filter((held) => held.side === side)
      .map((held, slot) => {
        const x = side === near ? slot * 112 : (board.files - 1) * unit - slot * 112;
        const selected = side === mover && selection.clicked[0] === held.kind;
        const group = svg(
          "g",
          side === mover ? { "data-held": held.kind } : {},
          svg("rect", { class: `slot ${selected ? "selected" : ""}`, x, y, width: unit, height, rx: 10 }),
          this.placed(held, side === mover ? held.kind : "", [x, y + 2]),
        );
        if (held.count === 1) return group;
        group.append(
          svg("circle", { class: "badge", cx: x + 88, cy: y + 22, r: 17 }),
          svg("text", { class: "count", x: x + 88, y: y + 22 }, String(held.count)),
        );
        return group;
      });
    return [tray, ...pieces];
  }

  /** The course of each multiple jump that is on offer, and of the one just played. */
  private paths(): SVGElement[] {
    const { selection, lastMove } = this.scene;
    const line = (move: Move, kind: string) => {
      const points = move.path.map((index) => Object.values(this.centre(index)).join(",")).join(" ");
      return move.path.length > 2 ? [svg("polyline", { class: `path ${kind}`, points })] : [];
    };
    return [
      ...(lastMove ? line(lastMove, "past") : []),
      ...selection.candidates().flatMap((move) => line(move, "offered")),
    ];
  }

  private hints(): SVGElement[] {
    const { board, selection } = this.scene;
    const hints = new Map<number, SVGElement>();
    const add = (index: number, kind: string, r: number) =>
      hints.set(index, svg("circle", { class: `hint ${kind}`, ...this.centre(index), r }));
    for (const move of selection.candidates()) {
      for (const index of move.captures) add(index, "victim", 44);
      for (const index of move.path.slice(selection.clicked.length + 1)) add(index, "later", 9);
    }
    for (const place of selection.nextSteps()) {
      if (typeof place !== "number") continue;
      if (board.squares[place]?.piece) add(place, "next ring", 44);
      else add(place, "next", 15);
    }
    return [...hints.values()];
  }

  private chooser(): SVGElement[] {
    const { board, selection } = this.scene;
    const { choices } = selection;
    const mover = board.squares[choices[0]?.path[0] ?? -1]?.piece;
    if (!mover) return [];
    const [width, height, size] = [board.files * unit, board.ranks * unit, 170];
    const options = choices.map((move, slot) => {
      const [x, y] = [(width - choices.length * size) / 2 + slot * size, (height - size) / 2];
      const piece = move.promotion ? { ...mover, kind: move.promotion, label: `+${mover.label}` } : mover;
      return svg(
        "g",
        { class: "choice", "data-choice": move.text, transform: `translate(${x + 10} ${y}) scale(1.5)` },
        svg("title", {}, piece.kind),
        svg("rect", { x: -2, y: -2, width: unit + 4, height: unit + 4, rx: 12 }),
        this.drawn(piece),
      );
    });
    return [svg("rect", { class: "veil", "data-square": -1, width, height }), ...options];
  }

  private dataUnder(event: PointerEvent): DOMStringMap {
    const element = document.elementFromPoint(event.clientX, event.clientY);
    return element?.closest<SVGElement>("[data-square], [data-held], [data-choice]")?.dataset ?? {};
  }

  private placeUnder(event: PointerEvent): Place {
    const { held, square } = this.dataUnder(event);
    return held ?? Number(square ?? -1);
  }

  private press(event: PointerEvent): void {
    if (event.button !== 0) return;
    const choice = this.scene.selection.choices.find((move) => move.text === this.dataUnder(event).choice);
    if (choice) {
      this.onChoice(choice);
      return;
    }
    const place = this.placeUnder(event);
    const isSelected = () =>
      this.scene.selection.clicked.length === 1 && this.scene.selection.clicked[0] === place;
    // A selected piece is put down only on release, since this press may begin a drag.
    const wasSelected = isSelected();
    this.root.setPointerCapture(event.pointerId);
    if (!wasSelected) this.onClick(place, false);
    if (isSelected())
      this.drag = { from: place, x: event.clientX, y: event.clientY, moved: false, wasSelected };
  }

  private follow(event: PointerEvent): void {
    const piece = this.drag && this.pieceAt(this.drag.from);
    if (!this.drag || !piece) return;
    if (!this.drag.moved && Math.hypot(event.clientX - this.drag.x, event.clientY - this.drag.y) < 8) return;
    this.drag.moved = true;
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      this.root.getScreenCTM()?.inverse(),
    );
    piece.setAttribute("transform", `translate(${at.x - unit / 2} ${at.y - unit / 2})`);
    this.root.append(piece);
  }

  private release(event: PointerEvent): void {
    const { drag } = this;
    if (!drag) return;
    const place = this.placeUnder(event);
    this.letGo();
    if (drag.moved ? place !== drag.from : drag.wasSelected) this.onClick(place, drag.moved);
  }

  private letGo(): void {
    if (this.drag?.moved) this.draw(this.scene);
    this.drag = undefined;
  }
}
