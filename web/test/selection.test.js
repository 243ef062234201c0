// From clicks to moves, without a browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Nihilo } from "nihilo";
import { questionAbout } from "../site/board/chooser.js";
import { Routes } from "../site/board/routes.js";
import { Selection } from "../site/board/selection.js";
import { ownRules } from "./native.js";

const nihilo = await Nihilo.load();

function selectionIn(engine, places = []) {
  const selection = new Selection(new Routes(engine, engine.legalMoves()));
  return { selection, move: places.map((place) => selection.click(place)).at(-1) };
}

function clicked(game, position, names) {
  const engine = nihilo.createEngine(game, { tableBytes: 1 });
  engine.setPosition(position);
  const { squares } = engine.board();
  const places = names.split(" ").map((name) => squares.findIndex((it) => it.name === name));
  return selectionIn(engine, places).move?.recordText;
}

test("every legal route of a jump works, and no other", () => {
  for (const landing of ["32", "28", "23"])
    assert.equal(clicked("international", "W:WK46:B37,19", `46 ${landing} 10`), "46x10");
  assert.equal(clicked("international", "W:WK46:B37,19", "46 41 10"), undefined);
  for (const route of ["32 23 12 21 32", "32 21 12 23 32"])
    assert.equal(clicked("international", "W:W32:B17,18,27,28", route), "32x32");
  assert.equal(clicked("russian", "W:Wb6:Bc7,f6", "b6 d8 h4"), "b6:h4"); // It is crowned on the way.
  assert.equal(clicked("turkish", "W:WKa1:Ba3,a6", "a1 a5 a8"), "a1xa8");
  assert.equal(clicked("frisian", "W:W38:B28,12", "38 18 7"), "38x7"); // Up, and then aslant.
  assert.equal(clicked("turkish", "W:Wa2:Ba3,a5", "a2 a4 a6"), "a2xa6");
});

test("a king castles onto its rook or onto its own target, unless it could step there", () => {
  const position = "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1";
  for (const game of ["chess", "chess960"]) {
    assert.deepEqual(
      ["e1 h1", "e1 g1", "e1 a1", "e1 c1"].map((it) => clicked(game, position, it)),
      ["O-O", "O-O", "O-O-O", "O-O-O"],
    );
  }
  assert.equal(clicked("chess960", "4k3/8/8/8/8/8/8/5K1R w H - 0 1", "f1 g1"), "Kg1");
  assert.equal(clicked("chess960", "4k3/8/8/8/8/8/8/5K1R w H - 0 1", "f1 h1"), "O-O");
});

test("moves between the same places are told apart in words and pictures", () => {
  const asked = (game, position, from, to) => {
    const engine = nihilo.createEngine(nihilo.defineGame(ownRules, game), { tableBytes: 1 });
    engine.setPosition(position);
    const { squares, held } = engine.board();
    const indexOf = (name) => squares.findIndex((it) => it.name === name);
    const piece = from ? squares[indexOf(from)].piece : held[0];
    const { selection } = selectionIn(engine, [from ? indexOf(from) : piece.kind, indexOf(to)]);
    const { answers } = questionAbout(piece, selection.choices);
    return answers.map(({ words, becomes }) => `${words} ${becomes.label.toUpperCase()}`).sort();
  };
  assert.deepEqual(asked("skirmish", "6/P4k/6/6/5K/6[] w - - 2+2 0 1", "a5", "a6"), ["Piece w W", "Queen Q"]);
  assert.deepEqual(asked("turncoat", "4k/1+S3/5/5/K4[] w - - 0 1", "b4", "b5"), [
    "Demote S",
    "Do not demote +S",
  ]);
  assert.deepEqual(asked("turncoat", "4k/5/5/5/K4[S] w - - 0 1", "", "b2"), [
    "Do not promote S",
    "Promote +S",
  ]);
});

/** The moves at the ends of all the hops that are offered after `places`. None may be a dead end. */
function reachable(engine, places) {
  const { selection, move } = selectionIn(engine, places);
  if (move || selection.choices.length > 0) return (move ? [move] : selection.choices).map((it) => it.text);
  assert.ok(selection.next.length > 0, `${engine.position()}: ${places}`);
  return selection.next.flatMap(({ place }) => reachable(engine, [...places, place]));
}

test("among scattered kings, the offered hops lead to exactly the legal moves", () => {
  let seed = 1;
  const random = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  const games = [...nihilo.games, nihilo.defineGame(ownRules, "thai")];
  for (const game of games.filter(({ record }) => record.format === "pdn")) {
    const { name } = game;
    const engine = nihilo.createEngine(game, { tableBytes: 1 });
    let jumps = 0;
    for (let round = 0; round < 25; round++) {
      const free = engine.board().squares.flatMap((square) => square.name || []);
      const kings = (count) => Array.from({ length: count }, () => `K${free.splice(random(free.length), 1)}`);
      engine.setPosition(`W:W${kings(2)}:B${kings({ turkish: 6, frisian: 5, thai: 8 }[name] ?? 9)}`);
      const moves = engine.legalMoves().filter((move) => move.captures.length > 0);
      const found = [...new Set(moves.map((move) => move.path[0]))].flatMap((from) =>
        reachable(engine, [from]),
      );
      assert.deepEqual(new Set(found), new Set(moves.map((move) => move.text)), engine.position());
      jumps += moves.filter((move) => move.captures.length > 1).length;
    }
    assert.ok(jumps > 3, name);
  }
});
