// The list of a game's moves, each of which leads to its position.

import { judge } from "./assessment.js";
import { actionButton, html, page, setText } from "./elements.js";
import type { Step, Timeline } from "./timeline.js";
import { moveText } from "./words.js";

export class MoveList {
  /** One for each move. They stay as long as their moves do, and so keep the keyboard's focus. */
  private readonly items: { step: Step; button: HTMLButtonElement }[] = [];
  private current: Element | undefined;

  constructor(private readonly go: (ply: number) => void) {}

  show(timeline: Timeline, withMarks: boolean): void {
    const { items } = this;
    while (items.length > 0 && items.at(-1)?.step !== timeline.steps[items.length]) this.removeLast();
    while (items.length < timeline.length) this.add(timeline, items.length);

    items.forEach(({ step, button }, ply) => {
      const judgement = withMarks ? judge(timeline.steps[ply], step, timeline.moverAt(ply)) : undefined;
      const mark = button.lastElementChild as HTMLElement;
      setText(mark, judgement?.mark ?? "");
      mark.className = button.title = judgement?.name ?? "";
      button.setAttribute("aria-current", String(ply + 1 === timeline.ply));
      // The Tab key stops at one move, and the arrow keys reach the rest.
      button.tabIndex = ply + 1 === Math.max(timeline.ply, 1) ? 0 : -1;
    });

    const current = items[Math.max(timeline.ply - 1, 0)]?.button;
    if (current !== this.current) this.reveal();
    this.current = current;
  }

  /** Scrolls the list to the present move, but not the page. */
  reveal(): void {
    const current = page.moves.querySelector<HTMLElement>('[tabindex="0"]');
    if (!current) return;
    const { scrollTop, clientHeight } = page.moves;
    const least = current.offsetTop + current.offsetHeight - clientHeight;
    page.moves.scrollTop = Math.min(Math.max(scrollTop, least), current.offsetTop);
    if (page.moves.contains(document.activeElement)) current.focus({ preventScroll: true });
  }

  private removeLast(): void {
    const button = this.items.pop()?.button;
    const row = button?.parentElement;
    button?.remove();
    if (!row?.querySelector("button")) row?.remove();
  }

  private add(timeline: Timeline, ply: number): void {
    const step = timeline.steps[ply + 1] as Required<Step>;
    const number = html("b", {}, String(timeline.numberAt(ply)));
    const text = html("span", {}, moveText(timeline.engine.game, step.move));
    const button = actionButton(() => this.go(ply + 1), text, html("i"));
    button.className = `side-${timeline.moverAt(ply)}`;
    if (ply === 0 || timeline.moverAt(ply) === 0) page.moves.append(html("li"));
    const row = page.moves.lastElementChild as Element;
    if (timeline.numbersEveryPly) button.prepend(number);
    else if (!row.firstChild) row.append(number);
    row.append(button);
    this.items.push({ step, button });
  }
}
