// The rest of the page in Chromium, on a desktop and by touch on a phone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { Nihilo } from "nihilo";
import { eventually, launchChromium, playwrightTab } from "./browser.js";
import { ownRules, randomNetwork } from "./native.js";
import { Player, serveSite, square } from "./player.js";

const nihilo = await Nihilo.load();
const [browser, site] = await Promise.all([launchChromium(), serveSite()]);
const crashes = [];
after(async () => {
  await browser.close();
  site.close();
});

async function playerIn(context, byTouch = false) {
  const page = await context.newPage();
  page.on("pageerror", (error) => crashes.push(error));
  return Object.assign(new Player(playwrightTab(page, byTouch), site.url), { page });
}

const newContext = (width, height, options) =>
  browser.newContext({ viewport: { width, height }, reducedMotion: "reduce", ...options });
const desktop = await newContext(1280, 800, { permissions: ["clipboard-read", "clipboard-write"] });
const player = await playerIn(desktop);
const phone = await playerIn(await newContext(390, 720, { hasTouch: true, isMobile: true }), true);

async function changeGame(name) {
  await player.set("#game", name);
  await player.ready();
}

async function isInSight(who, selector) {
  const { top, bottom, left, right } = await who.box(selector);
  const { width, height } = who.page.viewportSize();
  return bottom > top && top >= 0 && left >= 0 && bottom <= height && right <= width;
}

test("on every kind of board a clicked move is answered, and undone", async () => {
  await player.open({ side: 0, level: 1 });
  assert.equal((await player.texts("#game optgroup option")).length, nihilo.games.length);
  for (const name of ["chess960", "capablanca", "shogi", "italian", "turkish"]) {
    await changeGame(name);
    const [engine, start] = [nihilo.createEngine(name), await player.text("#position")];
    engine.setPosition(start);
    const [{ squares }, [move]] = [engine.board(), engine.legalMoves()];
    await player.click(...move.path.map((index) => squares[index].name));
    await player.seesPlies(2);
    assert.ok([move.text, move.recordText].includes((await player.moves())[0]), name);
    await player.press("#undo");
    assert.equal(await player.text("#position"), start, name);
  }
});

test("no change of game, new game, empty Load or other game's network erases a game", async () => {
  await player.open({ game: "chess", moves: "e4 e5", side: "both" });
  const isKept = async () => assert.deepEqual(await player.moves(), ["e4", "e5"]);
  await changeGame("russian");
  await player.click("c3", "d4");
  await changeGame("chess");
  await isKept();
  await player.press("#load");
  await player.load("");
  await player.sees("#import + #error", /^Paste a game/);
  await isKept();

  await player.press("#new");
  await player.seesPlies(0);
  await player.press("#note button");
  await player.seesPlies(2);

  const network = randomNetwork("russian", "psq-16");
  await player.drop("mine.nnue", network.subarray(0, -1));
  await player.sees("#error", /^The file mine\.nnue was not loaded/);
  await isKept();
  await player.drop("mine.nnue", network);
  await player.sees("#network-name", /^mine\.nnue \(psq-16\)$/);
  assert.deepEqual(await player.texts("#game, #moves span"), ["russian", "c3-d4"]);
  await player.press("#built-in");
  await player.sees("#network-name", /^Built-in/);
  await player.press("#earlier");
  assert.deepEqual(await player.texts("#list li b"), ["Chess"]);
  await player.press("#list li button");
  await player.seesPlies(2);

  // A move from an earlier position begins another game.
  await player.press("#previous");
  await player.click("c7", "c5");
  assert.deepEqual(await player.moves(), ["e4", "c5"]);
  await player.press("#note button");
  await player.sees("#moves", /e5/);
});

test("a network that carries its rules plays its game, which outlasts a reload and travels in a link", async () => {
  const fetched = [];
  site.gate = (path) => path.endsWith(".nnue") && fetched.push(path);
  await phone.open({ game: "english", side: "both", level: 1 });
  await phone.drop("mine.nnue", randomNetwork("skirmish", "psq-16"));
  await phone.sees("#network-name", /^mine\.nnue \(psq-16\)$/);
  assert.deepEqual(await phone.texts("#game, #checks"), ["own:skirmish", "Checks to win: White 2, Black 2"]);
  assert.deepEqual(await phone.texts("#board .initial"), ["W", "W", "W", "W"]);
  assert.equal((await phone.texts("#board .goal")).length, 12);

  await phone.click("c2", "c3", "d5", "d4", "c3", "d4");
  await phone.press("#pass");
  await phone.press('[data-held="pawn"] > .slot');
  await phone.click("c2");
  await phone.set("#side", "0");
  await phone.seesPlies(6);
  const state = () => phone.texts("#game, #network-name, #moves span, #position, #checks, #error");
  const before = await state();
  await phone.reload();
  assert.deepEqual(await state(), before);
  assert.deepEqual(fetched, ["/nihilo/nets/english.nnue"]);
  site.refuse();

  await phone.tab.run(() => Object.defineProperty(navigator, "clipboard", { value: null }));
  await phone.press("#copy-link");
  await player.open(
    new URL(await phone.sees("#note textarea").then(() => phone.text("#note textarea"))).searchParams,
  );
  assert.deepEqual(await player.moves(), await phone.moves());
  assert.equal(await player.text("#network-name"), "No network: it counts material");
});

test("a rules file offers its games, and shows a fault as text", async () => {
  await player.open({ game: "atomic", moves: "Nf3 a6 Ne5 a5 Nxd7" });
  assert.match(await player.text("#status"), /^White wins/);
  assert.equal((await player.texts("#board .blast")).length, 4);

  await player.drop("games.txt", ownRules);
  await player.sees("#list[open] li:last-child", /^broken rules:\d+: '<img src=x>/);
  await player.press("#list li:nth-child(2) button");
  await player.sees("#game", /^own:turncoat$/);
  assert.equal((await player.texts("#board .wedges")).length, 12);
  await changeGame("atomic");
  await player.seesPlies(5);
  await changeGame("own:turncoat");
  await player.sees("#position", /^rbsgk/);
  await player.load(ownRules.slice(ownRules.indexOf("[thai"), ownRules.indexOf("[broken")));
  assert.deepEqual(await player.texts('[label="Your games"] option'), ["<b>Thai</b>", "turncoat"]);
});

test("two tabs that play on in one game each keep their own", async () => {
  await player.open({ game: "chess", moves: "e4", side: "both" });
  const other = await playerIn(desktop);
  await other.open({});
  await other.click("c7", "c5");
  await player.click("e7", "e5");
  await other.reload();
  assert.deepEqual(await other.moves(), ["e4", "c5"]);
  await other.press("#earlier");
  assert.equal((await other.texts("#list li")).length, 1);
  await other.page.close();
});

test("a browser that stores nothing is told so, and a reload still keeps the game", async () => {
  const guest = await playerIn(desktop);
  await guest.page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => null }));
  await guest.open({ game: "chess", side: "both" });
  await guest.click("d2", "d4");
  await guest.sees("#error", /not storing your games/);
  await guest.reload();
  assert.deepEqual(await guest.moves(), ["d4"]);
  await guest.page.close();
});

test("a game leaves as a text, a file and a link, and each brings it back", async () => {
  const moves = ["7g7f", "3c3d", "8h2b+", "3a2b"];
  await player.open({ game: "shogi", moves: moves.join(" "), level: 4.5 });
  const copied = async (button) => {
    await player.press(button);
    await player.sees("#note", /copied/);
    return player.tab.run(() => navigator.clipboard.readText());
  };
  const [text, link] = [await copied("#copy-game"), await copied("#copy-link")];
  const [download] = await Promise.all([player.page.waitForEvent("download"), player.press("#download")]);
  assert.match(download.suggestedFilename(), /\.csa$/);
  assert.equal(readFileSync(await download.path(), "utf8"), text);
  assert.match(text, /^N-Nihilo level 4\.5$.*^\+8822UM$/ms);

  await player.open(new URL(link).searchParams);
  assert.deepEqual(await player.texts("#moves span, #side, #level"), [...moves, "0", "4.5"]);
  await changeGame("chess");
  await player.page.setInputFiles("#game-file", {
    name: "two.csa",
    mimeType: "text/plain",
    buffer: Buffer.from(`PI\n+\n/\n${text}`),
  });
  await player.sees("#list[open]", /Which game/);
  await player.press("#list li:last-child button");
  await player.seesPlies(4);
  await changeGame("chess");
  await player.tab.run(() => navigator.clipboard.writeText("1. d4 d5 *"));
  await player.tab.press("Control+V");
  await player.seesPlies(2);
});

test("a bad link or text is refused beside its cause, until the next move, and the game stays", async () => {
  await phone.open({ game: "chess", moves: "e4", side: "both" });
  await phone.open({ game: "chess", moves: "d4 <img/src=x>" }, { remember: true });
  await phone.sees("#error", /^The link was not followed.*<img/);
  assert.ok(await isInSight(phone, "#error"));
  await phone.load("4k3/8/8/8/8/8/8/4K3 w ? - 0 1");
  await phone.sees("#import + #error", /castling/);
  assert.ok(await isInSight(phone, "#error"));
  await phone.click("e7", "e5");
  assert.deepEqual(await phone.texts("#error, #moves span"), ["e4", "e5", ""]);
});

test("a network that fails at the start leaves the game to the classical evaluation", async () => {
  site.refuse("english.nnue");
  await player.open({ game: "english", moves: "11-15" });
  await player.sees("#error", /a weaker evaluation/);
  site.refuse();
  await player.press("#built-in");
  await player.sees("#network-name", /^Built-in/);
  assert.deepEqual(await player.moves(), ["11-15"]);
});

test("offline after Move now, the page says that it cannot move, and then recovers", async () => {
  await player.open({ game: "chess", side: "both", level: 10 });
  // Both in one task, so that the search cannot end by itself in between.
  await player.tab.run(() => {
    Object.assign(document.querySelector("#side"), { value: "1" }).dispatchEvent(new Event("change"));
    document.querySelector("#now").click();
  });
  await player.seesPlies(1);
  await player.set("#level", "1");
  await desktop.setOffline(true);
  await player.click("g8", "f6");
  await player.sees("#status", /^Nihilo cannot move.*offline/);
  await desktop.setOffline(false);
  await player.seesPlies(3);

  await player.press("#undo");
  await player.press("#undo"); // Nihilo's first move is not the player's to take back.
  assert.equal(await player.text("#status"), "Black to move");
  assert.equal((await player.moves()).length, 1);
});

test("a position gives the player the move, keeps its number, and has a score and a hint", async () => {
  await player.open({ position: "r3k3/8/8/8/8/8/5PPP/6K1 b q - 0 23" });
  assert.deepEqual(await player.texts("#status, #side"), ["Black to move", "1"]);
  await player.sees("#score", /^−#1$/);
  await player.press("#hint");
  await player.sees("#status", /^Hint: Ra1#$/);
  assert.equal((await player.texts(".arrow")).length, 1);
  await player.drag("e8", "a8");
  assert.deepEqual((await player.texts("#moves b, #moves span")).slice(0, 2), ["23", "O-O-O"]);

  await player.load('[FEN "4k4/9/9/9/9/9/9/9/4K4 b RB 31"]');
  await player.sees("#game", /^shogi$/);
  await player.sees("#score", /^\+/);
});

test("a piece from the hand is dropped by keyboard", async () => {
  await player.load("4k4/9/9/9/9/9/9/9/4K4 b 2G 1");
  await player.page.focus("#game");
  await player.tab.press("Tab", "Tab");
  assert.equal(await player.focused(), "Black's hand: gold, 2");
  await player.tab.press("Enter", "ArrowUp", "End", "Space");
  assert.equal((await player.moves())[0], "G*1h");
  assert.equal(await player.page.getByRole("gridcell", { name: "1h, Black gold" }).count(), 1);
});

test("a double tap on a promotion square leaves the question open, and a captured piece is dropped", async () => {
  await phone.open({ game: "shogi", side: "both", moves: "7g7f 3c3d" });
  await phone.click("8h", "2b", "2b");
  assert.deepEqual(await phone.texts(".choice"), ["馬+BPromote", "角BDo not promote"]);
  const [target, chooser] = [await phone.box(square("2b")), await phone.box("#chooser")];
  assert.ok(chooser.top > target.bottom);
  await phone.press('[data-choice="8h2b+"]');
  await phone.click("3a", "2b");
  await phone.press('[data-held="bishop"] > .slot');
  await phone.click("4e");
  assert.deepEqual((await phone.moves()).slice(2), ["8h2b+", "3a2b", "B*4e"]);
});

test("on a phone, upright or sideways, the whole board is in sight and its coordinates are legible", async () => {
  for (const game of ["shogi", "international"]) {
    await phone.set("#game", game);
    await phone.ready();
    for (const [width, height] of [
      [720, 390],
      [390, 720],
    ]) {
      await phone.page.setViewportSize({ width, height });
      await eventually(async () => {
        const measures = await phone.tab.run(() => {
          scrollTo(0, 0);
          const label = document.querySelector(".edge-label, .number");
          const pixels = Number.parseFloat(getComputedStyle(label).fontSize) * label.getScreenCTM().a;
          return { pixels, width: document.documentElement.scrollWidth };
        });
        assert.ok(measures.pixels > 9.9 && measures.width === width, `${game}: ${JSON.stringify(measures)}`);
        assert.ok((await isInSight(phone, "#board")) && (await isInSight(phone, "#status")), game);
      });
    }
  }
});

test("no script threw", () => assert.deepEqual(crashes, []));
