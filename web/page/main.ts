// Starts the page, and connects its controls. The address may hold ?game=, position=, side= and level=.

import { type Game, Nihilo } from "nihilo";
import { onFile, page, showError } from "./panel.js";
import { Table } from "./table.js";

interface Network {
  name: string;
  bytes: Uint8Array;
}

async function start(): Promise<void> {
  const nihilo = await Nihilo.load();
  const table = new Table(nihilo);
  /** The player's own networks, by game family. */
  const dropped = new Map<string, Network>();

  async function networkFor(game: Game): Promise<Network | undefined> {
    if (dropped.has(game.family)) return dropped.get(game.family);
    const bytes = await nihilo.defaultNetwork(game.name);
    return bytes && { name: "Built-in network", bytes };
  }

  function showNetwork(network: Network | undefined): void {
    const architecture = table.engine.evaluationName();
    page.networkName.textContent = network ? `${network.name} (${architecture})` : "Classical evaluation";
  }

  async function open(game: Game): Promise<void> {
    page.game.value = game.name;
    const network = await networkFor(game);
    if (page.game.value !== game.name) return; // Another was chosen while the network loaded.
    table.seat(nihilo.createEngine(game.name, { network: network?.bytes, seed: Date.now(), tableBytes: 1 }));
    const sides = game.sideNames.map((name, side) => new Option(name, String(side)));
    const both = page.side.value === "both";
    page.side.replaceChildren(...sides, new Option("Both sides", "both"));
    page.side.value = both ? "both" : "0";
    showNetwork(network);
    table.begin();
  }

  function suits(game: Game, bytes: Uint8Array): boolean {
    try {
      nihilo.createEngine(game.name, { network: bytes, tableBytes: 1 }).dispose();
      return true;
    } catch {
      return false;
    }
  }

  /** A network for another game opens that game. */
  async function takeNetwork(file: File): Promise<void> {
    const network = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
    const current = table.engine.game;
    const game = [current, ...nihilo.games].find((it) => suits(it, network.bytes)) ?? current;
    if (game === current) table.engine.loadNetwork(network.bytes);
    dropped.set(game.family, network);
    if (game !== current) return open(game);
    showNetwork(network);
    table.resume();
  }

  async function attempt(action: () => unknown, subject?: string): Promise<void> {
    showError("");
    try {
      await action();
    } catch (error) {
      showError(subject && error instanceof Error ? `${subject}: ${error.message}` : error);
    }
  }

  function on(element: Element, type: string, action: () => unknown): void {
    element.addEventListener(type, (event) => {
      if (type === "submit") event.preventDefault();
      attempt(action);
    });
  }

  const named = (name: string | null) => nihilo.games.find((game) => game.name === name);
  const showLevel = () => page.levelText.replaceChildren(page.level.value);
  page.game.replaceChildren(...nihilo.games.map((game) => new Option(game.title, game.name)));
  on(page.game, "change", () => open(named(page.game.value) as Game));
  on(page.side, "change", () => table.faceThePlayer());
  on(page.level, "input", showLevel);
  on(page.newGame, "click", () => table.begin());
  on(page.undo, "click", () => table.undo());
  on(page.flip, "click", () => table.flip());
  on(page.now, "click", () => table.moveNow());
  on(page.positionForm, "submit", () => {
    page.position.blur();
    table.begin(page.position.value.trim());
  });
  onFile((file) => attempt(() => takeNetwork(file), file.name));

  const asked = new URLSearchParams(location.search);
  const level = asked.get("level") ?? page.level.value;
  const levelIsKnown = /^([1-9]|10)$/.test(level);
  if (levelIsKnown) page.level.value = level;
  showLevel();
  await open(named(asked.get("game")) ?? (nihilo.games[0] as Game));
  if (asked.has("game") && !named(asked.get("game"))) throw new Error(`unknown game '${asked.get("game")}'`);
  const side = asked.get("side") ?? "0";
  if (!["0", "1", "both"].includes(side)) throw new Error(`side is '${side}', not 0, 1 or both`);
  if (!levelIsKnown) throw new Error(`level is '${level}', not a number from 1 to 10`);
  table.engine.setPosition(asked.get("position") ?? undefined); // A bad one leaves the side as it is.
  page.side.value = side;
  table.begin(asked.get("position") ?? undefined);
}

start()
  .catch(showError)
  .finally(() => document.body.classList.add("ready"));
