// The ways to enter a move. The library gives one path for each, but a multiple jump may have others: a flying
// king may land anywhere between two victims in a row, and a ring of victims may be taken either way round.

import { type Board, type Engine, type Move, NihiloError } from "nihilo";

/** A square's index, or the kind of a piece in the mover's hand. */
export type Place = number | string;

/** A place to stop on the way, and the piece that the hop to it jumps. */
export interface Hop {
  place: Place;
  victim?: number;
}

type Direction = { right: number; down: number };

const diagonals = [-1, 1].flatMap((right) => [-1, 1].map((down) => ({ right, down })));
const straights = [-1, 1].flatMap((step) => [
  { right: step, down: 0 },
  { right: 0, down: step },
]);

const areOpposite = (one: Direction, other?: Direction) =>
  other?.right === -one.right && other.down === -one.down;

export class Routes {
  readonly board: Board;
  private readonly deadEnds = new Set<string>();

  constructor(
    private readonly engine: Engine,
    readonly moves: Move[],
  ) {
    this.board = engine.board();
  }

  /** A whole route of the move that begins with `begun`, which holds at least the origin. */
  complete(move: Move, begun: Hop[]): Hop[] | undefined {
    if (originOf(move) !== begun[0]?.place) return undefined;
    if (!isMultipleJump(move)) {
      const target = this.targets(move).find((place) => begun.length === 1 || place === begun[1]?.place);
      return target === undefined ? undefined : [begun[0] as Hop, { place: target }];
    }
    for (const route of this.courses(move, begun)) if (this.isLegal(move, route)) return route;
    return undefined;
  }

  /** The hops after `begun` from which the move can still be finished. */
  nextHops(move: Move, begun: Hop[]): Hop[] {
    if (!isMultipleJump(move))
      return begun.length === 1 ? this.targets(move).map((place) => ({ place })) : [];
    return this.hops(move, begun).filter((hop) => this.complete(move, [...begun, hop]));
  }

  /** To castle, the king may go onto its rook, or to where it lands unless it could simply step there. */
  private targets({ path, castling }: Move): number[] {
    if (!castling) return path.slice(-1);
    const { kingTo, rookFrom } = castling;
    const isAStep = this.moves.some((it) => !it.castling && it.path[0] === path[0] && it.path[1] === kingTo);
    return isAStep || kingTo === path[0] ? [rookFrom] : [rookFrom, kingTo];
  }

  /** The ways to finish a jump that the shape of the board allows. Whether the rules do is for `isLegal` to say. */
  private *courses(move: Move, begun: Hop[]): Generator<Hop[]> {
    if (begun.length === move.path.length) {
      if (begun.at(-1)?.place === move.path.at(-1)) yield begun;
      return;
    }
    // A king can take the same pieces in very many orders.
    const state = JSON.stringify([move.text, begun.at(-1), begun.map(({ victim }) => victim).sort()]);
    if (this.deadEnds.has(state)) return;
    let isDead = true;
    for (const hop of this.hops(move, begun)) {
      for (const course of this.courses(move, [...begun, hop])) {
        isDead = false;
        yield course;
      }
    }
    if (isDead) this.deadEnds.add(state);
  }

  private hops(move: Move, begun: Hop[]): Hop[] {
    const left = move.captures.filter((victim) => !begun.some((hop) => hop.victim === victim));
    if (left.length + begun.length !== move.path.length) return []; // It has jumped some other piece.
    const isFree = (index: number) =>
      !this.board.squares[index]?.piece || begun.some((hop) => index === (hop.victim ?? hop.place));
    const [from, lastVictim] = [begun.at(-1)?.place as number, begun.at(-1)?.victim ?? -1];
    // The library's path shows what the rules allow. In some games a jump may turn back, or take both kinds of line.
    const legs = this.legs(move);
    const directions = new Set(legs.flatMap(({ right, down }) => (right && down ? diagonals : straights)));
    const turnsBack = legs.some((leg, nth) => areOpposite(leg, legs[nth + 1]));
    return [...directions].flatMap((direction) => {
      const ray = this.ray(from, direction);
      const [victim, blocker] = ray.filter((index) => !isFree(index));
      if (victim === undefined || !left.includes(victim) || (!turnsBack && ray.includes(lastVictim)))
        return [];
      const landings = ray.slice(
        ray.indexOf(victim) + 1,
        blocker === undefined ? undefined : ray.indexOf(blocker),
      );
      return landings.map((place) => ({ place, victim }));
    });
  }

  /** The directions of the library's path. */
  private legs({ path }: Move): Direction[] {
    const { files } = this.board;
    return path.slice(1).map((to, nth) => {
      const from = path[nth] as number;
      const [right, down] = [
        (to % files) - (from % files),
        Math.floor(to / files) - Math.floor(from / files),
      ];
      return { right: Math.sign(right), down: Math.sign(down) };
    });
  }

  /** It passes over the squares that are never played on. */
  private ray(from: number, { right, down }: Direction): number[] {
    const { files, ranks } = this.board;
    const squares: number[] = [];
    let [file, rank] = [(from % files) + right, Math.floor(from / files) + down];
    for (; file >= 0 && file < files && rank >= 0 && rank < ranks; file += right, rank += down)
      squares.push(rank * files + file);
    return squares.filter((index) => this.board.squares[index]?.name);
  }

  private isLegal(move: Move, route: Hop[]): boolean {
    const text = route.map(({ place }) => this.board.squares[place as number]?.name).join("x");
    try {
      return this.engine.parseMove(text).text === move.text;
    } catch (error) {
      if (error instanceof NihiloError) return false;
      throw error;
    }
  }
}

export function isMultipleJump(move: Move): boolean {
  return move.path.length > 2;
}

/** A pass has none. */
export function originOf(move: Move): Place | undefined {
  return move.drop ?? move.path[0];
}
