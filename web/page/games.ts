// Which rules a record follows: those of a built-in game, or the player's own, which the record then carries.

import type { Game, Nihilo } from "nihilo";
import { quote } from "./records/record.js";

export interface GameKey {
  /** The game's name in the library, or in its rules. */
  game: string;
  /** None for a built-in game. */
  rules?: string;
}

export const keyOf = ({ name, rules }: Game): GameKey => (rules ? { game: name, rules } : { game: name });

export const haveSameRules = (one: GameKey, other: GameKey) =>
  one.game === other.game && one.rules === other.rules;

/** By their rules, which end with their own section. */
const defined = new Map<string, Game>();

export function gameOf(nihilo: Nihilo, { game: name, rules }: GameKey): Game {
  const game = rules
    ? (defined.get(rules) ?? nihilo.defineGame(rules, name))
    : nihilo.games.find((it) => it.name === name);
  if (!game) throw new Error(`there is no game called ${quote(name)}`);
  if (game.rules) defined.set(game.rules, game);
  return game;
}

/** None for rules that this version refuses, or a name that it lacks. */
export function gameIfPlayable(nihilo: Nihilo, key: GameKey): Game | undefined {
  try {
    return gameOf(nihilo, key);
  } catch {
    return undefined;
  }
}

/** Those of `keys` that are not built in, each once. */
export function ownGames(nihilo: Nihilo, keys: GameKey[]): Game[] {
  return [...new Set(keys.flatMap((key) => (key.rules && gameIfPlayable(nihilo, key)) || []))];
}
