// Brings games to the table: new ones, kept ones and loaded ones. The game that is there stays until the next is
// ready, and then remains on the shelf.

import type { Game, Nihilo } from "nihilo";
import { page } from "./elements.js";
import { type GameKey, gameIfPlayable, gameOf, haveSameRules, keyOf } from "./games.js";
import { Menu } from "./menu.js";
import { attempt, messageOf, showError, showNote } from "./messages.js";
import { Networks } from "./networks.js";
import { type Link, type Seat, readLink } from "./records/link.js";
import type { GameRecord } from "./records/record.js";
import { type KeptGame, type Shelf, isBlank, isSameGame, newId } from "./shelf.js";
import type { Table } from "./table.js";

const defaultLevel = 3;

export class Lobby {
  private readonly networks: Networks;
  private readonly menu: Menu;
  /** Counts the games asked for, so that one that loads slowly cannot displace a later one. */
  private requests = 0;

  constructor(
    private readonly nihilo: Nihilo,
    private readonly shelf: Shelf,
    private readonly table: Table,
  ) {
    this.networks = new Networks(nihilo);
    this.menu = new Menu(nihilo);
    table.onBranch = (earlier) => this.offerBack(page.steps, earlier);
  }

  /** Opens the game that this tab had, or else the one in its address, or else the latest. */
  async start(): Promise<void> {
    const latest = this.shelf.all().find((kept) => gameIfPlayable(this.nihilo, kept));
    let [kept, problem] = [this.shelf.ofThisTab(), ""];
    try {
      const link = kept ? undefined : readLink(this.nihilo, new URLSearchParams(location.search));
      kept ??= link ? this.fromLink(link) : latest;
    } catch (error) {
      [kept, problem] = [latest, `The link was not followed. ${messageOf(error)}`];
    }
    const blank = () => this.blank(this.nihilo.games[0] as Game);
    await this.open(kept ?? blank()).catch((error) => {
      problem = `The last game could not be brought back. ${messageOf(error)}`;
      return this.open(blank());
    });
    if (problem) showError(page.header, problem);
  }

  /** Carries on with the latest game of the kind that the menu shows, if there is one. */
  async changeGame(): Promise<void> {
    await this.open(this.latestOf(this.menu.chosen()));
  }

  /** The same for the player's own rules. */
  async useRules(game: Game, cause: Element): Promise<void> {
    await this.replace(cause, this.latestOf(game));
  }

  async newGame(): Promise<void> {
    await this.replace(page.actions, this.blank(this.table.timeline.engine.game));
  }

  /** Messages go beside `cause`. */
  async openRecord(record: GameRecord, cause: Element): Promise<void> {
    await this.replace(cause, this.fromRecord(record));
  }

  async openLink(link: Link, cause: Element): Promise<void> {
    await this.replace(cause, this.fromLink(link));
  }

  async useBuiltInNetwork(): Promise<void> {
    await this.open({ ...this.table.kept, network: undefined });
  }

  /** A network for another game opens that game, by the rules that it carries if it is not built in. */
  async useNetwork(name: string, bytes: Uint8Array, cause: Element): Promise<void> {
    const present = this.table.timeline.engine.game;
    const game = this.suits(bytes, present) ? present : this.nihilo.gameOfNetwork(bytes);
    const network = { id: newId(), name };
    const isStored = await this.networks.keep(
      network,
      bytes,
      this.shelf.all().map((kept) => kept.network?.id),
    );
    await this.replace(cause, { ...(game === present ? this.table.kept : this.latestOf(game)), network });
    if (!isStored)
      showError(cause, "This browser would not store the network, so it will be gone after a reload.");
  }

  private suits(network: Uint8Array, game: Game): boolean {
    try {
      this.nihilo.createEngine(game, { network, tableBytes: 1 }).dispose();
      return true;
    } catch {
      return false;
    }
  }

  private showMenu(present: GameKey): void {
    this.menu.show(present, this.shelf.all());
  }

  private latestOf(game: Game): KeptGame {
    return this.shelf.all().find((kept) => haveSameRules(kept, keyOf(game))) ?? this.blank(game);
  }

  /** A new game, with the settings last used. */
  private blank(game: Game): KeptGame {
    const all = this.shelf.all();
    const last = this.table.kept ?? all[0];
    const family = game.rules ? [game] : this.nihilo.games.filter((it) => it.family === game.family);
    const relative = [last, ...all].find(
      (kept) => kept && family.some((it) => haveSameRules(kept, keyOf(it))),
    );
    const engine = this.nihilo.createEngine(game, { seed: Date.now(), tableBytes: 1 });
    engine.setRandomStart();
    const start = engine.position();
    engine.dispose();
    const side = last?.side === "both" || last?.game === game.name ? last.side : "0";
    const settings = { side, level: last?.level ?? defaultLevel, network: relative?.network };
    return { id: newId(), seen: 0, ...keyOf(game), start, moves: [], tags: {}, ...settings };
  }

  /** The player has the side to move. A game that is over opens in the analysis view. */
  private fromRecord(record: GameRecord): KeptGame {
    const game = gameOf(this.nihilo, record);
    const blank = this.blank(game);
    const engine = this.nihilo.createEngine(game, { tableBytes: 1 });
    engine.setPosition(record.start);
    const mover = String((engine.mover() + record.moves.length) % 2) as Seat;
    engine.dispose();
    const isOver = record.winner !== undefined;
    const side = isOver || (blank.side === "both" && this.table.kept) ? blank.side : mover;
    const copy = this.shelf.all().find((kept) => isSameGame(kept, record) && kept.winner === record.winner);
    const tags = Object.keys(record.tags).length > 0 ? record.tags : (copy?.tags ?? {});
    return { ...blank, ...record, id: copy?.id ?? blank.id, tags, side, loaded: true, analysing: isOver };
  }

  /** A link without a position, moves or a side carries on with the latest game of its kind. */
  private fromLink({ game, record, side, level }: Link): KeptGame {
    const kept = record ? this.fromRecord(record) : side ? this.blank(game) : this.latestOf(game);
    return { ...kept, side: side ?? kept.side, level: level ?? kept.level };
  }

  private async replace(cause: Element, kept: KeptGame): Promise<void> {
    const earlier = this.table.kept;
    await this.open(kept);
    if (earlier.id !== this.table.kept.id) this.offerBack(cause, earlier);
  }

  private offerBack(cause: Element, earlier: KeptGame): void {
    if (isBlank(earlier)) return;
    const copy = structuredClone(earlier);
    const take = () =>
      attempt(cause, () => this.open(this.shelf.all().find(({ id }) => id === copy.id) ?? copy));
    showNote(cause, "The game before is kept.", { label: "Bring it back", take });
  }

  async open(asked: KeptGame): Promise<void> {
    const request = ++this.requests;
    const game = gameOf(this.nihilo, asked);
    const { table } = this;
    this.showMenu(asked);
    table.showLoading(game.title);
    try {
      const { bytes, network, problem } = await this.networkFor(game, asked);
      if (request !== this.requests) return;
      // If only the network changes, moves may have been made while it loaded.
      const kept = asked.id === table.kept?.id ? { ...asked, moves: table.kept.moves } : asked;
      table.seat({ ...kept, network }, this.nihilo.createEngine(game, { network: bytes, tableBytes: 1 }));
      if (problem) showError(page.header, problem);
    } catch (error) {
      if (request === this.requests) throw error;
    } finally {
      if (request === this.requests) {
        this.showMenu(table.kept ?? asked);
        table.showLoading(undefined);
      }
    }
  }

  /** A game is opened with another evaluation than its own only where there is no better way, and then says so. */
  private async networkFor(game: Game, { network }: KeptGame) {
    const problems: string[] = [];
    const instead = this.nihilo.hasDefaultNetwork(game)
      ? "The built-in one plays."
      : "Nihilo counts material.";
    for (const own of network ? [network, undefined] : [undefined]) {
      try {
        const bytes = await this.networks.bytesOf(game, own);
        return { bytes, network: own, problem: problems.map((it) => `${it} ${instead}`).join() };
      } catch (error) {
        if (!own && this.table.kept) throw error;
        problems.push(messageOf(error));
      }
    }
    const problem = `The network for ${game.title} could not be loaded, so a weaker evaluation plays for now.`;
    return { bytes: undefined, network: undefined, problem };
  }
}
