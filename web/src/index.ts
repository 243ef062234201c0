export type { Engine } from "./engine.js";
export { Nihilo } from "./library.js";
export type { Searcher, SearcherOptions } from "./searcher.js";
export { NihiloError } from "./types.js";
export type {
  Board,
  EngineOptions,
  ErrorCode,
  Game,
  Limits,
  Move,
  Outlook,
  Piece,
  RecordStyle,
  SearchResult,
  Side,
  Square,
  Variation,
  Verdict,
} from "./types.js";
