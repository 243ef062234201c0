// A game in the page's address: ?game=english&position=W:W30:B17,25&moves=30x14&side=1&level=5&result=0-1
// A game that is not built in also has its `rules` there.

import type { Game, Nihilo } from "nihilo";
import { gameOf } from "../games.js";
import { resultText } from "../words.js";
import { winnerOf } from "./pgn.js";
import { recordIn, recordOf } from "./read.js";
import { type GameRecord, blankGame, quote } from "./record.js";

/** The side that the player takes. */
export type Seat = "0" | "1" | "both";

export interface Link {
  game: Game;
  /** None if the link only names the game, or the settings. */
  record?: GameRecord;
  side?: Seat;
  level?: number;
}

/** Nothing, if the address asks for nothing. */
export function readLink(nihilo: Nihilo, query: URLSearchParams): Link | undefined {
  const values = ["game", "rules", "position", "moves", "side", "level"].map(
    (key) => query.get(key) ?? undefined,
  );
  if (values.every((it) => it === undefined)) return undefined;
  const [name, rules, position, moves, side, level] = values;
  const builtIn = () => (name === undefined ? (nihilo.games[0] as Game) : gameOf(nihilo, { game: name }));
  const game = rules ? nihilo.defineGame(rules, name) : builtIn();
  if (side !== undefined && side !== "0" && side !== "1" && side !== "both")
    throw new Error(`the side is ${quote(side)}, not 0, 1 or both`);
  if (level !== undefined && !(Number(level) >= 1 && Number(level) <= 10))
    throw new Error(`the level is ${quote(level)}, not a number from 1 to 10`);

  const link: Link = { game, side, level: level === undefined ? undefined : Number(level) };
  if (!position && !moves) return link;
  const written = {
    ...blankGame(),
    position: position || undefined,
    moves: moves?.split(/[\s,]+/).filter(Boolean) ?? [],
    winner: winnerOf(query.get("result") ?? undefined),
  };
  return {
    ...link,
    record: name || rules ? recordIn(nihilo, written, [game]) : recordOf(nihilo, written, game),
  };
}

export function writeLink(
  { game, record, side, level }: Required<Link>,
  isUsualStart: boolean,
): URLSearchParams {
  const query = new URLSearchParams({ game: game.name });
  // A link that held nothing else would begin Chess960 at a new start.
  if (!isUsualStart || record.moves.length === 0) query.set("position", record.start);
  if (record.moves.length > 0) query.set("moves", record.moves.join(" "));
  if (record.winner !== undefined) query.set("result", resultText(game, record.winner));
  query.set("side", side);
  query.set("level", String(level));
  if (game.rules) query.set("rules", game.rules);
  return query;
}
