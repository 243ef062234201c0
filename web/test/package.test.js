import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { Nihilo } from "nihilo";
import { ownRules, pathOf, program, randomNetwork } from "./native.js";

const nihilo = await Nihilo.load();
const scratch = mkdtempSync(join(tmpdir(), "nihilo-"));
after(() => rmSync(scratch, { recursive: true }));

function searcherFor(context) {
  const searcher = nihilo.createSearcher();
  context.after(() => searcher.dispose());
  return searcher;
}

const skirmish = nihilo.defineGame(ownRules, "skirmish");
const nativeNodes = (name, net, depth) => program("bench", name, "--depth", `${depth}`, "--net", net).nodes;

test("the games are the native program's", () => {
  const names = (games) => games.map(({ name }) => name).sort();
  const own = nihilo.gamesInRules(ownRules);
  assert.deepEqual(
    names(nihilo.games),
    names(program("games").games).filter((name) => !own.includes(name)),
  );
});

for (const game of [...nihilo.games, skirmish]) {
  test(`${game.name}: the moves and the nodes of bench are the native program's`, () => {
    const engine = nihilo.createEngine(game);
    assert.equal(engine.bench(4), nativeNodes(game.name, "classical", 4));
    for (let ply = 0; ply < 12 && !engine.verdict(); ply++) engine.play(engine.search({ level: 1 }).move);
    engine.undo();
    const texts = engine.legalMoves().map((move) => move.text);
    assert.deepEqual(texts.sort(), program("moves", game.name, "--fen", engine.position()).moves.sort());
    engine.dispose();
  });
}

// One game for each way of making a network's inputs.
for (const game of ["chess", "international", "turkish", "shogi", "frisian", skirmish]) {
  const name = game.name ?? game;
  test(`${name}: bench counts the native program's nodes with networks too`, async () => {
    const engine = nihilo.createEngine(game);
    const file = join(scratch, "network.nnue");
    const agrees = (network, depth) => {
      writeFileSync(file, network);
      engine.loadNetwork(network);
      const nodes = nativeNodes(name, file, depth);
      // Some random networks cost a hundred times the usual nodes.
      if (nodes > 100_000) return false;
      assert.equal(engine.bench(depth), nodes, engine.evaluationName());
      return true;
    };
    if (nihilo.hasDefaultNetwork(game)) assert.ok(agrees(await nihilo.defaultNetwork(game), 5));
    for (const architecture of ["psq-64", "psq-64-16-16", "psq-128-16-32-pair"]) {
      assert.ok([0, 1, 2, 3, 4].some((seed) => agrees(randomNetwork(name, architecture, seed), 3)));
      assert.equal(engine.evaluationName(), architecture);
    }
  });
}

test("a network alone gives its game, also in a worker, and other rules refuse it", async (context) => {
  const network = randomNetwork("skirmish", "psq-16");
  const [engine, searcher] = [nihilo.createEngineFromNetwork(network), searcherFor(context)];
  assert.deepEqual([engine.game, engine.evaluationName()], [skirmish, "psq-16"]);
  engine.play("c2c3");
  assert.deepEqual(await searcher.search(engine, { depth: 3 }), engine.search({ depth: 3 }));

  const namesake = nihilo.defineGame(ownRules.replace("w:WD", "w:N"), "skirmish");
  assert.throws(() => nihilo.createEngine(namesake, { network }), {
    code: "bad network",
    message: /other rules/,
  });
  for (const game of [skirmish, namesake]) {
    const plain = nihilo.createEngine(game);
    assert.deepEqual(await searcher.search(plain, { depth: 3 }), plain.search({ depth: 3 }));
  }
  assert.throws(() => nihilo.gameOfNetwork(network.subarray(0, -1)), { code: "bad network" });
  for (const name of ["english", "atomic"]) {
    const builtIn = nihilo.games.find((game) => game.name === name);
    assert.deepEqual(nihilo.gameOfNetwork(randomNetwork(name, "psq-16")), builtIn);
  }
});

test("rules are listed and read, and a fault stops only its own game", async () => {
  assert.deepEqual(nihilo.gamesInRules(ownRules), ["skirmish", "turncoat", "thai", "broken"]);
  const line = ownRules.split("\n").findIndex((it) => it.startsWith("<img")) + 1;
  assert.throws(() => nihilo.defineGame(ownRules), {
    code: "bad rules",
    message: new RegExp(`:${line}: '<img`),
  });
  assert.throws(() => nihilo.defineGame(ownRules, "go"), { code: "bad rules", message: /'go'/ });
  assert.deepEqual(nihilo.defineGame(skirmish.rules), skirmish);
  assert.deepEqual(nihilo.defineGame(`\ufeff${ownRules.replaceAll("\n", "\r\n")}`, "skirmish"), skirmish);

  const { goals, checksToWin, squares } = nihilo.createEngine(skirmish).board();
  assert.deepEqual(goals[1].map((index) => squares[index].name).sort(), ["a1", "b1", "c1", "d1", "e1", "f1"]);
  assert.deepEqual(checksToWin, [2, 2]);
  // The name of a built-in game does not bring its network.
  assert.equal(await nihilo.defaultNetwork(nihilo.defineGame("[shogi:minishogi]\n")), undefined);
});

test("the package has the library's version", () => {
  assert.equal(JSON.parse(readFileSync(pathOf("web/package.json"))).version, nihilo.version);
});

test("a multiple jump has its path and its captures", () => {
  const engine = nihilo.createEngine("english");
  engine.setPosition("W:W30:B17,18,25,26");
  const { squares } = engine.board();
  const names = (indices) => indices.map((index) => squares[index].name).join(" ");
  const jumps = engine.legalMoves().map((move) => `${names(move.path)} takes ${names(move.captures)}`);
  assert.deepEqual(jumps.sort(), ["30 21 14 takes 25 17", "30 23 14 takes 26 18"]);
});

test("bad input throws a named error, and changes nothing", () => {
  assert.throws(() => nihilo.createEngine("go"), { code: "unknown game", message: /shogi/ });
  const engine = nihilo.createEngine("chess");
  const start = engine.position();
  const foreign = randomNetwork("english", "psq-16");
  assert.throws(() => engine.setPosition("4k3/8/8/8/8/8/8/8 w - - 0 1"), { code: "bad position" });
  assert.throws(() => engine.play("e2e5"), { code: "bad move", message: /e2e5/ });
  assert.throws(() => engine.play("e2e4\0x"), { code: "bad move" });
  assert.throws(() => engine.undo(), { code: "bad move" });
  assert.throws(() => engine.loadNetwork(foreign), { code: "bad network", message: /english/ });
  assert.throws(() => engine.search({ level: 0.5 }), { code: "bad argument", message: /level/ });
  assert.equal(engine.position(), start);
  engine.dispose();
  assert.throws(() => engine.position(), { message: /disposed/ });
});

test("a mate is found, and ends the game", () => {
  const engine = nihilo.createEngine("chess");
  for (const move of ["f3", "e7e5", "g4"]) engine.play(move);
  const { move, pliesToEnd } = engine.search({ depth: 3 });
  assert.deepEqual([move, pliesToEnd, engine.verdict()], ["d8h4", 1, null]);
  engine.play(move);
  assert.deepEqual(engine.verdict(), { winner: 1, reason: "checkmate" });
  assert.throws(() => engine.search(), { code: "game over" });
});

test("castling says where both pieces land", () => {
  const engine = nihilo.createEngine("chess960");
  engine.setPosition("1r4kr/8/8/8/8/8/8/1R4KR w HBhb - 0 1");
  assert.deepEqual(engine.play("O-O-O").castling, { kingTo: 58, rookFrom: 57, rookTo: 59 });
  assert.equal(engine.play("Kg7").castling, null);
});

test("MultiPV gives the best moves in order, also in a worker and while it searches", async (context) => {
  const engine = nihilo.createEngine("chess");
  engine.setPosition("6k1/5ppp/8/3n4/8/8/B7/1R2K3 w - - 0 1");
  const counts = new Set();
  const limits = { depth: 4, variations: 3 };
  const result = await searcherFor(context).search(engine, limits, (it) => counts.add(it.variations.length));
  assert.deepEqual(result, engine.search(limits));
  assert.deepEqual([...counts], [3]);
  const [mate, second, third] = result.variations;
  assert.deepEqual([result.move, mate.line, mate.pliesToEnd, mate.outlook.win], ["b1b8", ["b1b8"], 1, 1]);
  assert.ok(mate.score > second.score && second.score >= third.score && second.move !== third.move);
  assert.equal(engine.search({ depth: 1 }).variations.length, 1);
  assert.equal(engine.search({ depth: 1, variations: 256 }).variations.length, engine.legalMoves().length);
  assert.throws(() => engine.search({ variations: 0 }), { code: "bad argument", message: /variations/ });
});

test("a man more shows as about 100, and the chances add up", async () => {
  const network = await nihilo.defaultNetwork("international");
  const engine = nihilo.createEngine("international", { network });
  engine.setPosition("W:W31-50:B1-19");
  const { score, outlook } = engine.search({ depth: 6 });
  assert.ok(outlook.score > 50 && outlook.score < 200 && outlook.win > outlook.loss, JSON.stringify(outlook));
  assert.equal(Math.round(1000 * (outlook.win + outlook.draw + outlook.loss)), 1000);
  assert.deepEqual(engine.outlook(score), outlook);
  // A network's score of 100 is a 58% expectation.
  assert.deepEqual(
    [100, 0, -100].map((lead) => Math.round(100 * engine.outlook(lead).expected)),
    [58, 50, 42],
  );
});

test("there are levels between the whole ones, and in chess they have ratings", () => {
  const engine = nihilo.createEngine("chess");
  const [low, middle, high] = [7, 7.5, 8].map((level) => {
    engine.reset();
    return { nodes: engine.search({ level }).nodes, rating: engine.rating(level) };
  });
  assert.ok(low.nodes <= middle.nodes && middle.nodes <= high.nodes && low.nodes < high.nodes);
  assert.ok(low.rating < middle.rating && middle.rating < high.rating);
  assert.ok(Math.abs(engine.levelForRating(middle.rating) - 7.5) < 0.02);
  const shogi = nihilo.createEngine("shogi");
  assert.deepEqual([shogi.rating(5), shogi.levelForRating(1500)], [null, null]);
});

test("play can go on past a repetition, also in a worker, but not past a mate", async (context) => {
  const engine = nihilo.createEngine("chess");
  for (const move of "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8".split(" ")) engine.play(move);
  assert.throws(() => engine.play("f3"), { code: "game over" });
  engine.playOn();
  const searcher = searcherFor(context);
  assert.equal((await searcher.search(engine, { depth: 1 })).depth, 1);
  for (const move of ["f3", "e5", "g4"]) engine.play(move);
  engine.play((await searcher.search(engine, { depth: 2 })).move);
  engine.playOn();
  assert.equal(engine.verdict().reason, "checkmate");
});

test("the clock or the progress callback ends a search, and the engine stays usable", () => {
  const engine = nihilo.createEngine("chess");
  assert.ok(engine.search({ depth: 100, milliseconds: 20 }).depth < 100);
  assert.ok(engine.search({ depth: 100 }, ({ depth }) => depth === 3 && "stop").depth >= 3);
  assert.throws(() => engine.search({ depth: 100 }, () => engine.undo()), { message: /searching/ });
  assert.equal(engine.search({ depth: 2 }).depth, 2);
});

test("a worker searches as the engine does, with its network and its moves", async (context) => {
  const engine = nihilo.createEngine("shogi", { network: randomNetwork("shogi", "psq-32") });
  engine.play("7g7f");
  assert.deepEqual(await searcherFor(context).search(engine, { depth: 4 }), engine.search({ depth: 4 }));
});

test("a worker's search can be stopped or cancelled, and the next one works", async (context) => {
  const [engine, searcher] = [nihilo.createEngine("international"), searcherFor(context)];
  const stopped = await searcher.search(engine, { depth: 100 }, ({ depth }) => depth === 4 && "stop");
  assert.equal(stopped.depth, 4);
  engine.play(stopped.move);

  const cancelled = assert.rejects(searcher.search(engine, { depth: 100 }), { name: "AbortError" });
  const stoppedAtOnce = searcher.search(engine, { depth: 100 });
  searcher.stop();
  await cancelled;
  assert.equal((await stoppedAtOnce).depth, 1);
  await assert.rejects(searcher.search(engine, { level: 11 }), { code: "bad argument" });
});

test("the example plays a whole game", () => {
  // From this folder, "nihilo" names the package itself.
  const options = {
    cwd: pathOf("web"),
    input: readFileSync(pathOf("examples/js/play.mjs")),
    encoding: "utf8",
  };
  assert.match(
    execFileSync(process.execPath, ["--input-type=module"], options),
    /\n(Level \d wins|Draw): \w/,
  );
});

test("only Chess960 has more than one start", () => {
  for (const { name } of nihilo.games) {
    const engine = nihilo.createEngine(name);
    const starts = new Set([engine.position()]);
    for (let i = 0; i < 5; i++) {
      engine.setRandomStart();
      starts.add(engine.position());
    }
    assert.equal(starts.size > 1, name === "chess960", name);
    engine.dispose();
  }
});
