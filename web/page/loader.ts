// Lets the player load a game or its rules: from a pasted text, a file, or the list of earlier games.

import type { Nihilo } from "nihilo";
import { actionButton, html, page } from "./elements.js";
import { gameIfPlayable } from "./games.js";
import type { Lobby } from "./lobby.js";
import { attempt, messageOf, showNote } from "./messages.js";
import { readLink } from "./records/link.js";
import { decode, isRules, maxTextLength, recordOf, splitGames } from "./records/read.js";
import type { WrittenGame } from "./records/record.js";
import { type Shelf, isBlank } from "./shelf.js";
import type { Table } from "./table.js";
import { counted, playersText } from "./words.js";

const maxNetworkBytes = 256 << 20;
const gamesListed = 200;

export class Loader {
  constructor(
    private readonly nihilo: Nihilo,
    private readonly shelf: Shelf,
    private readonly table: Table,
    private readonly lobby: Lobby,
  ) {}

  /** Messages go beside `cause`. */
  async load(text: string, cause: Element): Promise<void> {
    const { engine } = this.table.timeline;
    if (!text.trim()) throw new Error("paste a game, a position or rules first");
    if (text.trim() === engine.position()) return showNote(cause, "That position is already on the board.");
    if (/^https?:\/\/\S+$/.test(text.trim())) {
      const link = readLink(this.nihilo, new URL(text).searchParams);
      if (!link) throw new Error("that link holds no game. Paste the game's text instead");
      return this.lobby.openLink(link, cause);
    }
    if (isRules(text)) return this.loadRules(text, cause);

    const games = splitGames(text);
    const take = (game: WrittenGame) =>
      this.lobby.openRecord(recordOf(this.nihilo, game, engine.game, this.shelf.all()), cause);
    if (!games[0]) throw new Error("the text holds no game or position");
    if (games.length === 1) return take(games[0]);
    const items = games.slice(0, gamesListed).map((game, nth) => {
      const tag = (name: string) => game.tags.get(name)?.slice(0, 200) ?? "?";
      const details = ["event", "date", "result"].map(tag).filter((it) => !it.startsWith("?"));
      return { name: `${nth + 1}. ${tag("white")} – ${tag("black")}`, details, take: () => take(game) };
    });
    showList(listTitle(games.length), cause, items);
  }

  /** The list says what stops each game that cannot be played. */
  private async loadRules(text: string, cause: Element): Promise<void> {
    const names = this.nihilo.gamesInRules(text);
    const take = (name?: string) => this.lobby.useRules(this.nihilo.defineGame(text, name), cause);
    if (names.length <= 1) return take();
    const items = names.slice(0, gamesListed).map((name) => ({
      name,
      details: faultsOf(() => this.nihilo.defineGame(text, name)),
      take: () => take(name),
    }));
    items.sort((a, b) => a.details.length - b.details.length);
    showList(listTitle(names.length), cause, items);
  }

  /** A network, rules or a game, whichever it is. */
  async loadFile(file: File, cause: Element): Promise<void> {
    try {
      if (file.size > maxNetworkBytes) throw new Error("it is larger than 256 MB");
      const bytes = new Uint8Array(await file.arrayBuffer());
      const isNetwork = decode(bytes.subarray(0, 8)) === "NIHILONN" || /\.nnue$/i.test(file.name);
      if (isNetwork || cause === page.network) return await this.lobby.useNetwork(file.name, bytes, cause);
      if (bytes.length > 2 * maxTextLength) throw new Error("it is larger than 20 MB");
      const text = decode(bytes);
      if (text.includes("\0") || !text.trim())
        throw new Error("it is not a game in PGN, PDN or CSA, a position, or rules");
      await (/\.ini$/i.test(file.name) ? this.loadRules(text, cause) : this.load(text, cause));
    } catch (error) {
      throw new Error(`The file ${file.name} was not loaded. ${messageOf(error)}`);
    }
  }

  listEarlierGames(): void {
    const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
    const items = this.shelf.all().flatMap((kept) => {
      const game = gameIfPlayable(this.nihilo, kept);
      if (!game || isBlank(kept) || kept.id === this.table.kept.id) return [];
      const moves = game.record.format === "csa" ? kept.moves.length : Math.ceil(kept.moves.length / 2);
      const details = [playersText(game, kept.tags), counted(moves, "move"), when.format(kept.seen)];
      return [{ name: game.title, details: details.filter(Boolean), take: () => this.lobby.open(kept) }];
    });
    if (items.length > 0) showList("Earlier games", page.opening, items);
    else showNote(page.opening, "There are no earlier games yet.");
  }
}

function faultsOf(action: () => unknown): string[] {
  try {
    action();
    return [];
  } catch (error) {
    return [(error as Error).message];
  }
}

function listTitle(games: number): string {
  return games > gamesListed ? `The first ${gamesListed} of ${games} games` : "Which game?";
}

function showList(
  title: string,
  cause: Element,
  items: { name: string; details: string[]; take(): unknown }[],
): void {
  page.listTitle.textContent = title;
  page.listItems.replaceChildren(
    ...items.map(({ name, details, take }) => {
      const choose = () => {
        page.list.close();
        attempt(cause, take);
      };
      return html(
        "li",
        {},
        actionButton(choose, html("b", {}, name), " ", html("small", {}, details.join(" · "))),
      );
    }),
  );
  page.list.showModal();
}
