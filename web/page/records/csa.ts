// CSA, the format of shogi games. A line holds statements with commas between: first the names and the position,
// then the moves with their times, and last an ending such as %TORYO.

import type { Timeline } from "../timeline.js";
import { type WrittenGame, blankGame, quote } from "./record.js";

const winners = new Map<string, WrittenGame["winner"]>([
  ["%TORYO", "waiter"], // Resignation.
  ["%TSUMI", "waiter"], // Mate.
  ["%TIME_UP", "waiter"],
  ["%ILLEGAL_MOVE", "waiter"],
  ["%KACHI", "mover"], // A declaration.
  ["%+ILLEGAL_ACTION", 1],
  ["%-ILLEGAL_ACTION", 0],
  ["%SENNICHITE", null], // Repetition.
  ["%JISHOGI", null], // Impasse.
  ["%HIKIWAKE", null],
  ["%MAX_MOVES", null],
]);

/** By the reasons of the library's verdicts. */
const endings = new Map([
  ["repetition", "%SENNICHITE"],
  ["move limit", "%MAX_MOVES"],
  ["declaration", "%KACHI"],
  ["checkmate", "%TSUMI"],
  ["no legal move", "%TSUMI"],
]);

/** The statements that hold free text, by the tags that they become. */
const captions = { Black: "N+", White: "N-", Event: "$EVENT:", Site: "$SITE:" };

export function isCsa(text: string): boolean {
  return /^[ \t]*(PI(\d\d[A-Z]{2})*|P[1-9+-][ *+\-\dA-Z]{4,200}|[+-]\d{4}[A-Z]{2})[ \t]*(,|'|$)/m.test(text);
}

export function splitCsa(text: string): WrittenGame[] {
  const games: WrittenGame[] = [];
  let game = blankGame();
  const finish = () => {
    if (game.position || game.moves.length > 0 || game.fault) games.push(game);
    game = blankGame();
  };
  const read = (statement: string) => {
    const hasBegun = game.moves.length > 0 || game.tags.has("termination");
    // Files that were joined have no "/" between their games.
    if (statement === "/" || (hasBegun && /^[VNP]/.test(statement))) finish();
    const caption = Object.entries(captions).find(([, prefix]) => statement.startsWith(prefix));
    if (caption) game.tags.set(caption[0].toLowerCase(), statement.slice(caption[1].length));
    else if (/^(P|[+-]$)/.test(statement)) game.position = `${game.position ?? ""}${statement}\n`;
    else if (/^[+-]/.test(statement)) game.moves.push(statement);
    else if (/^%/.test(statement)) end(statement);
    else if (/^[^V$T/#]/.test(statement)) game.fault ??= `${quote(statement)} is not a CSA statement`;
  };
  const end = (statement: string) => {
    if (game.tags.has("termination")) return;
    game.tags.set("termination", statement);
    game.winner = winners.get(statement);
  };

  for (const line of text.split("\n").map((it) => it.trim())) {
    const statements = /^[N$#]/.test(line) ? [line] : (line.split("'")[0] ?? "").split(",");
    for (const statement of statements) read(statement.trim());
  }
  finish();
  return games;
}

/** Most endings name no winner: they say what befell the side to move. */
function ending(timeline: Timeline, stated = ""): string {
  const [winner, verdict] = [timeline.winner(), timeline.engine.verdict()];
  if (winner === undefined) return "%CHUDAN";
  if (winners.has(stated)) return stated;
  const foul = winner === 0 ? "%-ILLEGAL_ACTION" : "%+ILLEGAL_ACTION";
  if (verdict) return endings.get(verdict.reason) ?? foul;
  return winner === null ? "%HIKIWAKE" : winner === timeline.engine.mover() ? foul : "%TORYO";
}

export function writeCsa(timeline: Timeline, tags: Record<string, string>): string {
  const header = Object.entries(captions).filter(([name]) => tags[name]);
  return `${[
    "'CSA encoding=UTF-8",
    "V3.0",
    // A comma would begin a new statement.
    ...header.map(([name, prefix]) => prefix + tags[name]?.replaceAll(",", " ")),
    timeline.visit(0, () => timeline.engine.recordPosition()),
    ...timeline.moves().map((move) => move.recordText),
    timeline.visit(timeline.length, () => ending(timeline, tags.Termination)),
  ].join("\n")}\n`;
}
