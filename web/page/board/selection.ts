// Turns clicks into a move: a piece, then its target or each landing square in turn.

import type { Move } from "nihilo";
import { type Hop, type Place, type Routes, originOf } from "./routes.js";

export class Selection {
  /** The piece, then the landing squares chosen so far. */
  begun: Hop[] = [];
  /** The moves that agree with those, each with one route that finishes it. */
  candidates: { move: Move; route: Hop[] }[] = [];
  next: Hop[] = [];
  /** The finished moves that differ only in something such as a promotion, while the player chooses. */
  choices: Move[] = [];
  /** The last square clicked, if several of the candidates end on it. */
  ambiguous: Place | undefined;

  constructor(private readonly routes: Routes) {}

  canMoveFrom(place: Place): boolean {
    return this.routes.moves.some((move) => originOf(move) === place);
  }

  /** Where the selected piece stands, which is on its way if it has begun a jump. */
  held(): Place | undefined {
    return (this.choices.length > 0 ? this.begun[0] : this.begun.at(-1))?.place;
  }

  clear(): void {
    this.follow([]);
  }

  /** Returns the move, once the clicks leave only one. A drag that misses changes nothing in mid-jump. */
  click(place: Place, dragged = false): Move | undefined {
    if (this.choices.length > 0) {
      // The second tap of a double tap must not answer the question.
      if (place !== this.begun.at(-1)?.place) this.clear();
      return undefined;
    }
    const hop = this.next.find((it) => it.place === place);
    if (hop) return this.take(hop);

    const again = place === this.held();
    const endingHere = this.candidates.filter(({ route }) => !again && route.at(-1)?.place === place);
    if (endingHere.length === 1) return endingHere[0]?.move;
    if (endingHere.length > 1) this.ambiguous = place;
    else if (!dragged) this.follow(!again && this.canMoveFrom(place) ? [{ place }] : []);
    else if (this.begun.length === 1) this.clear();
    return undefined;
  }

  private take(hop: Hop): Move | undefined {
    this.follow([...this.begun, hop]);
    const finished = this.candidates.filter(({ route }) => route.length === this.begun.length);
    if (finished.length === 1) return finished[0]?.move;
    this.choices = finished.map(({ move }) => move);
    return undefined;
  }

  private follow(begun: Hop[]): void {
    this.begun = begun;
    this.choices = [];
    this.ambiguous = undefined;
    this.candidates = this.routes.moves.flatMap((move) => {
      const route = begun.length > 0 ? this.routes.complete(move, begun) : undefined;
      return route ? [{ move, route }] : [];
    });
    const hops = this.candidates.flatMap(({ move }) => this.routes.nextHops(move, begun));
    this.next = [...new Map(hops.map((hop) => [hop.place, hop])).values()];
    this.next.sort((a, b) => Number(a.place) - Number(b.place));
  }
}
