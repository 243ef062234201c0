// The native build, which the tests compare with.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const pathOf = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));

export const rulesFile = pathOf("web/test/rules.ini");
export const ownRules = readFileSync(rulesFile, "utf8");

export function randomNetwork(game, architecture, seed = 0) {
  const rules = ownRules.includes(`[${game}:`) ? [rulesFile] : [];
  return execFileSync(pathOf("build/tests/random_network"), [game, architecture, `${seed}`, ...rules], {
    maxBuffer: 1 << 26,
  });
}

export function program(...words) {
  return JSON.parse(execFileSync(pathOf("build/nihilo"), [...words, "--rules", rulesFile, "--json"]));
}
