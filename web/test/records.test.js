// The page's reading and writing of games, without a browser.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { Nihilo } from "nihilo";
import { judgements } from "../site/assessment.js";
import { keyOf } from "../site/games.js";
import { writeCsa } from "../site/records/csa.js";
import { readLink, writeLink } from "../site/records/link.js";
import { writePgn } from "../site/records/pgn.js";
import { decode, recordOf, splitGames } from "../site/records/read.js";
import { Timeline } from "../site/timeline.js";
import { ownRules, pathOf, program } from "./native.js";

const nihilo = await Nihilo.load();
const scratch = mkdtempSync(join(tmpdir(), "nihilo-"));
after(() => rmSync(scratch, { recursive: true }));

const ownGames = ["skirmish", "turncoat", "thai"].map((name) => nihilo.defineGame(ownRules, name));
const named = (name) => [...nihilo.games, ...ownGames].find((game) => game.name === name);
const readAll = (text, onTheBoard = "chess") =>
  splitGames(text).map((it) => recordOf(nihilo, it, named(onTheBoard), ownGames.map(keyOf)));
const read = (text, onTheBoard) => readAll(text, onTheBoard)[0];
const summary = (record) => `${record.game}: ${record.moves.join(" ")}`;

function write(record) {
  const engine = nihilo.createEngine(named(record.game), { tableBytes: 1 });
  const isUsualStart = engine.position() === record.start;
  return (engine.game.record.format === "csa" ? writeCsa : writePgn)(
    new Timeline(engine, record),
    record.tags,
    isUsualStart,
  );
}

/** These are played to their end, from a later position. */
const playedOut = ["chess960", "english", "international", "shogi", "crazyhouse", "skirmish"];

for (const game of [...nihilo.games, ...ownGames]) {
  test(`${game.name}: a game passes through a text, nihilo analyse and a link`, () => {
    const engine = nihilo.createEngine(game, { seed: 5 });
    const play = (plies) => {
      for (let ply = 0; ply < plies && !engine.verdict(); ply++)
        engine.play(engine.search({ level: 1 }).move);
    };
    for (const pliesBefore of playedOut.includes(game.name) ? [0, 7] : [0]) {
      engine.setRandomStart();
      play(pliesBefore);
      engine.setPosition(engine.position());
      play(pliesBefore ? 400 : 20);
      const { start, moves } = engine.history();
      const tags = { White: 'Zoë "Z" \\', Black: "Bo" };
      const record = { ...keyOf(game), start, moves, winner: engine.verdict()?.winner, tags };
      // CSA has no move number.
      const essence = (it) => [
        it.game,
        it.rules,
        it.start.replace(/(?<=^\S+ [bw] \S+) \d+$/, ""),
        it.moves,
        it.winner,
      ];
      const text = write(record);
      assert.deepEqual([essence(read(text)), read(text).tags.White], [essence(record), tags.White]);
      const query = writeLink({ game, record, side: "1", level: 2.5 }, false);
      assert.deepEqual(essence(readLink(nihilo, new URLSearchParams(`${query}`)).record), essence(record));

      const [file, out] = ["page", "analysed"].map((name) => join(scratch, `${name}.${game.record.format}`));
      writeFileSync(file, text);
      const { games } = program("analyse", file, "--nodes", "30", "--out", out, "--force");
      assert.equal(games[0].moves.length, moves.length);
      assert.deepEqual(essence(read(readFileSync(out, "utf8"))), essence(record));
    }
  });
}

const lichess = `[Event "Rated blitz game"]
[White "Zoë"]
[Black "Bo"]
[Result "0-1"]
[Variant "Standard"]

1. e4 { [%eval 0.2] [%clk 0:03:00] } 1... e5 $1 2. Nf3?! { Inaccuracy (see 1-0). d4 was best. }
(2. d4 exd4 (2... d6 { ) }) 3. Qxd4) 2... Nc6 ; a remark
3.Bc4 Bc5 4. 0-0 +- { White resigns. } 0-1
`;

test("comments, clocks and variations are passed over, however the file was saved", () => {
  const record = read(lichess, "shogi");
  assert.equal(summary(record), "chess: e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1");
  assert.deepEqual([record.winner, record.tags.White], [1, "Zoë"]);
  const savings = [
    Buffer.from(`\ufeff${lichess.replaceAll("\n", "\r\n")}`),
    Buffer.from(`\ufeff${lichess}`, "utf16le"),
    Buffer.from(lichess.replaceAll("\n", "\r"), "latin1"),
  ];
  for (const bytes of savings) assert.deepEqual(read(decode(bytes)), record);
  assert.deepEqual(readAll(`${lichess}\n${lichess}`), [record, record]);
});

test("the rules are found from the tags, or else from the moves", () => {
  const cases = {
    "1.♘f3 d5 2.g3 ½–½": "chess: g1f3 d7d5 g2g3",
    "position startpos moves e2e4": "chess: e2e4",
    "position startpos moves 7g7f 3c3d": "shogi: 7g7f 3c3d",
    "V2.2\nN+a, b\n$START_TIME:2020/01/01\nPI82HI\n-\n-3334FU,T3\n'** 30\n+7776FU\nT1\n%TORYO":
      "shogi: 3c3d 7g7f",
    "1. 32-28 19-23 2. 28x19 * 14x23 2-0": "international: 32-28 19-23 28x19 14x23",
    "1. 9 -14 22- 18 2. 05-09": "english: 9-14 22-18 5-9",
    '[GameType "25,W,8,8,A0,0"]\n1. c3-d4 f6-e5 2. d4:f6 *': "russian: c3-d4 f6-e5 d4:f6",
    '[GameType "99"]\n[FEN "W:W28,33:B17,19:H0:F1"]\n1. 28-22 17x39 0-2': "international: 28-22 17x39",
    '[Variant "American/English"]\n1. e3-f4 d6-c5 1-0': "english: 10-14 23-19",
    '[GameType "21"]\n[FEN "W:W30:B17,18,25,26"]\n1... 30x14 2. 17-21': "english: 30x23x14 17-21",
    '[FEN "4k3/8/8/8/8/8/8/4K2R w K - 0 1"]': "chess: ",
    "W:W31,32:B1": "english: ",
    '[Variant "Three-check"]\n1. e4': "3check: e2e4",
    '[Variant "King of the Hill"]\n1. e4': "kingofthehill: e2e4",
    '[Variant "Antidraughts"]\n[GameType "20"]\n1. 32-28': "antidraughts: 32-28",
    "1. e4 d5 2. exd5 Qxd5 3. @e4": "crazyhouse: e2e4 d7d5 e4d5 d8d5 P@e4",
    "rbsgk/4p/5/P4/KGSBR[] w - - 0 1": "minishogi: ",
  };
  for (const [text, expected] of Object.entries(cases)) assert.equal(summary(read(text)), expected, text);
  assert.equal(read("W:W31,32:B1", "international").game, "international");
  assert.equal(read("1. e4 e5", "atomic").game, "atomic");
  assert.equal(read(lichess, "atomic").game, "chess");
});

test("a game goes on past a repetition that nobody claimed", () => {
  const record = read("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 *");
  assert.match(write(record), /4\. Ng1 Ng8 5\. e4 \*\n$/);
  assert.match(write(read("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 0-1")), /Ng8 0-1\n$/);
});

test("a draughts game keeps its first move's number", () => {
  assert.match(
    write(read('[GameType "20"]\n[FEN "B:W33:B17"]\n23... 17-21 24. 33-28 *')),
    /^23\.\.\. 17-21 24\. 33-28/m,
  );
});

test("a bad text is refused with its cause", () => {
  const cases = {
    "1. e4 e5 2. Ke3": /Chess, after 'e5', at ply 3: 'Ke3' is not a legal move/,
    "1. 32-28 19-23 2. 31-27": /International.*compulsory/,
    "1. e4 { unclosed": /never closes/,
    "1. e4 (1. d4 d5": /never closes/,
    '[Variant "Bughouse"]\n1. e4': /'Bughouse', which the page does not know/,
    '[Variant "Breakthrough"]\n[GameType "20"]\n1. 32-28': /Breakthrough/,
    "4k3/8/8/8/8/8/8/R7 w - - 0 1": /^Chess, the position/, // It would be legal in antichess.
    '[GameType "21"]\n[FEN "W:W30:B17,18,25,26"]\n1... 30x14': /ambiguous/,
    "手合割：平手\n1 ７六歩(77)": /KIF/,
    [`1. ${"Nf3 Nf6 Ng1 Ng8 ".repeat(501)}`]: /more than 2000 plies/,
    [" ".repeat(10_000_001)]: /10 million/,
  };
  for (const [text, message] of Object.entries(cases)) assert.throws(() => read(text), { message });
  for (const query of ["game=go", "side=2", "level=11", "level=", "game=shogi&moves=e4"])
    assert.throws(() => readLink(nihilo, new URLSearchParams(query)), Error, query);
});

test("the marks have the thresholds of nihilo analyse", () => {
  const manual = readFileSync(pathOf("docs/analysis.md"), "utf8");
  for (const { name, loss } of judgements)
    assert.match(manual, new RegExp(`${name}\` \\| ${Math.round(loss * 100)} or more`));
});
