// Starts the page, and connects its controls.

import { Nihilo } from "nihilo";
import { page } from "./elements.js";
import { Loader } from "./loader.js";
import { Lobby } from "./lobby.js";
import { attempt, clearMessages, showError } from "./messages.js";
import type { Seat } from "./records/link.js";
import { Sharing } from "./sharing.js";
import { Shelf } from "./shelf.js";
import { Table } from "./table.js";

/** A failure is reported after `cause`. */
function on(control: Element, type: string, cause: Element, action: () => unknown): void {
  control.addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    if (control.getAttribute("aria-disabled") !== "true") attempt(cause, action);
  });
}

function connectPlay(table: Table): void {
  on(page.playTab, "click", page.header, () => table.setAnalysing(false));
  on(page.analysisTab, "click", page.header, () => table.setAnalysing(true));
  on(page.first, "click", page.steps, () => table.go(0));
  on(page.previous, "click", page.steps, () => table.step(-1));
  on(page.next, "click", page.steps, () => table.step(1));
  on(page.last, "click", page.steps, () => table.go(table.timeline.length));
  on(page.backToGame, "click", page.steps, () => table.go(table.timeline.ply));
  on(page.playOn, "click", page.steps, () => table.playOn());
  on(page.flip, "click", page.steps, () => table.flip());
  on(page.pass, "click", page.steps, () => table.pass());
  on(page.undo, "click", page.actions, () => table.undo());
  on(page.hint, "click", page.actions, () => table.hint());
  on(page.now, "click", page.actions, () => table.moveNow());
  on(page.side, "change", page.network, () => table.setSide(page.side.value as Seat));
  on(page.level, "input", page.network, () => table.setLevel(Number(page.level.value)));
  on(page.typedForm, "submit", page.steps, () => {
    if (page.typedMove.value.trim()) table.typeMove(page.typedMove.value.trim());
    page.typedMove.value = "";
  });

  const stepKeys = new Map([
    ["ArrowLeft", page.previous],
    ["ArrowRight", page.next],
    ["Home", page.first],
    ["End", page.last],
  ]);
  addEventListener("keydown", (event) => {
    const button = stepKeys.get(event.key);
    const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!button || isModified || event.defaultPrevented || isInField(event)) return;
    event.preventDefault();
    button.click();
  });
}

function isInField({ target }: Event): boolean {
  return target instanceof Element && target.closest("input, textarea, select, dialog") !== null;
}

function connectLoading(lobby: Lobby, loader: Loader): void {
  on(page.game, "change", page.header, () => lobby.changeGame());
  on(page.newGame, "click", page.actions, () => lobby.newGame());
  on(page.builtIn, "click", page.network, () => lobby.useBuiltInNetwork());
  on(page.earlier, "click", page.opening, () => loader.listEarlierGames());
  on(page.positionForm, "submit", page.positionForm, () =>
    loader.load(page.position.value, page.positionForm),
  );
  page.position.addEventListener("input", clearMessages);
  page.position.addEventListener("focus", () => page.position.select());
  page.position.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    page.positionForm.requestSubmit();
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && !isInField(event)) attempt(page.header, () => loader.load(text, page.header));
  });

  for (const [input, cause] of [
    [page.networkFile, page.network],
    [page.gameFile, page.opening],
  ] as const) {
    on(input, "change", cause, () => {
      const file = input.files?.[0];
      input.value = "";
      return file && loader.loadFile(file, cause);
    });
  }
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      const file = type === "drop" ? event.dataTransfer.files[0] : undefined;
      if (file) attempt(page.header, () => loader.loadFile(file, page.header));
    });
  }
}

async function start(): Promise<void> {
  const nihilo = await Nihilo.load();
  const shelf = new Shelf();
  const table = new Table(nihilo, shelf);
  const [lobby, sharing] = [new Lobby(nihilo, shelf, table), new Sharing(nihilo, table)];
  await lobby.start();
  connectPlay(table);
  connectLoading(lobby, new Loader(nihilo, shelf, table, lobby));
  on(page.copyGame, "click", page.saving, () => sharing.copyGame());
  on(page.copyLink, "click", page.saving, () => sharing.copyLink());
  on(page.download, "click", page.saving, () => sharing.download());
  on(page.rules, "click", page.opening, () => sharing.showRules());
}

start()
  .catch((error) => {
    page.status.textContent = "Nihilo could not be loaded";
    page.status.classList.remove("thinking");
    showError(page.header, `Check your connection, and reload the page. The cause: ${error.message}`);
  })
  .finally(() => document.body.classList.add("ready"));
