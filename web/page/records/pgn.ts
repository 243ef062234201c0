// PGN and PDN, which share their shape: tags in brackets, then moves, then a result.

import type { Side } from "nihilo";
import type { Timeline } from "../timeline.js";
import { resultText } from "../words.js";
import { type WrittenGame, blankGame, keptTags, quote } from "./record.js";

const square = String.raw`[a-j]?\d{1,2}`;
const tokens = new RegExp(
  [
    String.raw`\[\s*(?<tag>\w+)\s*["“](?<value>.{0,2000}?)["”]\s*\]`,
    String.raw`(?<ignored>\{[^}]*\}|[;%].*|\$\d+)`,
    String.raw`(?<number>\d{1,6}) ?(?<dots>[.…][.… ]*)`,
    // Draughts moves may be padded, as in "1- 6".
    String.raw`(?<word>${square}(?: ?[-x:] ?${square}){1,30}(?=[\s!?*{(]|$)|[^\s{}()[\];$,]+)`,
    String.raw`(?<mark>\{[^]*|[()[\]}])`,
  ].join("|"),
  "g",
);

const winners = new Map<string, Side | null>([
  ...["1-0", "2-0"].map((text) => [text, 0] as const),
  ...["0-1", "0-2"].map((text) => [text, 1] as const),
  ...["1/2-1/2", "1-1", "1/2", "½-½"].map((text) => [text, null] as const),
]);

export function winnerOf(result: string | undefined): Side | null | undefined {
  return winners.get(plainWord(result ?? ""));
}

/** Without the typography of books and web pages. */
function plainWord(word: string): string {
  return word
    .slice(0, 200)
    .replace(/[‐-—−]/g, "-")
    .replace(/[♔-♟]/g, (figure) => "KQRBN "[(figure.charCodeAt(0) - "♔".charCodeAt(0)) % 6] ?? "")
    .replaceAll("×", "x")
    .replace(/ |e\.p\.$|[!?.±∓⩲⩱∞□]+$/g, "");
}

/** Comments and variations are left out. */
export function splitPgn(text: string): WrittenGame[] {
  const games: WrittenGame[] = [];
  let game = blankGame();
  let [depth, starred] = [0, false];
  const finish = () => {
    if (depth > 0) game.fault ??= "a variation opens with ( and never closes";
    if (game.winner === undefined) game.winner = winnerOf(game.tags.get("result"));
    game.position = game.tags.get("fen") || game.tags.get("setup")?.match(/.*:.*/)?.[0];
    if (game.tags.size > 0 || game.moves.length > 0 || game.fault) games.push(game);
    [game, depth, starred] = [blankGame(), 0, false];
  };
  const readWord = (word: string) => {
    // A star ends an unfinished game, but in PDN it may also mark a forced move.
    starred = word === "*";
    const isResult = winners.has(word) || (!starred && word === game.tags.get("result"));
    if (isResult) game.winner = winners.get(word);
    if (isResult) finish();
    else if (/[\p{L}\d]|^--$/u.test(word) && !/^\d{1,3}$/.test(word)) game.moves.push(word);
  };

  for (const { groups = {} } of text.matchAll(tokens)) {
    const { tag, value = "", number, dots = "", word, mark } = groups;
    if (tag) {
      if (
        game.moves.length > 0 ||
        starred ||
        (/^(event|fen)$/i.test(tag) && game.tags.has(tag.toLowerCase()))
      )
        finish();
      game.tags.set(tag.toLowerCase(), value.replace(/\\(["\\])/g, "$1").trim());
    } else if (mark === "(" || (mark === ")" && depth > 0)) {
      depth += mark === "(" ? 1 : -1;
    } else if (mark) {
      game.fault ??= mark.startsWith("{")
        ? "a comment opens with { and never closes"
        : `${quote(mark)} is out of place`;
    } else if (number && depth === 0) {
      const beginsAgain = number === "1" && dots.trim() === "." && game.moves.length > 0;
      if (beginsAgain && (starred || game.tags.size === 0)) finish();
      if (game.moves.length === 0) game.firstNumber = Number(number);
    } else if (word && depth === 0) {
      readWord(plainWord(word));
    }
  }
  finish();
  return games;
}

function wrapped(items: string[]): string {
  const lines: string[] = [];
  for (const item of items) {
    const longer = `${lines.at(-1)} ${item}`;
    if (lines.length > 0 && longer.length < 80) lines[lines.length - 1] = longer;
    else lines.push(item);
  }
  return lines.join("\n");
}

export function writePgn(timeline: Timeline, tags: Record<string, string>, isUsualStart: boolean): string {
  const { engine } = timeline;
  const { format, variant } = engine.game.record;
  const winner = timeline.visit(timeline.length, () => timeline.winner());
  const result = winner === undefined ? "*" : resultText(engine.game, winner);

  // The first seven are required, in this order.
  const all = new Map(keptTags.slice(0, 6).map((name) => [name, name === "Date" ? "????.??.??" : "?"]));
  all.set("Result", result);
  for (const [name, value] of Object.entries(tags)) all.set(name, value);
  if (variant) all.set(format === "pgn" ? "Variant" : "GameType", variant);
  if (!isUsualStart || (format === "pgn" && variant)) {
    if (format === "pgn") all.set("SetUp", "1");
    all.set(
      "FEN",
      timeline.visit(0, () => engine.recordPosition()),
    );
  }
  const header = [...all].map(([name, value]) => `[${name} "${value.replace(/["\\]/g, "\\$&")}"]\n`).join("");
  const moves = timeline.numbered(timeline.moves(), 0, (move) => move.recordText);
  // PDN 3.0 has the result in the tag alone.
  return `${header}\n${wrapped([...moves, format === "pgn" ? result : "*"])}\n`;
}
