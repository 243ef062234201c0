// Where everything on the board is drawn. Lengths are in hundredths of a square.

import type { Board, Side } from "nihilo";

export const unit = 100;
const trayGap = 8;
const trayDepth = 106;
const slotPitch = 112;

export type Point = { x: number; y: number };
export type Box = Point & { width: number; height: number };
/** Where the pieces in hand lie. Trays at the sides suit a screen that is wider than it is high. */
export type Trays = "none" | "ends" | "sides";

export class Layout {
  /** The squares carry numbers, and so the frame needs no labels. */
  readonly numbered: boolean;
  readonly frame: Box;
  readonly whole: Box;

  constructor(
    private readonly board: Board,
    private readonly near: Side,
    readonly trays: Trays,
  ) {
    this.numbered = board.squares.every(({ name }) => /^\d*$/.test(name));
    const margin = this.numbered ? 14 : board.ranks < 10 ? 34 : 42;
    const grown = (x: number, y: number): Box => ({
      x: -x,
      y: -y,
      width: board.files * unit + 2 * x,
      height: board.ranks * unit + 2 * y,
    });
    const room = (place: Trays) => margin + (trays === place ? trayGap + trayDepth : 0);
    this.frame = grown(margin, margin);
    this.whole = grown(room("sides"), room("ends"));
  }

  /** Turns a square's index into its place in reading order on the screen, and back. */
  shown(index: number): number {
    return this.near === this.board.bottom ? index : this.board.squares.length - 1 - index;
  }

  square(index: number): Box {
    const [place, { files }] = [this.shown(index), this.board];
    return { x: (place % files) * unit, y: Math.floor(place / files) * unit, width: unit, height: unit };
  }

  centre(index: number): Point {
    const { x, y } = this.square(index);
    return { x: x + unit / 2, y: y + unit / 2 };
  }

  tray(side: Side): Box {
    const { frame, whole } = this;
    const across = (start: number, length: number) => start + (side === this.near ? length - trayDepth : 0);
    return this.trays === "sides"
      ? { ...frame, x: across(whole.x, whole.width), width: trayDepth }
      : { ...frame, y: across(whole.y, whole.height), height: trayDepth };
  }

  /** The place of the nth of a hand's kinds of piece. Where they would not fit, they close up and then shrink. */
  slot(side: Side, nth: number, kinds: number): Box {
    const { x, y } = this.tray(side);
    const isUpright = this.trays === "sides";
    const length = (isUpright ? this.board.ranks : this.board.files) * unit;
    const pitch = Math.min(slotPitch, length / kinds);
    const size = Math.min(unit, pitch);
    const inset = (trayDepth - size) / 2;
    const along = (side === this.near) === isUpright ? length - size - nth * pitch : nth * pitch;
    return {
      ...(isUpright ? { x: x + inset, y: along } : { x: along, y: y + inset }),
      width: size,
      height: size,
    };
  }

  /** For names such as "e4" and "7g", whose first character is the file. */
  edgeLabels(): Map<string, Point> {
    const labels = new Map<string, Point>();
    const outside = this.frame.x / 2;
    this.board.squares.forEach(({ name }, index) => {
      if (this.numbered || !name) return;
      const { x, y } = this.centre(index);
      labels.set(name.slice(0, 1), { x, y: this.board.ranks * unit - outside - 2 });
      labels.set(name.slice(1), { x: outside, y });
    });
    return labels;
  }
}
