// The menu of games: the built-in ones by kind, and then the player's own.

import type { Game, Nihilo } from "nihilo";
import { html, page } from "./elements.js";
import { type GameKey, keyOf, ownGames } from "./games.js";

/** The player's own game may have the name of a built-in one. No name holds a colon. */
const choiceOf = ({ game, rules }: GameKey) => (rules ? `own:${game}` : game);

const optionFor = (game: Game) => new Option(game.title, choiceOf(keyOf(game)));

function groupOf({ name, record }: Game): string {
  if (record.format === "pdn") return "Draughts";
  return name.includes("shogi") ? "Shogi" : "Chess";
}

export class Menu {
  private readonly ownGroup = html("optgroup", { label: "Your games" });
  private own: Game[] = [];

  constructor(private readonly nihilo: Nihilo) {
    for (const label of new Set(nihilo.games.map(groupOf))) {
      const members = nihilo.games.filter((game) => groupOf(game) === label);
      page.game.append(html("optgroup", { label }, ...members.map(optionFor)));
    }
  }

  /** `kept` is from the latest back. Of several games with one name, the menu offers the latest rules. */
  show(present: GameKey, kept: GameKey[]): void {
    const latest = new Map([present, ...kept].reverse().map((key) => [choiceOf(key), key]));
    this.own = ownGames(this.nihilo, [...latest.values()]).sort((a, b) => a.title.localeCompare(b.title));
    this.ownGroup.replaceChildren(...this.own.map(optionFor));
    if (this.own.length === 0) this.ownGroup.remove();
    else page.game.append(this.ownGroup);
    page.game.value = choiceOf(present);
  }

  chosen(): Game {
    return [...this.nihilo.games, ...this.own].find(
      (game) => choiceOf(keyOf(game)) === page.game.value,
    ) as Game;
  }
}
