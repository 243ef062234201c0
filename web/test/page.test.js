// Plays on the built page in headless Chromium, with the mouse and by touch.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Nihilo } from "nihilo";
import { serve } from "../serve.js";
import { launchChromium } from "./browser.js";
import { randomNetwork } from "./native.js";

const nihilo = await Nihilo.load();
const browser = await launchChromium();
const { server, url } = await serve(0);
const desktop = await browser.newPage({ viewport: { width: 1280, height: 800 } });
const phone = await browser.newPage({
  viewport: { width: 375, height: 740 },
  hasTouch: true,
  isMobile: true,
});
const crashes = [];
for (const page of [desktop, phone]) page.on("pageerror", (error) => crashes.push(error));
after(async () => {
  await browser.close();
  server.close();
});

async function open(page, settings) {
  await page.goto(`${url}?${new URLSearchParams({ side: "both", level: 1, ...settings })}`);
  await page.waitForSelector("body.ready");
  assert.equal(await page.textContent("#error"), "");
  const { squares } = nihilo.createEngine(settings.game).board();
  const square = (name) => `[data-square="${squares.findIndex((it) => it.name === name)}"] > .square`;
  // By coordinates, since a press redraws the board.
  const middle = async (selector) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const press = async (selector) => {
    const [x, y] = await middle(selector);
    await (page === phone ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
  };
  return {
    square,
    middle,
    press,
    click: async (...names) => {
      for (const name of names) await press(square(name));
    },
    moves: () => page.locator("#moves span").allTextContents(),
    position: () => page.inputValue("#position"),
    plies: (count) =>
      page
        .locator("#moves span")
        .nth(count - 1)
        .waitFor(),
  };
}

for (const { name } of nihilo.games) {
  test(`${name}: two clicked moves are answered, and undone`, async () => {
    const table = await open(desktop, { game: name, side: 0 });
    const [engine, start] = [nihilo.createEngine(name), await table.position()];
    for (const plies of [2, 4]) {
      engine.setPosition(await table.position());
      const { squares } = engine.board();
      const [move] = engine.legalMoves();
      await table.click(...move.path.map((index) => squares[index].name));
      await table.plies(plies);
      assert.ok([move.text, move.recordText].includes((await table.moves())[plies - 2]));
    }
    await desktop.click("#undo");
    await desktop.click("#undo");
    assert.equal(await table.position(), start);
  });
}

test("a multiple jump is picked by its path, where two end on one square", async () => {
  const table = await open(phone, { game: "english", position: "W:W30:B17,18,25,26" });
  await table.click("30", "14");
  assert.deepEqual(await table.moves(), []);
  assert.equal(await phone.locator(".path.offered").count(), 2);
  await table.click("23", "14");
  assert.equal(await table.position(), "B:W14:B17,25");
});

test("a pawn promotes to the chosen piece", async () => {
  const table = await open(desktop, { game: "chess", position: "7k/P6p/8/8/8/8/8/K7 w - - 0 1" });
  await table.click("a7", "a8");
  assert.equal(await desktop.locator(".choice").count(), 4);
  await table.press('[data-choice="a7a8n"]');
  assert.deepEqual(await table.moves(), ["a8=N"]);
});

test("in shogi a promotion is a choice, and a captured piece is dropped", async () => {
  const table = await open(phone, { game: "shogi" });
  await table.click("7g", "7f", "3c", "3d", "8h", "2b");
  await table.press('[data-choice="8h2b+"]');
  await table.click("3a", "2b");
  await table.press('[data-held="bishop"] > .slot');
  await table.click("4e");
  assert.deepEqual(await table.moves(), ["7g7f", "3c3d", "8h2b+", "3a2b", "B*4e"]);
  assert.equal(await phone.evaluate(() => document.documentElement.scrollWidth), 375);
});

test("a piece shows its moves, and is dragged on a flipped board", async () => {
  const table = await open(desktop, { game: "chess" });
  await desktop.click("#flip");
  const [from, to] = [await table.middle(table.square("e2")), await table.middle(table.square("e4"))];
  assert.ok(from[1] < to[1]);
  await desktop.mouse.move(...from);
  await desktop.mouse.down();
  assert.equal(await desktop.locator(".hint.next").count(), 2);
  await desktop.mouse.move(...to, { steps: 3 });
  await desktop.mouse.up();
  assert.deepEqual(await table.moves(), ["e4"]);
});

test("a position is imported and rated, and a bad one is refused", async () => {
  const table = await open(desktop, { game: "chess" });
  for (const position of ["6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "4k3/8/8/8/8/8/8/4K3 w ? - 0 1"]) {
    await desktop.fill("#position", position);
    await desktop.click("#load");
  }
  assert.match(await desktop.textContent("#error"), /castling/);
  await desktop.locator("#score", { hasText: "+#1" }).waitFor();
  await table.click("a1", "a8");
  assert.equal(await desktop.textContent("#status"), "White wins: checkmate");
});

test("the search is interrupted by Move now and by a change of sides", async () => {
  const table = await open(desktop, { game: "chess", level: 10 });
  // Both in one task, so that the search cannot end by itself in between.
  const whileThinking = (side, id, type) =>
    desktop.evaluate(
      ([side, id, type]) => {
        const select = document.querySelector("#side");
        select.value = side;
        select.dispatchEvent(new Event("change"));
        const thinking = document.querySelector("#status").textContent;
        if (id === "side") select.value = "both";
        document.getElementById(id).dispatchEvent(new Event(type));
        return thinking;
      },
      [side, id, type],
    );
  // Only an interruption ends the opponent's worker. The bar's worker is given no level.
  await desktop.evaluate(() => {
    const { postMessage, terminate } = Worker.prototype;
    window.interruptions = 0;
    Worker.prototype.postMessage = function (request) {
      this.isOpponent = "level" in request.limits;
      postMessage.call(this, request);
    };
    Worker.prototype.terminate = function () {
      if (this.isOpponent) window.interruptions++;
      terminate.call(this);
    };
  });
  assert.equal(await whileThinking("1", "now", "click"), "Nihilo is thinking");
  await table.plies(1);
  await desktop.waitForFunction(() => window.interruptions === 1);
  assert.equal(await whileThinking("0", "side", "change"), "Nihilo is thinking");
  await desktop.waitForFunction(() => window.interruptions === 2);
  await table.click("g8", "f6");
  assert.equal((await table.moves())[1], "Nf6");
});

test("a dropped network opens its game and plays, and a damaged one is refused", async () => {
  const table = await open(desktop, { game: "chess", side: 0 });
  const bytes = [...randomNetwork("russian", "psq-16")];
  const drop = (content) =>
    desktop.evaluate((content) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(content)], "mine.nnue"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, content);
  await drop(bytes.slice(0, -1));
  await desktop.locator("#error", { hasText: "mine.nnue: " }).waitFor();
  await drop(bytes);
  await desktop.locator("#network-name", { hasText: "mine.nnue (psq-16)" }).waitFor();
  assert.equal(await desktop.inputValue("#game"), "russian");
  await table.click("c3", "d4");
  await table.plies(2);
});

test("no script threw", () => assert.deepEqual(crashes, []));
