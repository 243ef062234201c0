// The native build, which the tests compare with.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const pathOf = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));

export function randomNetwork(game, architecture, seed = 0) {
  return execFileSync(pathOf("build/tests/random_network"), [game, architecture, `${seed}`], {
    maxBuffer: 1 << 26,
  });
}

export function program(...words) {
  return JSON.parse(execFileSync(pathOf("build/nihilo"), [...words, "--json"]));
}
