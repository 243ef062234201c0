// Takes the game on the table out of the page: as a text, a file or a link.

import type { Nihilo } from "nihilo";
import { html, page } from "./elements.js";
import { showNote } from "./messages.js";
import { writeCsa } from "./records/csa.js";
import { writeLink } from "./records/link.js";
import { writePgn } from "./records/pgn.js";
import type { Table } from "./table.js";

export class Sharing {
  constructor(
    private readonly nihilo: Nihilo,
    private readonly table: Table,
  ) {}

  copyGame(): Promise<void> {
    return copy(this.text(), `The game is copied, as ${this.format().toUpperCase()}.`);
  }

  copyLink(): Promise<void> {
    const { kept, timeline } = this.table;
    const link = { game: timeline.engine.game, record: kept, side: kept.side, level: kept.level };
    return copy(
      new URL(`?${writeLink(link, this.isUsualStart())}`, location.href).href,
      "The link is copied.",
    );
  }

  download(): void {
    const address = URL.createObjectURL(new Blob([this.text()], { type: "application/octet-stream" }));
    const name = `nihilo-${this.table.kept.game}-${today("-")}.${this.format()}`;
    html("a", { href: address, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(address), 60_000);
  }

  showRules(): void {
    showText(page.opening, "The rules of this game:", this.table.kept.rules ?? "");
  }

  private format(): string {
    return this.table.timeline.engine.game.record.format;
  }

  private isUsualStart(): boolean {
    const engine = this.nihilo.createEngine(this.table.timeline.engine.game, { tableBytes: 1 });
    const start = engine.position();
    engine.dispose();
    return start === this.table.kept.start;
  }

  private text(): string {
    const { kept, timeline } = this.table;
    const names = timeline.engine.game.sideNames.map((name, side) => {
      const isPlayers = kept.side === "both" || kept.side === String(side);
      return [name, isPlayers ? "Player" : `Nihilo level ${kept.level}`];
    });
    const own = { Event: "Casual game", Date: today("."), ...Object.fromEntries(names) };
    const tags = Object.keys(kept.tags).length > 0 ? kept.tags : own;
    return this.format() === "csa" ? writeCsa(timeline, tags) : writePgn(timeline, tags, this.isUsualStart());
  }
}

function today(separator: string): string {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()]
    .map((it) => String(it).padStart(2, "0"))
    .join(separator);
}

/** Browsers give the clipboard only to pages on HTTPS or localhost, and may refuse even those. */
async function copy(text: string, done: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    showNote(page.saving, done);
  } catch {
    showText(page.saving, "The browser would not copy it. Copy it from here:", text).select();
  }
}

function showText(cause: Element, heading: string, text: string): HTMLTextAreaElement {
  const field = html("textarea", { readonly: "", rows: 6, "aria-label": "The text to copy" }, text);
  showNote(cause, heading);
  page.note.append(field);
  return field;
}
