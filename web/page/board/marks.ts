// What is painted on a square, beneath its piece: the flags of a goal, and the burst of an explosion.

import type { Board, Move, Side } from "nihilo";
import { svg } from "../elements.js";
import type { Point } from "./layout.js";

/** The sides that win by reaching a square. */
export function sidesWithGoal({ goals }: Board, index: number): Side[] {
  return ([0, 1] as const).filter((side) => goals[side].includes(index));
}

/** A side's flag stands in a corner of its own. */
export function drawGoal({ x, y }: Point, sides: Side[], lightSide: Side): SVGElement {
  const flags = sides.map((side) =>
    svg("path", {
      class: `piece flag ${side === lightSide ? "light" : "dark"}`,
      d: side === lightSide ? "M9 34V8l19 7-19 8" : "M91 34V8l-19 7 19 8",
    }),
  );
  const patch = svg("rect", { x: 3, y: 3, width: 94, height: 94, rx: 5 });
  return svg("g", { class: "goal", transform: `translate(${x} ${y})` }, patch, ...flags);
}

/** The squares that a chess-like capture has blown clear, of either side's pieces. */
export function blastOf(before: Board, { path, captures }: Move, after: Board): number[] {
  const [from, to = -1] = path;
  const isCleared = (index: number) => before.squares[index]?.piece && !after.squares[index]?.piece;
  const cleared = [...before.squares.keys()].filter((index) => index !== from && isCleared(index));
  const isOrdinary = after.squares[to]?.piece && cleared.every((index) => index === captures[0]);
  return isOrdinary ? [] : [...new Set([to, ...cleared])];
}

export function drawBlast(centre: Point): SVGElement {
  const corners = 18;
  const points = Array.from({ length: corners }, (_, nth) => {
    const [radius, angle] = [nth % 2 ? 19 : 38, (2 * Math.PI * nth) / corners];
    return `${centre.x + radius * Math.sin(angle)},${centre.y - radius * Math.cos(angle)}`;
  });
  return svg("polygon", { class: "blast", points: points.join(" ") });
}
