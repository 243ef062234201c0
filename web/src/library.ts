// The loaded WebAssembly module, which makes engines and searchers.

import { Engine } from "./engine.js";
import { Native } from "./native.js";
import { networks } from "./networks.js";
import { readBytes } from "./platform.js";
import { Searcher, type SearcherOptions } from "./searcher.js";
import { type EngineOptions, type Game, NihiloError, type RecordStyle } from "./types.js";

function recordStyle(native: Native, game: number): RecordStyle {
  return native.borrow(32, (answer) => {
    native.call("nihilo_record_style", game, answer);
    const style = native.fields(answer);
    return {
      format: (["pgn", "pdn", "csa"] as const)[style.int()] as RecordStyle["format"],
      variant: style.text(),
      results: { wins: [style.text(), style.text()], draw: style.text() },
    };
  });
}

export class Nihilo {
  readonly version: string;
  readonly games: Game[] = [];

  private constructor(
    private readonly module: WebAssembly.Module,
    private readonly native: Native,
  ) {
    this.version = native.text(native.call("nihilo_version"));
    for (let address = native.call("nihilo_game_at", 0); address !== 0; ) {
      const game = native.fields(address);
      const [name, family, title] = [game.text(), game.text(), game.text()];
      this.games.push({
        name,
        family,
        title,
        sideNames: [game.text(), game.text()],
        record: recordStyle(native, this.games.length),
      });
      address = native.call("nihilo_game_at", this.games.length);
    }
  }

  /** Loads the nihilo.wasm beside this file, unless it is given another. */
  static async load(wasm?: URL | BufferSource | WebAssembly.Module): Promise<Nihilo> {
    const source = wasm ?? new URL("./nihilo.wasm", import.meta.url);
    const bytes = source instanceof URL ? await readBytes(source) : source;
    const module = bytes instanceof WebAssembly.Module ? bytes : await WebAssembly.compile(bytes);
    return new Nihilo(module, await Native.instantiate(module));
  }

  createEngine(game: string, options: EngineOptions = {}): Engine {
    return new Engine(this.native, this.find(game), options);
  }

  createSearcher(options: SearcherOptions = {}): Searcher {
    return new Searcher(this.module, options);
  }

  /** The network that the package ships for a game, if it has one. */
  async defaultNetwork(game: string): Promise<Uint8Array | undefined> {
    const address = networks[this.find(game).family];
    return address && readBytes(address);
  }

  private find(name: string): Game {
    const game = this.games.find((it) => it.name === name);
    if (game) return game;
    const names = this.games.map((it) => it.name).join(", ");
    throw new NihiloError("unknown game", `unknown game '${name}'; the games are ${names}`);
  }
}
