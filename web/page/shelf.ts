// Keeps games in the browser, each under a key of its own, so that two tabs do not overwrite each other's.

import { haveSameRules } from "./games.js";
import type { OwnNetwork } from "./networks.js";
import type { Seat } from "./records/link.js";
import type { GameRecord } from "./records/record.js";

/** A game with all that it takes to carry on with it. */
export interface KeptGame extends GameRecord {
  id: string;
  /** When it was last on the board, in milliseconds since 1970. */
  seen: number;
  side: Seat;
  level: number;
  /** None for the shipped one. */
  network?: OwnNetwork;
  /** The side drawn at the bottom. */
  near?: 0 | 1;
  analysing?: boolean;
  /** It came from a text or a link, and so is worth keeping even without moves. */
  loaded?: boolean;
}

const prefix = "nihilo.game.";
const capacity = 200;

export const newId = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;

export const isBlank = (game: KeptGame) => game.moves.length === 0 && !game.loaded;

export function isSameGame(one: GameRecord, other: GameRecord): boolean {
  return haveSameRules(one, other) && one.start === other.start && one.moves.join() === other.moves.join();
}

function isKeptGame(value: unknown): value is KeptGame {
  const { id, game, rules = "", start, moves, tags, level, seen } = (value ?? {}) as Partial<KeptGame>;
  const hasTexts = [id, game, rules, start].every((it) => typeof it === "string");
  return hasTexts && Array.isArray(moves) && !!tags && Number.isFinite(level) && Number.isFinite(seen);
}

/** The browser may refuse any use of its storage, and what is there may be damaged. */
function unlessRefused<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export class Shelf {
  /** What this tab last saved of each game. It also serves a browser that stores nothing. */
  private readonly mine = new Map<string, KeptGame>();

  /** From the latest back. */
  all(): KeptGame[] {
    const keys = unlessRefused(() => Object.keys(localStorage)) ?? [];
    const ids = keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    const games = [...new Set([...ids, ...this.mine.keys()])].flatMap((id) => this.find(id) ?? []);
    return games.sort((a, b) => b.seen - a.seen);
  }

  /** The game that this tab showed before it was reloaded, or before the player left and came back. */
  ofThisTab(): KeptGame | undefined {
    const game: unknown = history.state;
    if (!isKeptGame(game)) return undefined;
    const stored = this.find(game.id);
    return stored && stored.seen >= game.seen ? stored : game;
  }

  /** Makes `game` this tab's, and makes room for it. */
  take(game: KeptGame): void {
    this.mine.delete(game.id);
    const others = this.all().filter(({ id }) => id !== game.id);
    // An untouched game under an earlier draft of the same rules goes too, unless it holds a network for them.
    const isDraft = (other: KeptGame) =>
      other.rules && game.rules && other.game === game.game && !other.network;
    const isSuperseded = (other: KeptGame) =>
      isBlank(other) && (haveSameRules(other, game) || isDraft(other));
    const kept = others.filter((other) => !isSuperseded(other)).slice(0, capacity - 1);
    for (const { id } of others.filter((other) => !kept.includes(other))) {
      this.mine.delete(id);
      unlessRefused(() => localStorage.removeItem(prefix + id));
    }
  }

  /** False if the game will be lost with the tab. If another tab has moved in it, this one gets a new id. */
  save(game: KeptGame): boolean {
    const [stored, mine] = [this.find(game.id), this.mine.get(game.id)];
    if (stored && mine && !isSameGame(stored, mine)) game.id = newId();
    game.seen = Math.max(Date.now(), ...[...this.mine.values()].map(({ seen }) => seen + 1));
    this.mine.set(game.id, structuredClone(game));
    // The address loses its link, which a reload would otherwise follow back to the start.
    unlessRefused(() => history.replaceState(game, "", location.pathname));
    const store = () => {
      localStorage.setItem(prefix + game.id, JSON.stringify(game));
      return true;
    };
    return unlessRefused(store) ?? false;
  }

  private find(id: string): KeptGame | undefined {
    const stored: unknown = unlessRefused(() => JSON.parse(localStorage.getItem(prefix + id) ?? ""));
    const mine = structuredClone(this.mine.get(id));
    return isKeptGame(stored) && stored.seen >= (mine?.seen ?? 0) ? stored : mine;
  }
}
