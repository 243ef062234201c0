// Reads a match's saved games with tsshogi, which must accept every move and find an ending.
// Usage: node bench/csa_check.mjs PATH/TO/node_modules/tsshogi GAMES.csa
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

const [packagePath, file] = process.argv.slice(2);
if (!file) {
  console.error("usage: node csa_check.mjs TSSHOGI_FOLDER GAMES.csa");
  process.exit(2);
}
const { Move, importCSA } = createRequire(import.meta.url)(resolve(packagePath));

const totals = { games: 0, moves: 0, endings: {} };
for (const text of readFileSync(file, "utf8").split(/^\/\n/m).filter(Boolean)) {
  const name = `game ${++totals.games}`;
  const record = importCSA(text);
  if (record instanceof Error) throw new Error(`${name}: ${record.message}`);
  const entries = record.moves.slice(1).map((entry) => entry.move);
  const ending = entries.pop();
  if (ending instanceof Move) throw new Error(`${name} has no ending`);
  if (entries.length !== text.match(/^[+-]\d{4}/gm).length) throw new Error(`${name} lost moves`);
  const position = record.initialPosition.clone();
  for (const move of entries) {
    if (!position.doMove(move)) throw new Error(`${name}: ${move.usi} is illegal`);
  }
  totals.moves += entries.length;
  totals.endings[ending.type] = (totals.endings[ending.type] ?? 0) + 1;
}
console.log(JSON.stringify(totals));
