// Searches for the player, and notes what it finds in the timeline's steps. It is apart from the opponent, which
// would otherwise learn more than its level allows.

import type { Nihilo, SearchResult } from "nihilo";
import { assess, assessEnd } from "./assessment.js";
import { Thinker } from "./thinker.js";
import type { Step, Timeline } from "./timeline.js";

const assessmentLimits = { nodes: 40_000 };
const hintLimits = { nodes: 200_000 };
const studyLimits = { nodes: 3_000_000, variations: 3 };

type Wanted = "score" | "hint" | "analysis";

export class Analyst {
  /** Its searches are short, so it always finishes one. To interrupt it would cost a new worker. */
  private readonly assessor: Thinker;
  private readonly student: Thinker;
  private wanted: Wanted = "score";

  constructor(nihilo: Nihilo, changed: () => void) {
    this.assessor = new Thinker(nihilo.createSearcher({ tableBytes: 4 << 20 }), changed);
    this.student = new Thinker(nihilo.createSearcher({ tableBytes: 16 << 20 }), changed);
  }

  get failure(): string | undefined {
    return this.student.failure ?? this.assessor.failure;
  }

  /** Gets on with what is still unknown: the score on show, and for an analysis also the best lines and all scores. */
  work(timeline: Timeline, wanted: Wanted): void {
    if (wanted !== this.wanted) this.student.rest();
    this.wanted = wanted;
    const { engine, shown, steps } = timeline;
    if (!shown.assessment) this.assess(timeline, shown);
    // From the end backwards, so that each search can use what the later ones found.
    for (let ply = timeline.length; wanted === "analysis" && ply >= 0 && !this.assessor.subject; ply--) {
      const step = steps[ply] as Step;
      if (!step.assessment) timeline.visit(ply, () => this.assess(timeline, step));
    }

    if (wanted === "analysis" && !shown.study?.finished && !engine.verdict()) {
      const note = (finished: boolean) => (result: SearchResult) => {
        shown.study = { variations: result.variations, finished };
      };
      this.student.think(shown, engine, { limits: studyLimits, progress: note(false), done: note(true) });
    } else if (wanted === "hint" && !shown.hint) {
      const done = ({ move }: SearchResult) => Object.assign(shown, { hint: move });
      this.student.think(shown, engine, { limits: hintLimits, done });
    } else {
      this.student.rest();
    }
  }

  private assess({ engine }: Timeline, step: Step): void {
    const [verdict, mover] = [engine.verdict(), engine.mover()];
    if (verdict) step.assessment = assessEnd(verdict.winner);
    else if (!this.assessor.subject)
      this.assessor.think(step, engine, {
        limits: assessmentLimits,
        done: (result) => Object.assign(step, { assessment: assess(result, mover) }),
      });
  }
}
