// Who stands better in a position, and how much a move threw away.

import type { Side, Variation } from "nihilo";

/** The numbers are for the side that moves first in the game: White in chess, Black in shogi. */
export interface Assessment {
  /** About 100 for a pawn or a man. */
  score: number;
  pliesToEnd: number;
  /** The share of the points to expect, from 0 to 1. */
  chances: number;
  /** None once the game is over. */
  best?: string;
}

export function assess({ move, outlook, pliesToEnd }: Variation, mover: Side): Assessment {
  const sign = mover === 0 ? 1 : -1;
  const chances = mover === 0 ? outlook.expected : 1 - outlook.expected;
  return { score: sign * outlook.score, pliesToEnd: sign * pliesToEnd, chances, best: move };
}

export function assessEnd(winner: Side | null): Assessment {
  return { score: 0, pliesToEnd: 0, chances: winner === null ? 0.5 : 1 - winner };
}

/** From the worst down, with the least loss of winning chances for each. `nihilo analyse` has the same. */
export const judgements = [
  { name: "blunder", mark: "??", loss: 0.15 },
  { name: "mistake", mark: "?", loss: 0.1 },
  { name: "inaccuracy", mark: "?!", loss: 0.05 },
] as const;

export type Judgement = (typeof judgements)[number];

interface Assessed {
  move?: { text: string };
  assessment?: Assessment;
}

/** Nothing for a good move, or while either position is still to be searched. */
export function judge(before: Assessed | undefined, after: Assessed, mover: Side): Judgement | undefined {
  if (!before?.assessment || !after.assessment || before.assessment.best === after.move?.text)
    return undefined;
  const lost = (mover === 0 ? 1 : -1) * (before.assessment.chances - after.assessment.chances);
  return judgements.find(({ loss }) => lost >= loss);
}
