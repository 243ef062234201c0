// The loaded WebAssembly module, which makes engines and searchers.

import { Engine } from "./engine.js";
import { builtInGames, namedGame, networkGame, sectionNames } from "./games.js";
import { Native } from "./native.js";
import { networks } from "./networks.js";
import { readBytes } from "./platform.js";
import { Searcher, type SearcherOptions } from "./searcher.js";
import { type EngineOptions, type Game, NihiloError } from "./types.js";

export class Nihilo {
  readonly version: string;
  private builtIn: Game[] | undefined;

  private constructor(
    private readonly module: WebAssembly.Module,
    private readonly native: Native,
  ) {
    this.version = native.text(native.call("nihilo_version"));
  }

  /** The built-in games. */
  get games(): Game[] {
    this.builtIn ??= builtInGames(this.native); // It compiles their rules, which a worker can do without.
    return this.builtIn;
  }

  /** Loads the nihilo.wasm beside this file, unless it is given another. */
  static async load(wasm?: URL | BufferSource | WebAssembly.Module): Promise<Nihilo> {
    const source = wasm ?? new URL("./nihilo.wasm", import.meta.url);
    const bytes = source instanceof URL ? await readBytes(source) : source;
    const module = bytes instanceof WebAssembly.Module ? bytes : await WebAssembly.compile(bytes);
    return new Nihilo(module, await Native.instantiate(module));
  }

  /** The names of the sections of a rules file's text, in order. It does not check what they hold. */
  gamesInRules(rules: string): string[] {
    return sectionNames(this.native, String(rules));
  }

  /**
   * The game that a section of a rules file's text defines: by default the last. A fault is a `NihiloError`
   * with the code "bad rules", whose message gives the line and the key.
   */
  defineGame(rules: string, name = ""): Game {
    return namedGame(this.native, name, String(rules));
  }

  /** The game that a .nnue file is for: a built-in one, or the one whose rules it carries. */
  gameOfNetwork(network: Uint8Array | ArrayBuffer): Game {
    return networkGame(this.native, new Uint8Array(network));
  }

  /** Takes a game, or the name of a built-in one. */
  createEngine(game: Game | string, options: EngineOptions = {}): Engine {
    return new Engine(this.native, this.find(game), options);
  }

  /** An engine that plays a .nnue file's game, by that network. */
  createEngineFromNetwork(
    network: Uint8Array | ArrayBuffer,
    options: Omit<EngineOptions, "network"> = {},
  ): Engine {
    return this.createEngine(this.gameOfNetwork(network), { ...options, network });
  }

  createSearcher(options: SearcherOptions = {}): Searcher {
    return new Searcher(this.module, options);
  }

  /** Whether the package ships a network for a game. It loads nothing. */
  hasDefaultNetwork(game: Game | string): boolean {
    return this.addressOfNetwork(game) !== undefined;
  }

  /** Loads the network that the package ships for a game, if it has one. */
  async defaultNetwork(game: Game | string): Promise<Uint8Array | undefined> {
    const address = this.addressOfNetwork(game);
    return address && readBytes(address);
  }

  private addressOfNetwork(game: Game | string): URL | undefined {
    const { family, rules } = this.find(game);
    return rules ? undefined : networks[family];
  }

  private find(game: Game | string): Game {
    if (typeof game === "object" && game !== null) return game;
    const found = this.games.find(({ name }) => name === game);
    if (found) return found;
    try {
      return namedGame(this.native, String(game), null); // It may be an alias.
    } catch {
      const names = this.games.map(({ name }) => name).join(", ");
      throw new NihiloError("unknown game", `unknown game '${game}'; the games are ${names}`);
    }
  }
}
