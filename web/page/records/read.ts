// Reads pasted text and files: finds the games in them, works out which rules each follows, and checks its moves.

import { type Engine, type Game, type Nihilo, NihiloError, type Side } from "nihilo";
import { type GameKey, keyOf } from "../games.js";
import { isCsa, splitCsa } from "./csa.js";
import { splitPgn } from "./pgn.js";
import { type GameRecord, type WrittenGame, blankGame, keptTags, quote } from "./record.js";
import { turned } from "./turned.js";
import { possibleGames } from "./variants.js";

export const maxTextLength = 10_000_000;
const maxPlies = 2000;

/** A file's text, however it was saved. */
export function decode(bytes: Uint8Array): string {
  const as = (encoding: string, fatal = false) => new TextDecoder(encoding, { fatal }).decode(bytes);
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return as("utf-16le");
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return as("utf-16be");
  try {
    return as("utf-8", true);
  } catch {
    const japanese = as("shift_jis");
    return isCsa(japanese) || isKif(japanese) ? japanese : as("windows-1252");
  }
}

const isKif = (text: string) => /手合割|手数-+指手/.test(text);

const hasTags = (text: string) => /^[ \t]*\[\w+ +"/m.test(text);

/** A rules file has a line such as [name] or [name:parent]. */
export function isRules(text: string): boolean {
  return /^\uFEFF?[ \t]*\[[^[\]"“%\n]{1,200}\][ \t\r]*([#;]|$)/m.test(text) && !hasTags(text);
}

/** A position alone, or with moves as in UCI and USI. */
const positionLine =
  /^(?:position )?(?:s?fen:? )?(?:startpos|(\S+\/\S+\/\S+\/.*?|\S+ [wb] [-\w]+ [-\w]+ \d.*?|[WB] ?:.*?))(?: moves\b(.*))?$/i;

export function splitGames(pasted: string): WrittenGame[] {
  if (pasted.length > maxTextLength) throw new Error("the text has more than 10 million characters");
  const text = pasted.replace(/\r\n?/g, "\n").trim();
  if (!hasTags(text)) {
    if (isCsa(text)) return splitCsa(text);
    if (isKif(text)) throw new Error("this is KIF, which the page cannot read. Export the game as CSA");
    const line = text.replace(/\s+/g, " ").replace(/^"(.*)"$/, "$1");
    const mayBePosition = line.length < 20 * maxPlies && !/^[[{]|^\S{200}/.test(line);
    const [whole, position, moves = ""] = (mayBePosition && positionLine.exec(line)) || [];
    if (whole) return [{ ...blankGame(), position, moves: moves.split(" ").filter(Boolean) }];
  }
  return splitPgn(text);
}

/** How far a game could be read by one set of rules. */
class Refusal extends Error {
  constructor(
    message: string,
    readonly reach: number,
  ) {
    super(message);
  }
}

/** The captures that a text such as "4x22" may stand for. */
function capturesWithEnds(engine: Engine, text: string): string[] {
  const { squares } = engine.board();
  const ends = text
    .split(/[-x:]/)
    .map((name) => name.replace(/^0/, ""))
    .join();
  const endsOf = (path: number[]) => [path[0], path.at(-1)].map((index) => squares[index ?? -1]?.name).join();
  return engine.legalMoves().flatMap(({ path, text }) => (endsOf(path) === ends ? [text] : []));
}

/** Of several captures, the one after which the game reads on furthest. */
function captureThatFits(engine: Engine, captures: string[], later: string[]): string | undefined {
  const reaches = captures.map((capture) => {
    let played = 0;
    try {
      for (const text of [capture, ...later]) {
        engine.playOn();
        engine.play(text);
        played++;
      }
    } catch (error) {
      if (!(error instanceof NihiloError)) throw error;
    }
    for (let ply = 0; ply < played; ply++) engine.undo();
    return played;
  });
  const furthest = captures.filter((_, nth) => reaches[nth] === Math.max(...reaches));
  return furthest.length === 1 ? furthest[0] : undefined;
}

function playMove(engine: Engine, moves: string[], ply: number): void {
  engine.playOn();
  try {
    engine.play(moves[ply] ?? "");
  } catch (error) {
    const fitting = captureThatFits(engine, capturesWithEnds(engine, moves[ply] ?? ""), moves.slice(ply + 1));
    if (!fitting) throw error;
    engine.playOn();
    engine.play(fitting);
  }
}

/** A PDN FEN may have a count of quiet plies and a move number, which the library does not write back. */
function counters({ position = "", firstNumber = 1 }: WrittenGame): string {
  const number = /:F(\d+)/i.exec(position)?.[1] ?? firstNumber;
  return (/:H\d+/i.exec(position)?.[0] ?? "") + (Number(number) > 1 ? `:F${number}` : "");
}

function replay(engine: Engine, written: WrittenGame): GameRecord {
  const { game } = engine;
  let ply = -1;
  try {
    engine.setPosition(written.position);
    for (ply = 0; ply < written.moves.length; ply++) playMove(engine, written.moves, ply);
  } catch (error) {
    if (!(error instanceof NihiloError)) throw error;
    const last = written.moves[ply - 1];
    const where =
      ply < 0 ? "the position" : last ? `after ${quote(last)}, at ply ${ply + 1}` : "the first move";
    throw new Refusal(`${game.title}, ${where}: ${error.message}`, ply > 0 || written.position ? ply + 1 : 0);
  }
  const { start, moves } = engine.history();
  const { winner } = written;
  const tags = keptTags.flatMap((name) => {
    const value = written.tags
      .get(name.toLowerCase())
      ?.replace(/\p{Cc}/gu, " ")
      .slice(0, 200);
    return value && !/^[?.]+$/.test(value) ? [[name, value]] : [];
  });
  return {
    ...keyOf(game),
    start: start + (game.record.format === "pdn" ? counters(written) : ""),
    moves,
    winner: typeof winner === "string" ? ((engine.mover() ^ Number(winner === "waiter")) as Side) : winner,
    tags: Object.fromEntries(tags),
  };
}

/** Takes the first of `games` whose rules the game follows. The error is from those that it follows longest. */
export function recordIn(nihilo: Nihilo, written: WrittenGame, games: Game[]): GameRecord {
  if (written.fault) throw new Error(written.fault);
  if (written.moves.length > maxPlies) throw new Error(`the game has more than ${maxPlies} plies`);
  let furthest: Refusal | undefined;
  for (const game of games) {
    const engine = nihilo.createEngine(game, { tableBytes: 1 });
    try {
      return replay(engine, turned(engine, written) ?? written);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!furthest || error.reach > furthest.reach) furthest = error;
    } finally {
      engine.dispose();
    }
  }
  throw furthest;
}

/** A game that does not name its rules is tried as `likeliest` first. It may name one of `known`. */
export function recordOf(
  nihilo: Nihilo,
  written: WrittenGame,
  likeliest: Game,
  known: GameKey[] = [],
): GameRecord {
  if (!written.fault && !written.position && written.moves.length === 0)
    throw new Error("the game has no moves");
  return recordIn(nihilo, written, possibleGames(nihilo, written, likeliest, known));
}
