// Runs the README's example in Chromium, in a new project that has installed the packed package.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { build, createServer, preview } from "vite";
import { launchChromium } from "./browser.js";
import { pathOf } from "./native.js";

const readme = readFileSync(pathOf("web/README.md"), "utf8");
const codeIn = (language) => readme.match(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``))[1];

const project = mkdtempSync(join(tmpdir(), "nihilo-"));
const env = { ...process.env, PATH: pathOf("web/node_modules/.bin") + delimiter + process.env.PATH };
const run = (program, ...words) => execFileSync(program, words, { cwd: project, env, encoding: "utf8" });
const indexPage = '<link rel="icon" href="data:,"><script type="module" src="./main.js"></script>';

writeFileSync(join(project, "package.json"), '{ "type": "module" }');
writeFileSync(join(project, "main.js"), codeIn("js"));
writeFileSync(join(project, "index.html"), indexPage);
const packed = run("npm", "pack", "--silent", "--ignore-scripts", pathOf("web")).trim();
run("npm", "install", "--silent", "--offline", "--no-audit", `./${packed}`);

const browser = await launchChromium();
after(async () => {
  await browser.close();
  rmSync(project, { recursive: true });
});

const address = { host: "127.0.0.1", port: 0 };
const inProject = { root: project, configFile: false, logLevel: "error" };

/** The page must print what node does, which it can only do with the same network, and fetch no other. */
async function checkExample(context, server) {
  context.after(() => server.close());
  const page = await browser.newPage();
  const networks = [];
  page.on("request", (it) => it.url().includes(".nnue") && networks.push(it.url()));
  const printed = new Promise((resolve, reject) => {
    page.on("pageerror", reject);
    page.on("response", (it) => it.status() >= 400 && reject(new Error(`${it.status()} for ${it.url()}`)));
    page.on("console", (message) => message.type() === "log" && resolve(message.text()));
  });
  const [text] = await Promise.all([printed, page.goto(server.resolvedUrls.local[0])]);
  await page.close();
  assert.match(text, / w KQkq /);
  assert.match(networks.join(" "), /^\S+\/chess[^\s/]*\.nnue$/);
  assert.equal(text, run(process.execPath, "main.js").trim());
}

const patience = { timeout: 200_000 };

test("the README's example runs under vite dev, with no settings", patience, async (context) => {
  const server = await createServer({ ...inProject, server: address });
  await checkExample(context, await server.listen());
});

test("the README's example runs after vite build, with no settings", patience, async (context) => {
  await build(inProject);
  await checkExample(context, await preview({ ...inProject, preview: address }));
});

test("the README's example runs after the README's esbuild commands", patience, async (context) => {
  mkdirSync(join(project, "out"));
  writeFileSync(join(project, "out/index.html"), indexPage);
  run("sh", "-ec", codeIn("sh"));
  await checkExample(context, await preview({ ...inProject, preview: address, build: { outDir: "out" } }));
});
