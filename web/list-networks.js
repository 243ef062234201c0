// Prints the module that src/networks.d.ts describes.

import { readdirSync } from "node:fs";
import { basename } from "node:path";

const entries = readdirSync(new URL("./dist/nets", import.meta.url)).map((file) => {
  const [family, path] = [basename(file, ".nnue"), `./nets/${file}`].map((text) => JSON.stringify(text));
  return `  ${family}: new URL(${path}, import.meta.url),\n`;
});
console.log(`export const networks = {\n${entries.join("")}};`);
