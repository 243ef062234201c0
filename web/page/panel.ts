// The parts of the page beside the board.

import type { Side } from "nihilo";

function byId<T extends Element = HTMLElement>(id: string): T {
  const element = document.querySelector<T>(`#${id}`);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

export const page = {
  board: byId<SVGSVGElement>("board"),
  game: byId<HTMLSelectElement>("game"),
  side: byId<HTMLSelectElement>("side"),
  level: byId<HTMLInputElement>("level"),
  levelText: byId("level-text"),
  status: byId("status"),
  moves: byId("moves"),
  newGame: byId<HTMLButtonElement>("new"),
  undo: byId<HTMLButtonElement>("undo"),
  flip: byId<HTMLButtonElement>("flip"),
  now: byId<HTMLButtonElement>("now"),
  positionForm: byId<HTMLFormElement>("import"),
  position: byId<HTMLInputElement>("position"),
  networkName: byId("network-name"),
  networkFile: byId<HTMLInputElement>("network-file"),
  error: byId("error"),
  bar: byId("bar"),
  score: byId("score"),
};

export function showError(error: unknown): void {
  page.error.textContent = error instanceof Error ? error.message : String(error);
}

export function showMoves(texts: string[], firstMover: Side): void {
  const cells = firstMover === 1 && texts.length > 0 ? ["…", ...texts] : texts;
  const rows: HTMLElement[] = [];
  cells.forEach((text, ply) => {
    if (ply % 2 === 0) rows.push(document.createElement("li"));
    rows.at(-1)?.append(Object.assign(document.createElement("span"), { textContent: text }));
  });
  page.moves.replaceChildren(...rows);
  page.moves.scrollTop = page.moves.scrollHeight;
}

/** Both numbers are for the light side. */
export function showScore(score: number, pliesToEnd: number): void {
  const sign = score > 0 ? "+" : score < 0 ? "−" : "";
  const size = pliesToEnd ? `#${Math.ceil(Math.abs(pliesToEnd) / 2)}` : (Math.abs(score) / 100).toFixed(1);
  showShare(1 / (1 + Math.exp(-score / 400)), size === "0.0" ? size : sign + size);
}

export function showShare(lightShare: number, text: string): void {
  page.bar.style.setProperty("--share", String(lightShare));
  page.score.textContent = text;
}

/** Calls back with a file that is dropped anywhere on the page, or picked. */
export function onFile(take: (file: File) => void): void {
  const hover = (over: boolean) => (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", over);
    const file = event.type === "drop" ? event.dataTransfer.files[0] : undefined;
    if (file) take(file);
  };
  addEventListener("dragover", hover(true));
  addEventListener("dragleave", hover(false));
  addEventListener("drop", hover(false));
  page.networkFile.addEventListener("change", () => {
    const file = page.networkFile.files?.[0];
    if (file) take(file);
    page.networkFile.value = "";
  });
}
