// One game and its opponent, on the calling thread. It mirrors nihilo.h, which gives each struct's fields.

import { createHandle } from "./games.js";
import type { Fields, Native } from "./native.js";
import type {
  Board,
  EngineOptions,
  Game,
  Limits,
  Move,
  Outlook,
  SearchResult,
  Side,
  Variation,
  Verdict,
} from "./types.js";
import { NihiloError, errorOf } from "./types.js";

const maxLevel = 10;
const maxVariations = 256;
/** The size of `nihilo_result.line`. */
const lineBytes = 256;
/** Room for the largest struct that a call fills in. */
const answerBytes = 512;

function wholeNumber(name: string, value: number | undefined, least: number, most: number): number {
  if (value === undefined) return 0;
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new NihiloError("bad argument", `${name} is ${value}, not a whole number from ${least} to ${most}`);
}

/** The C interface counts a level in hundredths. */
function strengthOf(level: number): number {
  if (typeof level === "number" && level >= 1 && level <= maxLevel) return Math.round(level * 100);
  throw new NihiloError("bad argument", `level is ${level}, not a number from 1 to ${maxLevel}`);
}

function outlookOf(fields: Fields): Outlook {
  return {
    score: fields.int(),
    win: fields.int() / 1000,
    draw: fields.int() / 1000,
    loss: fields.int() / 1000,
    expected: fields.int() / 1000,
  };
}

function castlingOf(squares: Fields): Move["castling"] {
  if (squares.here() === 0) return null;
  return { kingTo: squares.int(), rookFrom: squares.int(), rookTo: squares.int() };
}

export class Engine {
  private handle: number;
  private searching = false;
  private startText = "";
  private playedTexts: string[] = [];
  private playsOn = false;
  private networkBytes: Uint8Array | undefined;

  /** @internal Use `Nihilo.createEngine`. */
  constructor(
    private readonly native: Native,
    readonly game: Game,
    options: EngineOptions,
  ) {
    const tableBytes = wholeNumber("tableBytes", options.tableBytes, 1, 2 ** 31 - 1);
    this.handle = createHandle(native, game, tableBytes);
    try {
      this.reset(options.seed);
      if (options.network) this.loadNetwork(options.network);
      this.begin();
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Frees the engine's memory, which the garbage collector cannot. */
  dispose(): void {
    if (this.handle !== 0) this.call("destroy");
    this.handle = 0;
  }

  /** Forgets earlier searches, and seeds the lower levels and random starts. */
  reset(seed = 0): void {
    this.call("reset", BigInt(wholeNumber("seed", seed, 0, Number.MAX_SAFE_INTEGER)));
  }

  /** Plays by the bytes of a .nnue file, or with null by the classical evaluation. */
  loadNetwork(file: Uint8Array | ArrayBuffer | null): void {
    const bytes = file ? new Uint8Array(file) : undefined;
    if (bytes) this.native.borrow(bytes, (at) => this.check(this.call("load_network", at, bytes.length)));
    else this.call("unload_network");
    this.networkBytes = bytes;
  }

  /** The network's architecture, such as "psq-128", or "classical". */
  evaluationName(): string {
    return this.native.text(this.call("evaluation_name"));
  }

  /** Begins a game at a FEN, PDN FEN, SFEN or the lines of a CSA position, or else at the usual start. */
  setPosition(text?: string): void {
    const isCsa = this.game.record.format === "csa" && /^\s*P[^/]*$/.test(String(text));
    const call = isCsa ? "set_record_position" : "set_position";
    if (text === undefined) this.check(this.call("set_position", 0));
    else this.native.borrow(String(text), (at) => this.check(this.call(call, at)));
    this.begin();
  }

  /** Begins at one of the game's starts. Most games have only one; Chess960 has 960. */
  setRandomStart(): void {
    this.call("set_random_start");
    this.begin();
  }

  position(): string {
    return this.native.text(this.call("position"));
  }

  /** As in saved games: a FEN, a PDN FEN or the lines of CSA. */
  recordPosition(): string {
    return this.native.text(this.call("record_position"));
  }

  /** All that another engine needs to take over this game. */
  history(): { start: string; moves: string[]; playsOn: boolean; network: Uint8Array | undefined } {
    const { startText: start, playsOn, networkBytes: network } = this;
    return { start, moves: [...this.playedTexts], playsOn, network };
  }

  board(): Board {
    const board = this.native.fields(this.call("read_board"));
    const [files, ranks] = [board.int(), board.int()];
    const piece = (it: Fields) => ({ kind: it.text(), label: it.text(), side: it.int() as Side });
    return {
      files,
      ranks,
      chequered: board.int() !== 0,
      bottom: board.int() as Side,
      squares: board.target().list(files * ranks, (square) => {
        const [name, occupant] = [square.text(), piece(square)];
        return { name, piece: occupant.kind ? occupant : null };
      }),
      held: board.target().list(board.int(), (held) => ({ ...piece(held), count: held.int() })),
      goals: [this.goalsOf(0), this.goalsOf(1)],
      checksToWin: [this.call("checks_to_win", 0), this.call("checks_to_win", 1)],
    };
  }

  mover(): Side {
    return this.call("mover") as Side;
  }

  /** Whether the mover is in check, or must capture. */
  isForced(): boolean {
    return this.call("is_forced") !== 0;
  }

  /** Null while play goes on. */
  verdict(): Verdict | null {
    return this.native.borrow(4, (reason) => {
      const winner = ([undefined, 0, 1, null] as const)[this.call("verdict", reason)];
      return winner === undefined ? null : { winner, reason: this.native.fields(reason).text() };
    });
  }

  /**
   * Sets aside the verdict on this position if a move can still be made, as when neither player claims a
   * repetition. It holds until the position changes.
   */
  playOn(): void {
    if (this.call("play_on") !== 0) this.playsOn = true;
  }

  /** There are none once the game is over. */
  legalMoves(): Move[] {
    const codes = this.native.borrow(4, (moves) => {
      const count = this.call("legal_moves", moves);
      const first = this.native.fields(moves).target();
      return first.list(count, (it) => it.move());
    });
    return codes.map((code) => this.describe(code));
  }

  /** Reads either text of a legal move, and does not play it. */
  parseMove(text: string): Move {
    return this.describe(this.codeOf(String(text)));
  }

  /** Takes a move, or either of its texts. */
  play(move: Move | string): Move {
    const code = this.codeOf(typeof move === "string" ? move : String(move?.text));
    const played = this.describe(code);
    this.check(this.call("play", code));
    this.playedTexts.push(played.text);
    this.playsOn = false;
    return played;
  }

  undo(): void {
    this.check(this.call("undo"));
    this.playedTexts.pop();
    this.playsOn = false;
  }

  /** The score for the mover, without a search. */
  evaluate(): number {
    return this.ask("evaluate", [], (score) => score.int());
  }

  /** A score from `evaluate`, as people should see it. */
  outlook(score: number): Outlook {
    return this.native.borrow(answerBytes, (answer) => {
      this.call("outlook_of", wholeNumber("score", score, -32_000, 32_000), answer);
      return outlookOf(this.native.fields(answer));
    });
  }

  /** A level's approximate Elo rating with the shipped network. Only chess and Chess960 have any, up to level 9. */
  rating(level: number): number | null {
    return this.call("rating", strengthOf(level)) || null;
  }

  /** The level whose rating is nearest, or null in a game without ratings. */
  levelForRating(rating: number): number | null {
    return this.call("strength_for_rating", wholeNumber("rating", rating, 0, 10_000)) / 100 || null;
  }

  /**
   * Finds a move, and does not play it. It blocks the thread: in a page, use `Nihilo.createSearcher`.
   * `onProgress` runs after each depth, and ends the search by returning "stop". It may not use this engine.
   */
  search(limits: Limits = {}, onProgress?: (soFar: SearchResult) => unknown): SearchResult {
    const nodes = wholeNumber("nodes", limits.nodes, 1, Number.MAX_SAFE_INTEGER);
    const depth = wholeNumber("depth", limits.depth, 1, 120);
    const variations = wholeNumber("variations", limits.variations, 1, maxVariations);
    const strength = strengthOf(limits.level === undefined ? maxLevel : limits.level);
    const defaultTime = nodes || depth || strength < strengthOf(maxLevel) ? 0 : 1000;
    const time = wholeNumber("milliseconds", limits.milliseconds, 1, Number.MAX_SAFE_INTEGER) || defaultTime;

    // An exception must not pass through the search, which could not tidy up after it.
    const thrown: unknown[] = [];
    const report = (result: number) => {
      try {
        if (thrown.length === 0 && onProgress?.(this.readResult(result)) !== "stop") return;
      } catch (error) {
        thrown.push(error);
      }
      this.native.call("nihilo_stop", this.handle);
    };
    const handle = this.usableHandle();
    const outerReport = this.native.onProgress;
    return this.native.borrow(answerBytes, (result) => {
      this.native.onProgress = onProgress ? report : null;
      this.searching = true;
      const status = this.native.call(
        "nihilo_search_with_host",
        handle,
        BigInt(nodes),
        BigInt(time),
        depth,
        strength,
        variations,
        result,
      );
      this.searching = false;
      this.native.onProgress = outerReport;
      if (thrown.length > 0) throw thrown[0];
      this.check(status);
      return this.readResult(result);
    });
  }

  /** The node count of `nihilo bench` with this engine's network, which is the same on every platform. */
  bench(depth?: number): number {
    return this.ask("bench", [wholeNumber("depth", depth, 1, 120), 0], (nodes) => nodes.int64());
  }

  private usableHandle(): number {
    if (this.handle === 0) throw new NihiloError("bad argument", "the engine has been disposed of");
    if (this.searching) throw new NihiloError("bad argument", "the engine is searching");
    return this.handle;
  }

  private call(name: string, ...values: (number | bigint)[]): number {
    return this.native.call(`nihilo_${name}`, this.usableHandle(), ...values);
  }

  private check(status: number): void {
    if (status !== 0) throw errorOf(status, this.native.text(this.call("last_error")));
  }

  /** Calls a function whose last argument receives the answer. */
  private ask<T>(name: string, values: number[], read: (answer: Fields) => T): T {
    return this.native.borrow(answerBytes, (answer) => {
      this.check(this.call(name, ...values, answer));
      return read(this.native.fields(answer));
    });
  }

  private begin(): void {
    this.startText = this.position();
    this.playedTexts = [];
    this.playsOn = false;
  }

  private goalsOf(side: Side): number[] {
    return this.native.borrow(4, (squares) => {
      const count = this.call("goal_squares", side, squares);
      const first = this.native.fields(squares).target();
      return first.list(count, (it) => it.int());
    });
  }

  private codeOf(text: string): number {
    return this.native.borrow(text, (at) => this.ask("parse_move", [at], (it) => it.move()));
  }

  private describe(code: number): Move {
    return this.ask("describe_move", [code], (info) => ({
      text: info.text(),
      recordText: info.text(),
      path: info.target().list(info.int(), (it) => it.int()),
      captures: info.target().list(info.int(), (it) => it.int()),
      promotion: info.text() || null,
      drop: info.text() || null,
      castling: castlingOf(info.target()),
    }));
  }

  private readResult(address: number): SearchResult {
    const variations: Variation[] = [];
    this.native.borrow(answerBytes, (answer) => {
      while (this.native.call("nihilo_variation", this.handle, variations.length, answer) !== 0)
        variations.push(this.readVariation(answer));
    });
    return { ...this.readVariation(address), nodes: this.native.fields(address).int64(), variations };
  }

  private readVariation(address: number): Variation {
    const result = this.native.fields(address).skip(8); // The nodes are the whole search's.
    const numbers = { depth: result.int(), score: result.int(), pliesToEnd: result.int() };
    const length = result.int();
    const text = this.native.text(this.native.call("nihilo_line_text", this.handle, result.here(), length));
    const line = text.split(" ");
    return { move: line[0] ?? "", line, ...numbers, outlook: outlookOf(result.skip(lineBytes)) };
  }
}
