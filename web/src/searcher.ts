// Searches in a worker. Without shared memory a busy worker hears no message, so an interruption ends the
// worker and answers with the last finished depth. The next search starts a new one.

import type { Engine } from "./engine.js";
import { type Thread, startWorker } from "./platform.js";
import {
  type EngineOptions,
  type ErrorCode,
  type Game,
  type Limits,
  NihiloError,
  type SearchResult,
} from "./types.js";

export type SearcherOptions = Omit<EngineOptions, "network">;

/** @internal */
export interface Request {
  /** Only when the worker is new, or the game or the network has changed. */
  setup?: { module: WebAssembly.Module; game: Game; options: EngineOptions };
  start: string;
  moves: string[];
  playsOn: boolean;
  limits: Limits;
}

/** @internal */
export type Reply = { result: SearchResult; final: boolean } | { error: string; code: ErrorCode | undefined };

interface Running {
  resolve(result: SearchResult): void;
  reject(error: Error): void;
  onProgress: ((soFar: SearchResult) => unknown) | undefined;
  soFar?: SearchResult;
  stopping?: boolean;
}

export class Searcher {
  private worker: Promise<Thread<Request>> | undefined;
  private loaded: { game: Game; network: Uint8Array | undefined } | undefined;
  private running: Running | undefined;

  /** @internal Use `Nihilo.createSearcher`. */
  constructor(
    private readonly module: WebAssembly.Module,
    private readonly options: SearcherOptions,
  ) {}

  /**
   * Searches the engine's game as it stands now, with its network. The engine stays free for other calls.
   * A search that is still running is cancelled. `onProgress` ends this one by returning "stop".
   */
  search(
    engine: Engine,
    limits: Limits = {},
    onProgress?: (soFar: SearchResult) => unknown,
  ): Promise<SearchResult> {
    this.cancel();
    const { network, ...played } = engine.history();
    const request: Request = { ...played, limits: { ...limits } };
    const [{ game }, { loaded }] = [engine, this];
    if (loaded?.game.name !== game.name || loaded.game.rules !== game.rules || loaded.network !== network) {
      request.setup = { module: this.module, game, options: { ...this.options, network } };
      this.loaded = { game, network };
    }
    return new Promise((resolve, reject) => {
      this.running = { resolve, reject, onProgress };
      this.worker ??= this.start();
      this.worker.then((worker) => worker.send(request)).catch(reject);
    });
  }

  /** Makes the running search answer now, with its best move so far. */
  stop(): void {
    const soFar = this.running?.soFar;
    if (soFar) this.endWorker()?.resolve(soFar);
    else if (this.running) this.running.stopping = true;
  }

  /** Makes the running search reject, with an error whose name is "AbortError". */
  cancel(): void {
    if (this.running) this.dispose();
  }

  /** Cancels, and ends the worker, which would otherwise keep node running. */
  dispose(): void {
    this.endWorker()?.reject(new DOMException("the search was cancelled", "AbortError"));
  }

  private start(): Promise<Thread<Request>> {
    // Messages that an ended worker had already sent are dropped.
    const worker: Promise<Thread<Request>> = startWorker<Request, Reply>(
      (reply) => worker === this.worker && this.receive(reply),
      (error) => worker === this.worker && this.endWorker()?.reject(error),
    );
    return worker;
  }

  private receive(reply: Reply): void {
    const running = this.running;
    if (!running) return;
    if ("error" in reply) {
      this.endWorker()?.reject(
        reply.code ? new NihiloError(reply.code, reply.error) : new Error(reply.error),
      );
    } else if (reply.final) {
      this.running = undefined;
      running.resolve(reply.result);
    } else {
      running.soFar = reply.result;
      if (running.stopping || running.onProgress?.(reply.result) === "stop") this.stop();
    }
  }

  /** Returns the search that it cut short. */
  private endWorker(): Running | undefined {
    const running = this.running;
    this.worker?.then((worker) => worker.terminate()).catch(() => {});
    this.worker = this.loaded = this.running = undefined;
    return running;
  }
}
