// Turns clicks into a move: a piece, then its target or each landing square in turn.

import type { Move } from "nihilo";

/** A square's index, or the kind of a piece in the mover's hand. */
export type Place = number | string;

const route = (move: Move): Place[] => (move.drop ? [move.drop, ...move.path] : move.path);

export class Selection {
  /** The piece, then the landing squares chosen so far. */
  clicked: Place[] = [];
  /** The finished moves that differ only in their promotion, while the player chooses. */
  choices: Move[] = [];

  constructor(readonly moves: Move[]) {}

  origins(): Set<Place | undefined> {
    return new Set(this.moves.map((move) => route(move)[0]));
  }

  /** The moves that agree with the clicks. */
  candidates(): Move[] {
    if (this.clicked.length === 0) return [];
    return this.moves.filter((move) => this.clicked.every((place, step) => route(move)[step] === place));
  }

  nextSteps(): Set<Place | undefined> {
    return new Set(this.candidates().map((move) => route(move)[this.clicked.length]));
  }

  /** Returns the move, once the clicks leave only one. */
  click(place: Place): Move | undefined {
    if (this.choices.length > 0) {
      this.choices = [];
      this.clicked = [];
    }
    if (this.nextSteps().has(place)) {
      this.clicked.push(place);
      const finished = this.candidates().filter((move) => route(move).length === this.clicked.length);
      if (finished.length === 1) return finished[0];
      this.choices = finished;
      return undefined;
    }
    const again = place === this.clicked[0];
    const endingHere = this.candidates().filter((move) => move.path.at(-1) === place);
    if (endingHere.length === 1 && !again) return endingHere[0];
    // Where several paths end here, the selection stays, so that the player can pick one step by step.
    if (again || endingHere.length === 0) this.clicked = !again && this.origins().has(place) ? [place] : [];
    return undefined;
  }
}
