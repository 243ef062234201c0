// Drives Chromium through Playwright, Firefox through Marionette and WebKit through WebDriver. Each gives a tab with
// the same few calls, and its input is the browser's own, not events made by a script.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

/** Only a failure waits this long, so it can allow for a very busy machine. */
export const patience = 180_000;

/** Resolves with the first answer that is not false and not an error. */
export async function eventually(ask, what = ask) {
  for (const end = Date.now() + patience; ; await sleep(25)) {
    try {
      const answer = await ask();
      if (answer !== false) return answer;
      throw new Error(`never true: ${what}`);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** The headless shell is Chromium without its windows, each of which takes seconds to make. */
export function launchChromium() {
  const find = "command -v chromium-headless-shell || command -v chromium";
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", find], { encoding: "utf8" }).trim(),
    chromiumSandbox: process.getuid() !== 0, // As root, Chromium starts only without it.
    args: ["--disable-gpu"], // Emulating one takes longer than drawing without.
  });
}

export function playwrightTab(page, byTouch = false) {
  page.setDefaultTimeout(patience);
  return {
    go: (url) => page.goto(url),
    reload: () => page.reload(),
    back: () => page.goBack(),
    run: (script, argument) => page.evaluate(script, argument),
    click: ([x, y]) => (byTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y)),
    async drag(from, to) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to, { steps: 2 });
      await page.mouse.up();
    },
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
  };
}

const keyCodes = {
  Tab: "\uE004",
  Enter: "\uE006",
  Escape: "\uE00C",
  End: "\uE010",
  Home: "\uE011",
  ArrowLeft: "\uE012",
  ArrowUp: "\uE013",
  ArrowRight: "\uE014",
  ArrowDown: "\uE015",
};

/** `send` takes a command by Marionette's name for it. */
async function webDriverTab(send, close) {
  const act = (source) => send("PerformActions", { actions: [source] });
  const moveTo = ([x, y]) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 });
  const mouse = (from, ...way) => {
    const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    const actions = [moveTo(from), down, ...way.map(moveTo), up];
    return act({ type: "pointer", id: "mouse", parameters: { pointerType: "mouse" }, actions });
  };
  const stroke = (key) => ["keyDown", "keyUp"].map((type) => ({ type, value: keyCodes[key] ?? key }));
  await send("SetWindowRect", { width: 1200, height: 950 });
  return {
    go: (url) => send("Navigate", { url }),
    reload: () => send("Refresh", {}),
    back: () => send("Back", {}),
    run: (script, argument = null) =>
      send("ExecuteScript", { script: `return (${script})(arguments[0]);`, args: [argument] }),
    click: mouse,
    drag: (from, to) => mouse(from, [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], to),
    press: (...keys) => act({ type: "key", id: "keyboard", actions: keys.flatMap(stroke) }),
    close,
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** With a home of its own. Returns what ends it. */
function startProgram(home, program, ...words) {
  const child = spawn(program, words, { stdio: "ignore", env: { ...process.env, HOME: home } });
  const exit = once(child, "exit");
  return async () => {
    child.kill();
    await exit;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
}

async function firefoxTab() {
  const [home, port] = [mkdtempSync(join(tmpdir(), "nihilo-")), await freePort()];
  writeFileSync(join(home, "user.js"), `user_pref("marionette.port", ${port});\n`);
  const end = startProgram(home, "firefox-esr", "--headless", "--marionette", "--profile", home);
  const socket = await eventually(async () => {
    const attempt = connect(port, "127.0.0.1");
    await once(attempt, "connect");
    return attempt;
  });

  // Each message is its length in bytes, a colon, and JSON.
  const chunks = socket[Symbol.asyncIterator]();
  let unread = Buffer.alloc(0);
  async function receive() {
    const start = unread.indexOf(":") + 1;
    const length = Number.parseInt(unread.toString("latin1", 0, start));
    if (start === 0 || unread.length < start + length) {
      unread = Buffer.concat([unread, (await chunks.next()).value]);
      return receive();
    }
    const message = JSON.parse(unread.subarray(start, start + length));
    unread = unread.subarray(start + length);
    return message;
  }
  async function send(name, parameters) {
    const text = JSON.stringify([0, 1, `WebDriver:${name}`, parameters]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error, result] = await receive();
    if (error) throw new Error(`${name}: ${error.message}`);
    return result?.value;
  }
  await receive(); // The greeting.
  await send("NewSession", {});
  return webDriverTab(send, () => {
    socket.destroy();
    return end();
  });
}

async function webKitTab() {
  const port = await freePort();
  const end = startProgram(mkdtempSync(join(tmpdir(), "nihilo-")), "WebKitWebDriver", `--port=${port}`);
  async function request(method, path, parameters) {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, {
      method,
      body: JSON.stringify(parameters),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  await eventually(() => request("GET", "status"));
  const session = `session/${(await request("POST", "session", { capabilities: {} })).sessionId}`;
  const paths = {
    Navigate: "url",
    Refresh: "refresh",
    Back: "back",
    ExecuteScript: "execute/sync",
    PerformActions: "actions",
    SetWindowRect: "window/rect",
  };
  const send = (name, parameters) => request("POST", `${session}/${paths[name]}`, parameters);
  return webDriverTab(send, () => request("DELETE", session).finally(end));
}

async function chromiumTab() {
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, reducedMotion: "reduce" });
  return { ...playwrightTab(page), close: () => browser.close() };
}

export function openTab(browser = "chromium") {
  return { chromium: chromiumTab, firefox: firefoxTab, webkit: webKitTab }[browser]();
}
