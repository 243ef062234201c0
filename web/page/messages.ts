// Errors and notes. Each stands right after the control that caused it, until the player's next action.

import { actionButton, html, page } from "./elements.js";
import { capitalised } from "./words.js";

export interface Offer {
  label: string;
  take(): unknown;
}

function show(message: HTMLElement, cause: Element, text: string, offer?: Offer): void {
  cause.after(message);
  message.replaceChildren(text, ...(offer ? [" ", actionButton(offer.take, offer.label)] : []));
}

export function messageOf(error: unknown): string {
  return capitalised(error instanceof Error ? error.message : String(error));
}

export function showError(cause: Element, error: unknown): void {
  show(page.error, cause, messageOf(error));
  page.error.scrollIntoView({ block: "nearest" });
}

export function showNote(cause: Element, text: string, offer?: Offer): void {
  show(page.note, cause, text, offer);
  announce(text);
}

export function clearMessages(): void {
  page.error.replaceChildren();
  page.note.replaceChildren();
}

/** Runs one of the player's actions, and reports its failure. */
export async function attempt(cause: Element, action: () => unknown): Promise<void> {
  clearMessages();
  try {
    await action();
  } catch (error) {
    showError(cause, error);
  }
}

/** For screen readers alone. The last few stay, so that a quick reply does not cut off the move before it. */
export function announce(text: string): void {
  page.announcer.append(html("p", {}, text));
  if (page.announcer.children.length > 3) page.announcer.firstChild?.remove();
}
