// The analysis view: the best lines, a graph of the game, and what each side got wrong.

import type { Move, Side } from "nihilo";
import { assess, judge, judgements } from "./assessment.js";
import { lightSideOf } from "./board/board.js";
import { actionButton, html, page, setText, svg } from "./elements.js";
import type { Timeline } from "./timeline.js";
import { capitalised, counted, scoreText } from "./words.js";

const linesShown = 3;
const pliesOfALine = 12;

export class AnalysisView {
  private length = 0;
  private readonly firstMoves: (Move | undefined)[] = [];

  constructor(listener: { go(ply: number): void; play(move: Move): void }) {
    for (let nth = 0; nth < linesShown; nth++) {
      const play = () => this.firstMoves[nth] && listener.play(this.firstMoves[nth] as Move);
      page.lines.append(html("li", {}, actionButton(play, html("b"), " ", html("span"))));
    }
    const point = (event: PointerEvent) => {
      const { left, width } = page.graph.getBoundingClientRect();
      if (event.buttons === 1) listener.go(Math.round(((event.clientX - left) / width) * this.length));
    };
    page.graph.addEventListener("pointerdown", point);
    page.graph.addEventListener("pointermove", point);
  }

  /** The first move of the best line. */
  get best(): Move | undefined {
    return this.firstMoves[0];
  }

  show(timeline: Timeline, failure: string | undefined): void {
    this.length = timeline.length;
    this.showLines(timeline);
    drawGraph(timeline);
    setText(page.comment, failure ? `Nihilo cannot analyse: ${failure}` : commentOn(timeline));
    setText(page.summary, summaryOf(timeline));
  }

  private showLines(timeline: Timeline): void {
    const { engine, shown, ply, tried } = timeline;
    page.lines.querySelectorAll("button").forEach((button, nth) => {
      const variation = shown.study?.variations[nth];
      const moves = timeline.describe(variation?.line.slice(0, pliesOfALine) ?? []);
      this.firstMoves[nth] = moves[0];
      button.disabled = !variation;
      button.title = variation ? `Searched to depth ${variation.depth}. Try its first move` : "";
      setText(
        button.firstElementChild as Element,
        variation ? scoreText(assess(variation, engine.mover())) : "",
      );
      setText(button.lastElementChild as Element, timeline.numbered(moves, ply + tried.length).join(" "));
    });
  }
}

function judgementAt(timeline: Timeline, ply: number) {
  const after = timeline.steps[ply];
  return after && judge(timeline.steps[ply - 1], after, timeline.moverAt(ply - 1));
}

function commentOn(timeline: Timeline): string {
  const { ply, steps, tried } = timeline;
  const judgement = tried.length === 0 && judgementAt(timeline, ply);
  if (!judgement) return "";
  const best = timeline.visit(ply - 1, () =>
    timeline.engine.parseMove(steps[ply - 1]?.assessment?.best ?? ""),
  );
  const [played, better] = [steps[ply]?.move as Move, best].map((move) => timeline.numbered([move], ply - 1));
  return `${capitalised(judgement.name)}: ${played}${judgement.mark} Best was ${better}.`;
}

function summaryOf(timeline: Timeline): string {
  const { steps, engine } = timeline;
  const done = steps.filter((step) => step.assessment).length;
  if (timeline.length === 0) return "Play some moves, or load a game, to see its graph.";
  if (done < steps.length) return `Analysing the game: ${done} of ${steps.length} positions.`;
  const faultsOf = (side: Side) =>
    judgements.flatMap((judgement) => {
      const made = steps.filter(
        (_, ply) => timeline.moverAt(ply - 1) === side && judgementAt(timeline, ply) === judgement,
      );
      return made.length > 0 ? [counted(made.length, judgement.name)] : [];
    });
  return engine.game.sideNames
    .map((name, side) => `${name}: ${faultsOf(side as Side).join(", ") || "no mistakes"}.`)
    .join("\n");
}

/** The first side's winning chances, in its colour from the bottom up. The box is 100 by 100, and is stretched. */
function drawGraph(timeline: Timeline): void {
  const { steps, length, engine } = timeline;
  const x = (ply: number) => (100 * ply) / Math.max(length, 1);
  const points = steps.flatMap(({ assessment }, ply) =>
    assessment
      ? [{ ply, at: `${x(ply)},${96 - 92 * assessment.chances}`, judgement: judgementAt(timeline, ply) }]
      : [],
  );
  const [from, to] = [x(points[0]?.ply ?? 0), x(points.at(-1)?.ply ?? 0)];
  const area = (edge: number, side: Side) =>
    svg("polygon", {
      class: side === lightSideOf(engine.game) ? "light" : "dark",
      points: [`${from},${edge}`, ...points.map(({ at }) => at), `${to},${edge}`].join(" "),
    });
  page.graph.replaceChildren(
    area(100, 0),
    area(0, 1),
    svg("path", { class: "level", d: "M0 50H100" }),
    svg("path", { class: "now", d: `M${x(timeline.ply)} 0V100` }),
    ...points.flatMap(({ at, judgement }) =>
      judgement ? [svg("path", { class: `dot ${judgement.name}`, d: `M${at}h0.01` })] : [],
    ),
  );
}
