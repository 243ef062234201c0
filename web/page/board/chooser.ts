// The question that tells apart moves between the same two places. It is nearly always about a promotion.

import type { Move, Piece } from "nihilo";
import { capitalised, isDemotion } from "../words.js";

export interface Question {
  heading: string;
  answers: { move: Move; becomes: Piece; words: string }[];
}

/** Move text ends in the new piece's letter, unless the piece only turns over. */
function pieceAfter(move: Move, piece: Piece): Piece {
  if (!move.promotion) return piece;
  const turnedOver = isDemotion(move) ? piece.label.slice(1) : `+${piece.label}`;
  const letter = move.drop ? undefined : /(?<=\d[a-j]\d+)[a-z]$/.exec(move.text)?.[0];
  return { ...piece, kind: move.promotion, label: letter ?? turnedOver };
}

export function questionAbout(piece: Piece, moves: Move[]): Question {
  const [changes, others] = [moves.filter((it) => it.promotion), moves.filter((it) => !it.promotion)];
  const verb = changes.some(isDemotion) ? "demote" : "promote";
  const wordsFor = ({ promotion }: Move) => {
    if (!promotion) return others.length === 1 ? `do not ${verb}` : undefined;
    return changes.length === 1 ? verb : promotion;
  };
  const subject = `${capitalised(verb)} the ${piece.kind}`;
  return {
    heading: others.length > 1 ? "Which move?" : others.length === 1 ? `${subject}?` : `${subject} to`,
    answers: [...changes, ...others].map((move) => ({
      move,
      becomes: pieceAfter(move, piece),
      words: capitalised(wordsFor(move) ?? "") || move.recordText,
    })),
  };
}
