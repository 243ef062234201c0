// Which games a written one may be, by its Variant or GameType tag, or for want of one by the look of it.

import type { Game, Nihilo } from "nihilo";
import { type GameKey, keyOf, ownGames } from "../games.js";
import { type WrittenGame, quote } from "./record.js";

const aliases = new Map([
  ...["960", "frc", "fischerandom", "fischerrandom", "freestyle"].map((it) => [it, "chess960"] as const),
  ...["checkers", "american", "americanenglish"].map((it) => [it, "english"] as const),
  ["threecheck", "3check"],
  ["koth", "kingofthehill"],
  ["americanpool", "pool"],
]);

/** Of a GameType such as "20,W,10,10,N2,0", only the number counts. */
function plainName(tag: string): string {
  const name = tag
    .toLowerCase()
    .replace(/,.*|[^a-z\d]/g, "")
    .replace(/(?<!^|anti)(draughts|checkers|chess)$/, "");
  return aliases.get(name) ?? name;
}

/** These say only that the rules are the usual ones. 99 is Lidraughts' number for a game from a position. */
const isUsual = (tag: string) => ["standard", "normal", "fromposition", "99"].includes(plainName(tag));

const isChessVariant = (game: Game) =>
  game.record.format === "pgn" && (game.rules !== null || game.family !== "chess");

/** It has no drops, hands or check counts, and chess's board and letters. */
function looksLikeChess({ position, moves }: WrittenGame): boolean {
  const hasChessPosition = !position || /^([pnbrqk1-8]+\/){7}[pnbrqk1-8]+( [^+]*)?$/i.test(position);
  return hasChessPosition && !moves.some((move) => move.includes("@"));
}

/** A faulty game of chess must not pass for a variant in which it happens to be legal. */
function guessedGames(nihilo: Nihilo, written: WrittenGame, likeliest: Game): Game[] {
  const { tags } = written;
  const isLikeChess = looksLikeChess(written);
  const others = nihilo.games.filter((game) => !(isLikeChess && isChessVariant(game)));
  // Whatever wrote these tags would also have named a variant.
  const isChess = isLikeChess && (tags.has("event") || tags.has("variant"));
  return [...new Set(isChess && isChessVariant(likeliest) ? [...others, likeliest] : [likeliest, ...others])];
}

/** With the likeliest first. `known` may hold games of the player's own, from the latest back. */
export function possibleGames(
  nihilo: Nihilo,
  written: WrittenGame,
  likeliest: Game,
  known: GameKey[],
): Game[] {
  const [variant, type] = [written.tags.get("variant"), written.tags.get("gametype")];
  const said = (variant || type)?.toLowerCase();
  const own = (said ? ownGames(nihilo, [keyOf(likeliest), ...known]) : []).filter((game) =>
    [game.name, game.title, game.record.variant].some((name) => name.toLowerCase() === said),
  );
  const tag = [variant, type?.match(/^\d.*/)?.[0]].find((it) => it && !isUsual(it));
  if (!tag) return own.length > 0 ? own : guessedGames(nihilo, written, likeliest);

  const name = plainName(tag);
  const builtIn = nihilo.games.filter(
    (game) => name && [game.name, game.title, game.record.variant].map(plainName).includes(name),
  );
  if (own.length + builtIn.length === 0)
    throw new Error(
      `the game is of type ${quote(tag)}, which the page does not know. Open its rules or its network first`,
    );
  // The player's own game may share its name with a built-in one.
  return likeliest.rules ? [...own, ...builtIn] : [...builtIn, ...own];
}
