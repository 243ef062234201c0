// Reads the mouse, fingers, keys and a screen reader's clicks on the board, and reports the places they choose.

import type { Place } from "./routes.js";
import type { BoardView } from "./view.js";

export interface Listener {
  choose(place: Place, dragged: boolean): void;
  cancel(): void;
}

const leastDragPixels = 8;
const nowhere = -1;

function placeOf(element: EventTarget | null): Place {
  const { held, square } =
    (element as Element | null)?.closest<SVGElement>("[data-square], [data-held]")?.dataset ?? {};
  return held ?? Number(square ?? nowhere);
}

export class BoardInput {
  private drag: { from: Place; start: PointerEvent; moved: boolean; putsDown: boolean } | undefined;
  /** The next click ends a press that has been dealt with. */
  private pressed = false;

  constructor(
    private readonly view: BoardView,
    private readonly listener: Listener,
  ) {
    const { root } = view;
    root.addEventListener("pointerdown", (event) => this.press(event));
    // The board takes the focus only from the keyboard. After a click, the arrow keys step through the game.
    root.addEventListener("mousedown", (event) => event.preventDefault());
    root.addEventListener("click", (event) => this.click(event));
    root.addEventListener("keydown", (event) => this.key(event));
    // On the SVG itself, this listener would make Chromium stop there at the Tab key.
    addEventListener("focusin", (event) => this.keepTabStop(event.target as Element));
    addEventListener("pointermove", (event) => this.follow(event));
    addEventListener("pointerup", (event) => this.release(event));
    addEventListener("pointercancel", () => this.letGo());
  }

  focus(): void {
    this.tabStop()?.focus();
  }

  private tabStop(): SVGElement | null {
    return this.view.root.querySelector('[data-square][tabindex="0"]');
  }

  private keepTabStop(focused: Element): void {
    if (!focused.hasAttribute("data-square")) return;
    this.tabStop()?.setAttribute("tabindex", "-1");
    focused.setAttribute("tabindex", "0");
  }

  private press(event: PointerEvent): void {
    if (event.button !== 0 || !event.isPrimary) return;
    this.pressed = true;
    if (!this.view.root.contains(document.activeElement))
      (document.activeElement as HTMLElement | null)?.blur();
    const place = placeOf(event.target);
    const isHeld = () =>
      this.view.scene.selection.held() === place && this.view.scene.selection.choices.length === 0;
    // A selected piece is put down only on release, since this press may begin a drag.
    const wasHeld = isHeld();
    if (!wasHeld) this.listener.choose(place, false);
    const putsDown = wasHeld && this.view.scene.selection.begun.length === 1;
    if (isHeld()) this.drag = { from: place, start: event, moved: false, putsDown };
  }

  private follow(event: PointerEvent): void {
    const { drag } = this;
    if (drag?.start.pointerId !== event.pointerId) return;
    const distance = Math.hypot(event.clientX - drag.start.clientX, event.clientY - drag.start.clientY);
    drag.moved ||= distance >= leastDragPixels;
    if (drag.moved) this.view.carry(drag.from, { x: event.clientX, y: event.clientY });
  }

  private release(event: PointerEvent): void {
    const { drag } = this;
    if (drag?.start.pointerId !== event.pointerId) return;
    const place = placeOf(document.elementFromPoint(event.clientX, event.clientY));
    this.letGo();
    if (drag.moved ? place !== drag.from : drag.putsDown) this.listener.choose(place, drag.moved);
  }

  private letGo(): void {
    if (this.drag?.moved) this.view.draw(this.view.scene);
    this.drag = undefined;
  }

  /** Screen readers and voice control may click without a press. */
  private click(event: MouseEvent): void {
    if (!this.pressed) this.listener.choose(placeOf(event.target), false);
    this.pressed = false;
  }

  private key(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const place = placeOf(event.target);
    const neighbour = typeof place === "number" ? this.neighbour(place, event.key) : undefined;
    if (neighbour !== undefined) {
      this.view.cell(neighbour)?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      if (typeof place === "string") this.focus(); // A piece from the hand needs a square next.
      if (!event.repeat) this.listener.choose(place, false);
    } else if (event.key === "Escape") {
      this.listener.cancel();
    } else {
      return;
    }
    event.preventDefault();
  }

  private neighbour(index: number, key: string): number | undefined {
    const { files, ranks } = this.view.scene.board;
    const shown = this.view.layout.shown(index);
    const [file, rank] = [shown % files, Math.floor(shown / files)];
    const reached = {
      ArrowLeft: shown - Number(file > 0),
      ArrowRight: shown + Number(file < files - 1),
      ArrowUp: shown - files * Number(rank > 0),
      ArrowDown: shown + files * Number(rank < ranks - 1),
      Home: shown - file,
      End: shown - file + files - 1,
    }[key];
    return reached === undefined ? undefined : this.view.layout.shown(reached);
  }
}
