// Draws one SVG board for every game. The squares and the slots of the hands lie at the bottom, take all input
// and carry the words for screen readers. They outlast a redrawing, and so keep the keyboard's focus.

import type { Board, Move, Piece, Side } from "nihilo";
import { svg } from "../elements.js";
import { type Box, Layout, type Point, unit } from "./layout.js";
import { drawBlast, drawGoal, sidesWithGoal } from "./marks.js";
import { type Style, drawPiece, isKing } from "./pieces.js";
import { type Place, isMultipleJump } from "./routes.js";
import type { Selection } from "./selection.js";

export type Duty = "must capture" | "is in check" | undefined;

export interface Scene extends Style {
  board: Board;
  sideNames: [string, string];
  lightSide: Side;
  /** The side drawn at the bottom. */
  near: Side;
  mover: Side;
  duty: Duty;
  lastMove: Move | undefined;
  /** The squares that it blew clear. */
  blast: number[];
  selection: Selection;
}

const wideScreen = matchMedia("(min-aspect-ratio: 3/2)");

export class BoardView {
  scene!: Scene;
  layout!: Layout;
  private readonly ground = svg("g", { "aria-hidden": "true" });
  private readonly grid = svg("g", { role: "grid", "aria-label": "The board" });
  private readonly hands = svg("g");
  private readonly art = svg("g", { class: "art", "aria-hidden": "true" });
  private readonly arrow = svg("g", { class: "art", "aria-hidden": "true" });
  private readonly drawnFor = new Map<Element, string>();

  constructor(readonly root: SVGSVGElement) {
    root.append(this.ground, this.grid, this.hands, this.art, this.arrow);
    wideScreen.addEventListener("change", () => this.scene && this.draw(this.scene));
    new ResizeObserver(() => this.measure()).observe(root.parentElement as Element);
  }

  draw(scene: Scene): void {
    const { board, set, hasHands, near, mover } = scene;
    this.scene = scene;
    this.layout = new Layout(board, near, !hasHands ? "none" : wideScreen.matches ? "sides" : "ends");
    const { whole, trays } = this.layout;
    this.root.setAttribute("viewBox", `${whole.x} ${whole.y} ${whole.width} ${whole.height}`);
    this.root.setAttribute("class", `${set} ${board.chequered ? "chequered" : "plain"}`);
    this.root.parentElement?.style.setProperty("--aspect", String(whole.width / whole.height));
    this.measure();

    const shape = [board.squares.map(({ name }) => name), board.chequered, set, near, trays];
    this.renew(this.ground, shape, () => this.frame());
    this.renew(this.grid, shape, () => this.rows());
    this.renew(this.hands, [shape, board.held, mover, scene.sideNames], () => this.slots());
    this.describe();
    this.art.replaceChildren(
      ...this.marks(),
      ...this.goals(),
      ...scene.blast.map((index) => drawBlast(this.layout.centre(index))),
      ...this.paths(),
      ...this.pieces(),
      ...this.heldPieces(),
      ...this.numbers(),
      ...this.hints(),
    );
  }

  /** Points out a move with an arrow, or a drop with a ring. */
  suggest(move: Move | undefined): void {
    const points = (move?.path ?? []).map((index) => this.layout.centre(index));
    const [from, to] = [points.at(-2), points.at(-1)];
    if (!to) this.arrow.replaceChildren();
    else if (!from || move?.path.every((index) => index === move.path[0]))
      this.arrow.replaceChildren(svg("circle", { class: "arrow", cx: to.x, cy: to.y, r: 36 }));
    else this.arrow.replaceChildren(arrowAlong(points, from, to));
  }

  /** Slides the piece that has just moved along its path. */
  animate(move: Move): void {
    const path = move.castling ? [...move.path.slice(0, 1), move.castling.kingTo] : move.path;
    const piece = this.lift(path.at(-1) ?? -1);
    if (!piece || path.length < 2 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const steps = path.map((index) => this.layout.square(index));
    const frames = steps.map(({ x, y }) => ({
      transform: `translate(${x}px, ${y}px)`,
      easing: "ease-in-out",
    }));
    piece.animate(frames, { duration: 200 * (path.length - 1) });
  }

  /** Holds a piece under a point of the window. */
  carry(place: Place, { x, y }: Point): void {
    const at = new DOMPoint(x, y).matrixTransform(this.root.getScreenCTM()?.inverse());
    this.lift(place)?.setAttribute("transform", `translate(${at.x - unit / 2} ${at.y - unit / 2})`);
  }

  drawn(piece: Piece): SVGGElement {
    const { set, lightSide, near } = this.scene;
    return drawPiece(piece, { set, light: piece.side === lightSide, far: piece.side !== near });
  }

  cell(index: number): SVGElement | null {
    return this.grid.querySelector(`[data-square="${index}"]`);
  }

  /** Tells the style sheet how long a pixel is, so that small boards can keep their labels legible. */
  private measure(): void {
    const pixels = this.root.getBoundingClientRect().width;
    if (this.layout && pixels > 0)
      this.root.style.setProperty("--pixel", String(this.layout.whole.width / pixels));
  }

  private renew(layer: Element, inputs: unknown, make: () => SVGElement[]): void {
    const key = JSON.stringify(inputs);
    if (this.drawnFor.get(layer) !== key) layer.replaceChildren(...make());
    this.drawnFor.set(layer, key);
  }

  private lift(place: Place): SVGElement | null {
    const piece = this.art.querySelector<SVGElement>(`[data-piece="${place}"]`);
    if (piece && piece !== this.art.lastChild) this.art.append(piece);
    return piece;
  }

  /** Draughts is played on the dark squares. In other games the first side has one in its left corner. */
  private shadeOf(index: number): string {
    const { files, ranks, squares, chequered } = this.scene.board;
    const isUsed = squares[index]?.name !== "";
    if (this.scene.set === "discs") return chequered && isUsed ? "shaded" : "";
    if (!isUsed) return "hole";
    return chequered && ((index % files) + Math.floor(index / files) + ranks) % 2 ? "shaded" : "";
  }

  private frame(): SVGElement[] {
    const { layout } = this;
    const trays = layout.trays === "none" ? [] : [layout.tray(0), layout.tray(1)];
    return [
      svg("rect", { class: "frame", ...layout.frame, rx: 14 }),
      ...trays.map((box) => svg("rect", { class: "frame tray", ...box, rx: 14 })),
      ...[...layout.edgeLabels()].map(([text, at]) => svg("text", { class: "edge-label", ...at }, text)),
    ];
  }

  private rows(): SVGElement[] {
    const { files, ranks } = this.scene.board;
    const rows = Array.from({ length: ranks }, () => svg("g", { role: "row" }));
    for (let shown = 0; shown < files * ranks; shown++) {
      const index = this.layout.shown(shown);
      const { x, y } = this.layout.square(index);
      rows[y / unit]?.append(
        svg(
          "g",
          // The Tab key stops at one square, at first the near left corner.
          { role: "gridcell", "data-square": index, tabindex: shown === files * (ranks - 1) ? 0 : -1 },
          svg("rect", { class: `square ${this.shadeOf(index)}`, x, y, width: unit, height: unit }),
          svg("rect", { class: "cursor", x: x + 5, y: y + 5, width: unit - 10, height: unit - 10, rx: 6 }),
        ),
      );
    }
    return rows;
  }

  private heldInSlots() {
    const { held } = this.scene.board;
    return held.map((piece) => {
      const hand = held.filter(({ side }) => side === piece.side);
      const box = this.layout.slot(piece.side, hand.indexOf(piece), hand.length);
      return { piece, box, isMovers: piece.side === this.scene.mover };
    });
  }

  private slots(): SVGElement[] {
    return this.heldInSlots().map(({ piece, box, isMovers }) => {
      const label = `${this.scene.sideNames[piece.side]}'s hand: ${piece.kind}, ${piece.count}`;
      return svg(
        "g",
        {
          "aria-label": label,
          ...(isMovers ? { role: "button", tabindex: 0, "data-held": piece.kind } : { role: "img" }),
        },
        svg("rect", { class: "slot", ...box, rx: 10 }),
      );
    });
  }

  private describe(): void {
    const { board, sideNames, selection } = this.scene;
    for (const cell of this.grid.querySelectorAll<SVGElement>("[data-square]")) {
      const index = Number(cell.dataset.square);
      const { name, piece } = board.squares[index] ?? {};
      const words = name ? [name, piece ? `${sideNames[piece.side]} ${piece.kind}` : "empty"] : ["unused"];
      words.push(...sidesWithGoal(board, index).map((side) => `${sideNames[side]}'s goal`));
      if (selection.next.some(({ place }) => place === index)) words.push("a legal target");
      cell.setAttribute("aria-label", words.join(", "));
      cell.setAttribute("aria-selected", String(selection.held() === index));
    }
    for (const slot of this.hands.querySelectorAll<SVGElement>("[data-held]"))
      slot.setAttribute("aria-pressed", String(selection.held() === slot.dataset.held));
  }

  private marks(): SVGElement[] {
    const { board, lastMove, selection, duty, mover } = this.scene;
    return board.squares.flatMap(({ piece }, index) => {
      const kinds = lastMove?.path.includes(index) ? ["last"] : [];
      if (selection.begun.some(({ place }) => place === index)) kinds.push("selected");
      else if (duty === "must capture" && selection.canMoveFrom(index)) kinds.push("must");
      else if (duty === "is in check" && piece?.side === mover && isKing(piece)) kinds.push("check");
      return kinds.map((kind) => svg("rect", { ...this.layout.square(index), class: `mark ${kind}` }));
    });
  }

  private goals(): SVGElement[] {
    const { board, lightSide } = this.scene;
    return [...new Set(board.goals.flat())].map((index) =>
      drawGoal(this.layout.square(index), sidesWithGoal(board, index), lightSide),
    );
  }

  private placed(piece: Piece, place: Place, { x, y, width }: Box, kind = ""): SVGElement {
    return svg(
      "g",
      { "data-piece": place, class: kind, transform: `translate(${x} ${y}) scale(${width / unit})` },
      this.drawn(piece),
    );
  }

  /** In mid-jump the piece stands where it last landed, and those that it has jumped are faint. */
  private pieces(): SVGElement[] {
    const { board, selection } = this.scene;
    return board.squares.flatMap(({ piece }, index) => {
      if (!piece) return [];
      const at = selection.begun[0]?.place === index ? (selection.held() as number) : index;
      const jumped = selection.begun.some(({ victim }) => victim === index);
      return [this.placed(piece, jumped ? "" : at, this.layout.square(at), jumped ? "jumped" : "")];
    });
  }

  private heldPieces(): SVGElement[] {
    return this.heldInSlots().flatMap(({ piece, box, isMovers }) => {
      const [x, y] = [box.x + box.width - 20, box.y + 20];
      const badge = [
        svg("circle", { class: "badge", cx: x, cy: y, r: 20 }),
        svg("text", { class: "count", x, y }, String(piece.count)),
      ];
      return [this.placed(piece, isMovers ? piece.kind : "", box), ...(piece.count > 1 ? badge : [])];
    });
  }

  private numbers(): SVGElement[] {
    return this.scene.board.squares.flatMap(({ name }, index) => {
      const { x, y } = this.layout.square(index);
      return name && this.layout.numbered
        ? [svg("text", { class: "number", x: x + 3, y: y + 3, dy: "0.8em" }, name)]
        : [];
    });
  }

  /** The course of each multiple jump that is on offer, and of the one just played. */
  private paths(): SVGElement[] {
    const { selection, lastMove } = this.scene;
    const line = (places: Place[], kind: string) => {
      const points = pointList(places.map((place) => this.layout.centre(place as number)));
      return svg("polyline", { class: `path ${kind}`, points });
    };
    const offered = selection.candidates.filter(({ move }) => isMultipleJump(move));
    return [
      ...(lastMove && isMultipleJump(lastMove) ? [line(lastMove.path, "past")] : []),
      ...offered.map(({ route }) =>
        line(
          route.map(({ place }) => place),
          "offered",
        ),
      ),
    ];
  }

  private hints(): SVGElement[] {
    const { board, selection, set } = this.scene;
    const hints = new Map<Place, SVGElement>();
    const add = (place: Place, kind: string, r: number) => {
      const { x, y } = this.layout.centre(place as number);
      hints.set(place, svg("circle", { class: `hint ${kind}`, cx: x, cy: y, r }));
    };
    for (const { move, route } of selection.candidates) {
      for (const index of move.captures) add(index, set === "discs" ? "victim" : "victim bystander", 44);
      for (const { place } of route.slice(selection.begun.length + 1)) add(place, "later", 9);
    }
    for (const { place, victim } of selection.next) {
      if (victim === undefined && board.squares[place as number]?.piece) add(place, "next ring", 44);
      else add(place, "next", 15);
    }
    return [...hints.values()];
  }
}

function pointList(points: Point[]): string {
  return points.map(({ x, y }) => `${x},${y}`).join(" ");
}

/** `from` and `to` are the last two points. */
function arrowAlong(points: Point[], from: Point, to: Point): SVGElement {
  const [head, angle] = [40, Math.atan2(to.y - from.y, to.x - from.x)];
  const neck = { x: to.x - head * Math.cos(angle), y: to.y - head * Math.sin(angle) };
  const transform = `translate(${to.x} ${to.y}) rotate(${(angle * 180) / Math.PI})`;
  return svg(
    "g",
    { class: "arrow" },
    svg("polyline", { points: pointList([...points.slice(0, -1), neck]) }),
    svg("path", { d: `M0 0L${-head} -25v50z`, transform }),
  );
}
