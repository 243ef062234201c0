// Compares the nodes a second of WebAssembly in node with the native program's, by CPU time, on `bench`.
// The native time includes the start of the process, so shallow depths flatter WebAssembly.
// Run `scripts/test` and `scripts/web build` first. The networks have random weights.
//
//     node bench/wasm_speed.mjs [ARCHITECTURE [DEPTH [GAME...]]]
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Nihilo } from "../web/dist/index.js";
import { pathOf, randomNetwork } from "../web/test/native.js";

const [architecture = "psq-128", depth = "12", ...names] = process.argv.slice(2);
const rounds = 3;

function runNative(game, file) {
  const script = 'TIMEFORMAT="%3U %3S"; time "$@"';
  const command = [pathOf("build/nihilo"), "bench", game, "--depth", depth, "--net", file];
  const output = execFileSync("bash", ["-c", `exec 2>&1; ${script}`, "bash", ...command], {
    encoding: "utf8",
  });
  const [answer, times] = output.trim().split("\n");
  const [user, system] = times.split(" ").map(Number);
  return { nodes: Number.parseInt(answer), seconds: user + system };
}

function runWasm(engine) {
  const before = process.cpuUsage();
  const nodes = engine.bench(Number(depth));
  const { user, system } = process.cpuUsage(before);
  return { nodes, seconds: (user + system) / 1e6 };
}

const nihilo = await Nihilo.load();
const scratch = mkdtempSync(join(tmpdir(), "nihilo-"));
console.log(`| Game | Nodes | Native nodes/s | WebAssembly nodes/s | Ratio |\n${"|---".repeat(5)}|`);
for (const game of names.length > 0 ? names : nihilo.games.map(({ name }) => name)) {
  const [network, file] = [randomNetwork(game, architecture), join(scratch, "random.nnue")];
  writeFileSync(file, network);
  const engine = nihilo.createEngine(game, { network });
  // The best round of each counts. The first also pays for node's compiler.
  const runs = Array.from({ length: rounds }, () => [runNative(game, file), runWasm(engine)]);
  const { nodes } = runs[0][0];
  if (runs.flat().some((run) => run.nodes !== nodes)) throw new Error(`${game}: the node counts differ`);
  const [native, wasm] = [0, 1].map((which) => nodes / Math.min(...runs.map((pair) => pair[which].seconds)));
  console.log(
    `| ${game} | ${nodes} | ${Math.round(native)} | ${Math.round(wasm)} | ${(wasm / native).toFixed(2)} |`,
  );
  engine.dispose();
}
rmSync(scratch, { recursive: true });
