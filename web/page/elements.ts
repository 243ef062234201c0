// The elements of index.html, and making new ones. Text only ever enters the page as text nodes.

function byId<T extends Element = HTMLElement>(id: string): T {
  const element = document.querySelector<T>(`#${id}`);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

const button = byId<HTMLButtonElement>;

export const page = {
  header: byId("header"),
  game: byId<HTMLSelectElement>("game"),
  board: byId<SVGSVGElement>("board"),
  chooser: byId("chooser"),
  bar: byId("bar"),
  status: byId("status"),
  score: byId("score"),
  checks: byId("checks"),
  pass: button("pass"),
  announcer: byId("announcer"),
  error: byId("error"),
  note: byId("note"),

  playTab: button("play-tab"),
  analysisTab: button("analysis-tab"),
  lines: byId("lines"),
  graph: byId<SVGSVGElement>("graph"),
  comment: byId("comment"),
  summary: byId("summary"),
  players: byId("players"),
  moves: byId("moves"),
  detour: byId("detour"),
  tried: byId("tried"),
  backToGame: button("back-to-game"),
  playOn: button("play-on"),

  steps: byId("steps"),
  first: button("first"),
  previous: button("previous"),
  next: button("next"),
  last: button("last"),
  flip: button("flip"),
  typedForm: byId<HTMLFormElement>("typed"),
  typedMove: byId<HTMLInputElement>("typed-move"),
  actions: byId("actions"),
  newGame: button("new"),
  undo: button("undo"),
  hint: button("hint"),
  now: button("now"),

  side: byId<HTMLSelectElement>("side"),
  level: byId<HTMLInputElement>("level"),
  levelText: byId("level-text"),
  network: byId("network"),
  networkName: byId("network-name"),
  networkFile: byId<HTMLInputElement>("network-file"),
  builtIn: button("built-in"),

  saving: byId("saving"),
  copyGame: button("copy-game"),
  copyLink: button("copy-link"),
  download: button("download"),
  positionForm: byId<HTMLFormElement>("import"),
  position: byId<HTMLTextAreaElement>("position"),
  opening: byId("opening"),
  gameFile: byId<HTMLInputElement>("game-file"),
  earlier: button("earlier"),
  rules: button("rules"),

  list: byId<HTMLDialogElement>("list"),
  listTitle: byId("list-title"),
  listItems: byId("list-items"),
};

type Attributes = Record<string, string | number>;
type Children = (Node | string)[];

function filled<T extends Element>(element: T, attributes: Attributes, children: Children): T {
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

export function html<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  attributes: Attributes = {},
  ...children: Children
): HTMLElementTagNameMap[Name] {
  return filled(document.createElement(name), attributes, children);
}

export function svg<Name extends keyof SVGElementTagNameMap>(
  name: Name,
  attributes: Attributes = {},
  ...children: Children
): SVGElementTagNameMap[Name] {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

export function actionButton(action: () => unknown, ...children: Children): HTMLButtonElement {
  const element = html("button", { type: "button" }, ...children);
  element.addEventListener("click", action);
  return element;
}

/** Leaves equal text alone, since a screen reader would read a live region again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export function enable(control: Element, enabled: boolean): void {
  control.setAttribute("aria-disabled", String(!enabled));
}
