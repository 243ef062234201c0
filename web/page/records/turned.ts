// In English draughts Black moves first, from the top of the board. Some sites call the first mover White, and name
// the squares from that side. Such a game is read with the board turned half round and the colours swapped.

import { type Engine, NihiloError } from "nihilo";
import type { WrittenGame } from "./record.js";

function turnedSquares(text: string): string {
  const opposite = (names: string, name: string) => names[names.length - 1 - names.indexOf(name)];
  return text.replace(/([a-h])([1-8])|\d+/g, (number, file, rank) =>
    file ? `${opposite("abcdefgh", file)}${opposite("12345678", rank)}` : String(33 - Number(number)),
  );
}

/** The game as the library names it, if it was written the other way. `engine` is at the usual start. */
export function turned(engine: Engine, written: WrittenGame): WrittenGame | undefined {
  const { record, sideNames } = engine.game;
  const { tags, moves, position } = written;
  if (record.format !== "pdn" || sideNames[1] !== "White") return undefined;
  const names = engine.board().squares.flatMap(({ name }) => name || []);
  if (names.length !== 32 || !names.includes("32")) return undefined;
  const [namesSquares, saysSo] = [/^[a-h]/.test(moves[0] ?? ""), tags.get("gametype")?.includes(",W,")];
  const namesTheGame = tags.has("variant") || tags.has("gametype");
  if (!saysSo && !(namesSquares && (position ? tags.has("variant") : namesTheGame))) return undefined;

  const swapped = { white: tags.get("black") ?? "", black: tags.get("white") ?? "" };
  const game = {
    ...written,
    moves: moves.map(turnedSquares),
    tags: new Map([...tags, ...Object.entries(swapped)]),
  };
  try {
    if (position === undefined) {
      engine.parseMove(game.moves[0] ?? ""); // From the usual start, only one way round can be legal.
      return game;
    }
    engine.setPosition(position);
    return {
      ...game,
      position: turnedSquares(engine.position()).replace(/[WB]/g, (it) => (it === "W" ? "B" : "W")),
    };
  } catch (error) {
    if (error instanceof NihiloError) return undefined;
    throw error;
  }
}
