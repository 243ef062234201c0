// The page's core, in the browser that NIHILO_BROWSER names: chromium, which is the default, firefox or webkit.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { openTab } from "./browser.js";
import { pathOf } from "./native.js";
import { Player, serveSite } from "./player.js";

const site = await serveSite();
const tab = await openTab(process.env.NIHILO_BROWSER);
const player = new Player(tab, site.url);
afterEach(() => site.refuse());
after(async () => {
  await tab.close();
  site.close();
});

test("a reload, Back and a later visit keep the game, the side, the level and the network", async () => {
  await player.open({ game: "english", side: 1, level: 1 });
  await player.seesPlies(1);
  await player.drop("mine.nnue", readFileSync(pathOf("nets/english.nnue")));
  await player.sees("#network-name", /^mine\.nnue/);
  await player.set("#level", "2.5");
  await player.click("21", "17");
  await player.seesPlies(3);
  const state = () => player.texts("#game, #side, #level, #network-name, #moves span, #position, #error");
  const before = await state();
  assert.deepEqual(await player.texts("#game, #side, #level, #error"), ["english", "", "1", "2.5"]);

  await player.reload();
  assert.deepEqual(await state(), before);
  await tab.go(`${site.url}style.css`);
  await tab.back();
  await player.ready();
  assert.deepEqual(await state(), before);
  await player.open({}, { remember: true });
  assert.deepEqual(await state(), before);
});

test("when the worker cannot be fetched the page says so, and recovers by itself", async () => {
  site.refuse("worker.js");
  await player.open({ game: "chess", side: 0, level: 1 });
  await player.click("e2", "e4");
  await player.sees("#status", /^Nihilo cannot move/);
  site.refuse();
  await player.seesPlies(2);
  await player.sees("#status", /^White to move$/);
  await player.sees("#score", /\d/);
});

test("a network that is slow shows as loading, and one that fails leaves the game as it was", async () => {
  await player.open({ game: "chess", moves: "e4 e5" });
  let fail;
  const download = new Promise((_, reject) => {
    fail = reject;
  });
  download.catch(() => {});
  site.gate = (path) => path.endsWith("shogi.nnue") && download;
  await player.set("#game", "shogi");
  await player.sees("#status", /^Loading Shogi$/);
  fail(new Error("refused"));
  await player.sees("#header + #error", /^Shogi could not be loaded/);
  assert.deepEqual(await player.texts("#game, #status, #moves span"), ["chess", "White to move", "e4", "e5"]);

  site.refuse();
  await player.set("#game", "shogi");
  await player.sees("#position", /^lnsgkgsnl/);
  assert.equal(await player.text("#error"), "");
});

test("a jump is dragged hop by hop, and a target that two routes reach asks which", async () => {
  await player.open({ game: "english", side: 1, position: "W:W30:B17,18,25,26" });
  await player.drag("30", "14");
  assert.equal(await player.text("#status"), "Which route to 14? Jump to 21 or 23");
  await player.drag("30", "21");
  await player.drag("21", "22"); // A miss keeps the first hop.
  assert.equal(await player.text("#status"), "Jump on to 14");
  await player.drag("21", "14");
  assert.equal((await player.moves())[0], "30x21x14");
});

test("the keyboard alone plays, promotes and steps back, and every move is put into words", async () => {
  await player.open({ game: "chess", side: "both", position: "7k/P6p/8/8/8/8/8/K7 w - - 0 1" });
  await tab.run(() => document.querySelector("#game").focus());
  await tab.press("Tab");
  assert.equal(await player.focused(), "a1, White king");
  await tab.press("Enter", "Escape", ...Array(6).fill("ArrowUp"), "Enter", "ArrowUp");
  assert.equal(await player.focused(), "a8, empty, a legal target");
  await tab.press("Enter");
  assert.equal(await player.focused(), "Queen");
  await tab.press("Tab", "Enter");
  assert.equal(await player.focused(), "a8, White rook");
  await player.sees("#announcer", /White: pawn from a7, to a8, becomes rook\.$/);

  await tab.run(() => document.querySelector("#typed-move").focus());
  await tab.press("K", "g", "7", "Enter");
  assert.deepEqual(await player.moves(), ["a8=R+", "Kg7"]);
  await tab.press("Tab", "ArrowLeft");
  assert.equal(await player.text("#position"), "R6k/7p/8/8/8/8/8/K7 b - - 0 1");
});

test("a pasted game is analysed, with best lines, marks and a graph that leads to each move", async () => {
  await player.open({ game: "english" });
  await player.load('[White "<b>Ann</b>"]\n[Result "1-0"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0');
  await player.sees("#summary", /Black: 1 blunder/);
  assert.deepEqual(await player.texts("#game, #players"), ["chess", "<b>Ann</b> – ?"]);
  assert.equal((await player.texts("#moves i"))[5], "??");
  assert.equal(
    (await player.texts("#graph .blunder")).length,
    (await player.texts("#moves .blunder")).length,
  );

  const { x, y, width } = await player.box("#graph");
  await tab.click([x + (width * 6) / 7, y + 20]);
  await player.sees("#comment", /^Blunder: 3\.\.\. Nf6\?\? Best was 3\.\.\. \w+/);
  await player.sees("#lines li:first-child", /^\+#1 4\. Qxf7#$/);
  await player.sees("#lines li:last-child", /^[+−]?\d+\.\d 4\. /);

  await player.click("h5", "e5");
  assert.equal(await player.text("#tried"), "Trying 4. Qxe5+");
  await player.press("#back-to-game");
  await player.press("#next");
  assert.equal(await player.text("#status"), "White wins: checkmate");
});
