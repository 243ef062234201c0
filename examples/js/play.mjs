// Plays one game between two levels, and prints the moves and the verdict.
//
//     npm install path/to/nihilo-0.1.0.tgz
//     node play.mjs GAME [NETWORK.nnue]
import { readFile } from "node:fs/promises";
import { Nihilo } from "nihilo";

const [game = "chess", file] = process.argv.slice(2);
const nihilo = await Nihilo.load();
const network = file ? await readFile(file) : await nihilo.defaultNetwork(game);
const engine = nihilo.createEngine(game, { network });
// It searches in a worker, so that a page or a server stays responsive. `engine.search` would block.
const searcher = nihilo.createSearcher({ seed: 1 });

const moves = [];
while (!engine.verdict()) {
  const { move } = await searcher.search(engine, { level: engine.mover() === 0 ? 5 : 1 });
  moves.push(engine.play(move).recordText);
}

const { winner, reason } = engine.verdict();
console.log(moves.join(" "));
console.log(`${["Level 5 wins", "Level 1 wins"][winner] ?? "Draw"}: ${reason}`);
searcher.dispose();
engine.dispose();
