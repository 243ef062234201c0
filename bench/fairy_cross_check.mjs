// Checks chess-like games against ffish, Fairy-Stockfish's library, along seeded random games: legal moves, FENs,
// SAN and results. It also says how many sections load, and which keys stop the rest.
// Usage: node bench/fairy_cross_check.mjs PATH/TO/node_modules/ffish PATH/TO/fairy_dump [NAME...]
//            [--rules FILE] [--games 10] [--plies 400]
// Without --rules it takes the built-in sections, and without names all of them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rules: { type: "string" },
    games: { type: "string", default: "10" },
    plies: { type: "string", default: "400" },
  },
});
const [packagePath, dumpPath, ...names] = positionals;
if (!dumpPath) {
  console.error(
    "usage: fairy_cross_check.mjs FFISH FAIRY_DUMP [NAME...] [--rules FILE] [--games N] [--plies N]",
  );
  process.exit(2);
}

globalThis.fetch = undefined; // Or ffish would ask the network for its own file.
const ffish = createRequire(import.meta.url)(resolve(packagePath));
await new Promise((ready) => {
  ffish.onRuntimeInitialized = ready;
});

// ffish keeps its own game where a file has one of the same name, so the file's sections get other names.
const renamed = new Map();
if (options.rules) {
  const text = readFileSync(options.rules, "utf8").replace(
    /^\[([^:\]]+)(?::([^\]]+))?\]/gm,
    (_, name, parent) => {
      const inherited = parent ? `:${renamed.get(parent) ?? parent}` : "";
      renamed.set(name, `${name}/${renamed.size}`);
      return `[${renamed.get(name)}${inherited}]`;
    },
  );
  ffish.loadVariantConfig(text);
}

const loaded = new Set();
const disagreeing = new Set();
const spareCheckSigns = new Set();
const refused = {};
const totals = { games: 0, finished: 0, positions: 0, moves: 0 };
let name;
let board;
let history;

const words = (text) => text.split(" ").filter(Boolean);

function disagree(message) {
  if (!disagreeing.has(name)) console.error(`${name}: ${message}`);
  disagreeing.add(name);
}

function compare(what, fen, ours, theirs) {
  if (ours !== theirs) disagree(`${what} in ${fen}\n  nihilo: ${ours}\n  ffish:  ${theirs}`);
}

function compareLists(what, fen, ours, theirs) {
  if (ours.sort().join() === theirs.sort().join()) return;
  const beyond = (list, other) => list.filter((move) => !other.includes(move)).join(" ");
  compare(
    what,
    fen,
    `${ours.length}, with ${beyond(ours, theirs)}`,
    `${theirs.length}, with ${beyond(theirs, ours)}`,
  );
}

// Where ffish writes two moves alike, Nihilo tells them apart with a + before the piece that turns over.
const isTwin = (san) => /^\+|=\+/.test(san);

// ffish may write the sign for a check that a piece's region or screen rules out. Such games are listed apart.
function compareSan(fen, ours, theirs) {
  if (ours.some(isTwin)) return;
  const mended = theirs.map((san) => (ours.includes(san) ? san : san.replace(/[+#]$/, "")));
  compareLists("SAN", fen, ours, mended);
  if (theirs.some((san) => !mended.includes(san))) spareCheckSigns.add(name);
}

function fenOfBoard() {
  try {
    return board.fen();
  } catch {
    return "an exception";
  }
}

function checkPosition([fen, result, moves, played, san, everySan]) {
  totals.positions++;
  totals.moves += words(moves).length;
  if (result !== "*") totals.finished++;
  if (fen !== fenOfBoard()) {
    // To write SAN, ffish plays a move and takes it back, which can damage its board. So replay before judging.
    board.reset();
    for (const move of history) board.push(move);
    compare("FEN", fen, fen, fenOfBoard());
  }
  compareLists("moves", fen, words(moves), words(board.legalMoves()));
  compare("result", fen, result, board.result(true));
  if (everySan) compareSan(fen, words(everySan), words(board.legalMovesSan()));
  if (!played || disagreeing.has(name)) return;
  compareSan(fen, [san], [board.sanMove(played)]);
  board.push(played);
  history.push(played);
}

function startGame(game) {
  if (game !== name) {
    board?.delete();
    name = game;
    board = new ffish.Board(renamed.get(name) ?? name);
    loaded.add(name);
  }
  board.reset();
  history = [];
  if (!disagreeing.has(name)) totals.games++;
}

function noteRefusal([section, message]) {
  const key = /:\d+: (?:\[[^\]]*\]: (?=\w+, (?:inherited|which)))?(\w+)[:,]/.exec(message)?.[1] ?? message;
  refused[key] = [...(refused[key] ?? []), section];
}

const dump = spawn(dumpPath, [options.games, options.plies, options.rules ?? "built-in", ...names], {
  stdio: ["ignore", "pipe", "inherit"],
});
const closed = once(dump, "close");
for await (const line of createInterface({ input: dump.stdout })) {
  const [type, ...fields] = line.split("\t");
  if (type === "refused") noteRefusal(fields);
  if (type === "game") startGame(fields[0]);
  if (type === "fault") disagree(`in ${fields[0]}, Nihilo cannot read back ${fields[1]}`);
  if (type === "position" && !disagreeing.has(name)) checkPosition(fields);
}
const [status] = await closed;
const sections = loaded.size + Object.values(refused).flat().length;
const lists = { disagreeing: [...disagreeing], spareCheckSigns: [...spareCheckSigns], refused };
console.log(JSON.stringify({ sections, loaded: loaded.size, ...totals, ...lists }));
process.exitCode = status === 0 && loaded.size > 0 && disagreeing.size === 0 ? 0 : 1;
