// One worker, which searches one position at a time. If it fails, as it does when its script cannot be fetched, it
// says so and asks to be set going again.

import { type Engine, type Limits, NihiloError, type SearchResult, type Searcher } from "nihilo";

const retryMilliseconds = 2000;

export interface Task {
  limits: Limits;
  /** The answer is held back until then. */
  leastMilliseconds?: number;
  progress?(soFar: SearchResult): void;
  done(result: SearchResult): void;
}

export class Thinker {
  /** Why the latest search failed. It stays until another gets under way. */
  failure: string | undefined;
  /** Stands for the position, from the start of its search until the answer or the next attempt. */
  subject: object | undefined;
  private task: Task | undefined;

  /** `changed` is to call `think` again, if that is still wanted. */
  constructor(
    private readonly searcher: Searcher,
    private readonly changed: () => void,
  ) {
    addEventListener("online", () => this.retry());
  }

  /** Searches the engine's position, unless it is already at work on `subject`. */
  think(subject: object, engine: Engine, task: Task): void {
    if (subject === this.subject) return;
    this.subject = subject;
    this.task = task;
    const pause = new Promise((resolve) => setTimeout(resolve, task.leastMilliseconds));
    const search = this.searcher.search(engine, task.limits, (soFar) => this.report(task, soFar));
    Promise.all([search, pause]).then(
      ([result]) => this.finish(task, result),
      (error) => this.fail(task, error),
    );
  }

  answerNow(): void {
    this.searcher.stop();
    this.retry();
  }

  rest(): void {
    this.subject = this.task = this.failure = undefined;
    this.searcher.cancel();
  }

  private report(task: Task, soFar: SearchResult): void {
    const hadFailed = this.failure !== undefined;
    this.failure = undefined;
    task.progress?.(soFar);
    if (hadFailed || task.progress) this.changed();
  }

  private finish(task: Task, result: SearchResult): void {
    if (task !== this.task) return;
    this.subject = this.task = this.failure = undefined;
    task.done(result);
    this.changed();
  }

  private fail(task: Task, error: Error): void {
    if (task !== this.task) return;
    this.task = undefined;
    this.failure =
      error instanceof NihiloError ? error.message : "part of it failed to load. Are you offline?";
    setTimeout(() => this.retry(), retryMilliseconds);
    this.changed();
  }

  private retry(): void {
    if (this.task || !this.subject) return;
    this.subject = undefined;
    this.changed();
  }
}
