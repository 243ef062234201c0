// Makes the C interface's engines, from a name, from rules or from a network, and describes their games.

import type { Native } from "./native.js";
import { type Game, type RecordStyle, errorOf } from "./types.js";

/** NIHILO_ERROR_SIZE. */
const errorBytes = 1024;

/** Calls a function whose last two arguments are room for the cause of a failure. */
function callOrThrow(native: Native, name: string, ...values: number[]): void {
  native.borrow(errorBytes, (cause) => {
    const status = native.call(name, ...values, cause, errorBytes);
    if (status !== 0) throw errorOf(status, native.text(cause));
  });
}

function handleFrom(native: Native, create: (answer: number) => void): number {
  return native.borrow(4, (answer) => {
    create(answer);
    return native.fields(answer).int();
  });
}

/** The caller destroys it. With `rules`, an empty name is their last section. */
export function createHandle(native: Native, game: Pick<Game, "name" | "rules">, tableBytes: number): number {
  return handleFrom(native, (answer) =>
    native.borrow(String(game.name), (name) => {
      if (typeof game.rules === "string") {
        native.borrow(game.rules, (rules) =>
          callOrThrow(native, "nihilo_create_from_rules", rules, name, tableBytes, answer),
        );
      } else {
        const status = native.call("nihilo_create", name, tableBytes, answer);
        if (status !== 0) throw errorOf(status, native.text(native.call("nihilo_status_text", status)));
      }
    }),
  );
}

/** Reads the `Description` of wasm/glue.cpp. */
function readGame(native: Native, address: number): Game {
  const texts = native.fields(address);
  return {
    name: texts.text(),
    family: texts.text(),
    title: texts.text(),
    sideNames: [texts.text(), texts.text()],
    record: {
      format: texts.text() as RecordStyle["format"],
      variant: texts.text(),
      results: { wins: [texts.text(), texts.text()], draw: texts.text() },
    },
    rules: texts.text() || null,
  };
}

function describeAndDestroy(native: Native, handle: number): Game {
  const game = readGame(native, native.call("nihilo_describe_game", handle));
  native.call("nihilo_destroy", handle);
  return game;
}

export function builtInGames(native: Native): Game[] {
  const games: Game[] = [];
  for (;;) {
    const address = native.call("nihilo_describe_built_in_game", games.length);
    if (address === 0) return games;
    games.push(readGame(native, address));
  }
}

export function namedGame(native: Native, name: string, rules: string | null): Game {
  return describeAndDestroy(native, createHandle(native, { name, rules }, 1));
}

export function networkGame(native: Native, bytes: Uint8Array): Game {
  const handle = handleFrom(native, (answer) =>
    native.borrow(bytes, (at) =>
      callOrThrow(native, "nihilo_create_from_network", at, bytes.length, 1, answer),
    ),
  );
  return describeAndDestroy(native, handle);
}

export function sectionNames(native: Native, rules: string): string[] {
  const room = 3 * rules.length + 1; // No unit of UTF-16 takes more in UTF-8.
  return native.borrow(rules, (text) =>
    native.borrow(room, (names) => {
      callOrThrow(native, "nihilo_section_names", text, names, room);
      return native.text(names).split("\n").slice(0, -1);
    }),
  );
}
