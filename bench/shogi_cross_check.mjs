// Checks shogi's legal moves, successors and CSA text against tsshogi, along random games.
// Usage: node bench/shogi_cross_check.mjs PATH/TO/node_modules/tsshogi PATH/TO/shogi_dump [GAMES]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { createInterface } from "node:readline";

const [packagePath, dumpPath, games = "1000"] = process.argv.slice(2);
if (!dumpPath) {
  console.error("usage: node shogi_cross_check.mjs TSSHOGI_FOLDER SHOGI_DUMP [GAMES]");
  process.exit(2);
}
const { Position, Square, formatCSAMove, handPieceTypes, importCSA } = createRequire(import.meta.url)(
  resolve(packagePath),
);
const totals = { games: 0, positions: 0, moves: 0, disagreements: 0 };

// tsshogi judges moves but does not list them, so offer it every drop, and every attack with and without promotion.
function legalMoves(position) {
  const held = handPieceTypes.filter((kind) => position.hand(position.color).count(kind) > 0);
  const legal = [];
  for (const target of Square.all) {
    const candidates = held.map((kind) => position.createMove(kind, target));
    for (const origin of position.listAttackers(target)) {
      if (position.board.at(origin).color !== position.color) continue;
      const move = position.createMove(origin, target);
      candidates.push(move, move.withPromote());
    }
    for (const move of candidates) {
      if (position.isValidMove(move)) legal.push(move.usi);
    }
  }
  return legal;
}

function compare(what, sfen, ours, theirs) {
  if (ours === theirs) return;
  totals.disagreements++;
  console.error(`${what} in ${sfen}\n  nihilo:  ${ours}\n  tsshogi: ${theirs}`);
}

const dump = spawn(dumpPath, [games], { stdio: ["ignore", "pipe", "inherit"] });
const closed = once(dump, "close");
let position = new Position();
let ply = 1;
for await (const line of createInterface({ input: dump.stdout })) {
  const [sfen, csa, moveList, played, playedCsa] = line.split("\t");
  const moves = moveList.split(" ").filter(Boolean);
  totals.positions++;
  totals.moves += moves.length;
  compare("position", sfen, sfen, position.getSFEN(ply));
  compare("moves", sfen, moves.sort().join(" "), legalMoves(position).sort().join(" "));
  // A sample of the positions, because importing a record is slow.
  if (ply % 16 === 1)
    compare("CSA position", sfen, sfen, importCSA(csa.replaceAll(",", "\n")).position?.getSFEN(ply));
  if (played) {
    const move = position.createMoveByUSI(played);
    compare("CSA move", sfen, playedCsa, formatCSAMove(move));
    position.doMove(move);
    ply++;
  } else {
    totals.games++;
    position = new Position();
    ply = 1;
  }
}
const [status] = await closed;
console.log(JSON.stringify(totals));
process.exitCode = status === 0 && totals.games === Number(games) && totals.disagreements === 0 ? 0 : 1;
