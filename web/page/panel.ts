// Shows the state of the game beside the board.

import type { Engine, Move, Side } from "nihilo";
import { AnalysisView } from "./analysis-view.js";
import { assess, assessEnd } from "./assessment.js";
import { lightSideOf } from "./board/board.js";
import { enable, html, page, setText } from "./elements.js";
import { MoveList } from "./move-list.js";
import type { KeptGame } from "./shelf.js";
import type { Timeline } from "./timeline.js";
import { checksText, playersText, resultText, scoreText } from "./words.js";

export interface State {
  timeline: Timeline;
  kept: KeptGame;
  near: Side;
  status: string;
  /** The status is of something that takes a while. */
  busy: boolean;
  analystFailure: string | undefined;
  can: { undo: boolean; hint: boolean; hurry: boolean; pass: boolean };
}

export class Panel {
  readonly moves: MoveList;
  readonly analysis: AnalysisView;
  private position = "";
  /** The position's field holds a text that the player has not tried to load yet. */
  private hasDraft = false;

  constructor(listener: { go(ply: number): void; play(move: Move): void }) {
    this.moves = new MoveList(listener.go);
    this.analysis = new AnalysisView(listener);
    for (const type of ["input", "submit"]) {
      page.positionForm.addEventListener(type, () => {
        this.hasDraft = type === "input" && page.position.value !== "";
      });
    }
  }

  /** Shows what stays the same throughout a game. */
  seat(kept: KeptGame, engine: Engine, shipsNetwork: boolean): void {
    const { game } = engine;
    const sides = game.sideNames.map((name, side) => new Option(name, String(side)));
    page.side.replaceChildren(...sides, new Option("Both sides", "both"));
    page.score.title = `The score for ${game.sideNames[0]}`;
    page.graph.setAttribute(
      "aria-label",
      `A graph of ${game.sideNames[0]}'s winning chances through the game`,
    );
    page.download.title = page.copyGame.title = `As ${game.record.format.toUpperCase()}`;
    page.position.value = this.position = "";
    this.hasDraft = false;
    showScore("", 0.5);

    const architecture = engine.evaluationName();
    const name = `${kept.network?.name ?? "Built-in network"} (${architecture})`;
    const without = shipsNetwork ? "No network is loaded" : "No network: it counts material";
    page.networkName.textContent = architecture === "classical" ? without : name;
    page.builtIn.hidden = !shipsNetwork || (!kept.network && architecture !== "classical");
    page.rules.hidden = !game.rules;
  }

  /** The field follows the board, unless the player has a use for what is in it. */
  showPosition(position: string): void {
    const isInUse = document.activeElement === page.position && page.position.value !== this.position;
    if (position !== this.position && !isInUse && !this.hasDraft) page.position.value = position;
    this.position = position;
  }

  show(state: State): void {
    const { timeline, kept } = state;
    const analysing = kept.analysing ?? false;
    document.body.classList.toggle("analysing", analysing);
    page.playTab.setAttribute("aria-pressed", String(!analysing));
    page.analysisTab.setAttribute("aria-pressed", String(analysing));
    setText(page.status, state.status);
    page.status.classList.toggle("thinking", state.busy);
    setText(page.checks, checksText(timeline.engine.game, timeline.engine.board()));
    page.pass.hidden = !state.can.pass;
    setText(page.players, playersText(timeline.engine.game, kept.tags));
    if (analysing) this.analysis.show(timeline, state.analystFailure);
    showControls(state);
    showStanding(state);
    this.moves.show(timeline, analysing);
  }
}

function showControls({ timeline, kept, can }: State): void {
  const { engine, ply, tried } = timeline;
  const moves = tried.map((step) => step.move as Move);
  page.detour.hidden = timeline.isAtEnd;
  setText(page.tried, tried.length > 0 ? `Trying ${timeline.numbered(moves, ply).join(" ")}` : "");
  page.backToGame.hidden = tried.length === 0;
  for (const control of [page.first, page.previous]) enable(control, ply + tried.length > 0);
  enable(page.next, ply < timeline.length && tried.length === 0);
  enable(page.last, !timeline.isAtEnd);
  enable(page.undo, can.undo);
  enable(page.hint, can.hint);
  enable(page.now, can.hurry);

  const rating = kept.network ? null : engine.rating(kept.level);
  const elo = rating ? `≈${Math.round(rating / 50) * 50} Elo` : "";
  page.side.value = kept.side;
  if (Number(page.level.value) !== kept.level) page.level.value = String(kept.level);
  page.level.setAttribute("aria-valuetext", `${kept.level} ${elo}`.replace("≈", "is about ").trim());
  page.levelText.replaceChildren(`${kept.level} `, html("small", {}, elo));
}

/** While a new position is being searched, the last score stays. */
function showStanding({ timeline, kept, near, analystFailure }: State): void {
  const { engine, shown } = timeline;
  const winner = timeline.winner();
  const best = kept.analysing ? shown.study?.variations[0] : undefined;
  const assessment = best ? assess(best, engine.mover()) : shown.assessment;
  const lightSide = lightSideOf(engine.game);
  const forLight = (chances: number) => (lightSide === 0 ? chances : 1 - chances);
  page.bar.classList.toggle("light-far", near !== lightSide);
  if (winner !== undefined)
    showScore(
      resultText(engine.game, winner).replaceAll("1/2", "½").replace("-", "–"),
      forLight(assessEnd(winner).chances),
    );
  else if (assessment) showScore(scoreText(assessment), forLight(assessment.chances));
  else if (analystFailure) showScore("", 0.5);
}

/** The score takes the colour of the side that leads. */
function showScore(text: string, lightShare: number): void {
  page.bar.style.setProperty("--share", String(lightShare));
  page.score.className = lightShare < 0.5 ? "dark" : "light";
  setText(page.score, text);
}
