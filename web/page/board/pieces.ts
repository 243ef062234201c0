// The three sets of pieces, each drawn in a box of 100 by 100. A piece that has no picture shows its letter.

import type { Engine, Piece } from "nihilo";
import { svg } from "../elements.js";

export type PieceSet = "figures" | "discs" | "wedges";

/** What stays the same in the drawing of all a game's positions. */
export interface Style {
  set: PieceSet;
  hasHands: boolean;
}

/** Goes by the game's start, where `engine` stands, so that a new game needs no change here. */
export function styleOf(engine: Engine): Style {
  const { format } = engine.game.record;
  const { squares, held, chequered } = engine.board();
  const kinds = [...squares.flatMap(({ piece }) => piece ?? []), ...held].map(({ kind }) => kind);
  const isLikeShogi = !chequered && kinds.some((kind) => /^(gold|silver|lance|shogi)/.test(kind));
  return {
    set: format === "pdn" ? "discs" : isLikeShogi ? "wedges" : "figures",
    hasHands: format === "csa" || engine.position().includes("["), // A FEN has its hands in brackets.
  };
}

/** Some games make their king an ordinary piece, which keeps its letter. */
export function isKing({ kind, label }: Piece): boolean {
  return kind === "king" || (kind === "commoner" && label.toUpperCase() === "K");
}

export interface Look {
  set: PieceSet;
  light: boolean;
  /** It belongs to the side at the top. */
  far: boolean;
}

export function drawPiece(piece: Piece, look: Look): SVGGElement {
  const parts = { figures: figure, discs: disc, wedges: wedge }[look.set](piece, look);
  return svg("g", { class: `piece ${look.set} ${look.light ? "light" : "dark"}` }, ...parts);
}

const ball = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const collar = (y: number, width: number) =>
  `M${50 - width / 2} ${y}h${width}a3.5 3.5 0 0 1 0 7h${-width}a3.5 3.5 0 0 1 0-7z`;
const foot = (width: number) => `M${50 - width / 2} 88v-4q0-7 7-7h${width - 14}q7 0 7 7v4z`;

/** Filled shapes from the back to the front, then the lines drawn on them. */
const figures: Record<string, { shapes: string[]; lines?: string }> = {
  pawn: {
    shapes: ["M35 78C43 69 44 61 44 53H56C56 61 57 69 65 78z", ball(50, 36, 12.5), collar(47, 22), foot(46)],
  },
  rook: {
    shapes: ["M33 78l4-38h26l4 38z", "M28 17h10v8h7v-8h10v8h7v-8h10v17l-8 8H36l-8-8z", foot(54)],
    lines: "M35 34h30",
  },
  knight: {
    shapes: [
      "M31 78C31 64 45 58 48 46C43 51 38 50 34 55C30 60 25 59 21 56C17 53 17 49 19 45C24 38 27 30 36 24L37 11L47 20C69 20 77 44 71 78z",
      foot(54),
    ],
    lines: "M36 35l2-2M24 49l1-1M54 28C64 34 67 50 65 69",
  },
  bishop: {
    shapes: [
      "M35 78q7-7 8-15h14q1 8 8 15z",
      "M50 19C63 29 69 39 67 48Q65 56 58 60H42Q35 56 33 48C31 39 37 29 50 19z",
      ball(50, 15, 5),
      collar(58, 26),
      foot(52),
    ],
    lines: "M57 34l-8 13",
  },
  queen: {
    shapes: [
      "M31 78L16 33L33 52L32 22L44 48L50 17L56 48L68 22L67 52L84 33L69 78z",
      ball(16, 31, 4.5) + ball(32, 20, 4.5) + ball(50, 15, 4.5) + ball(68, 20, 4.5) + ball(84, 31, 4.5),
      foot(54),
    ],
    lines: "M34 68q16-6 32 0",
  },
  king: {
    shapes: [
      "M46.5 7h7v6h6v7h-6v12h-7V20h-6v-7h6z",
      "M32 78C30 64 16 59 17 46C18 33 38 31 50 45C62 31 82 33 83 46C84 59 70 64 68 78z",
      "M50 28c12 0 11 13 0 29c-11-16-12-29 0-29z",
      foot(54),
    ],
    lines: "M35 68q15-6 30 0",
  },
};

/** Each also moves as a knight, and is drawn as that piece behind one. */
const knighted: Record<string, string> = { archbishop: "bishop", chancellor: "rook", amazon: "queen" };

function outline(kind: string): SVGElement[] {
  const { shapes = [], lines = "" } = figures[kind] ?? {};
  return [...shapes.map((d) => svg("path", { d })), svg("path", { class: "line", d: lines })];
}

function figure(piece: Piece): SVGElement[] {
  const kind = isKing(piece) ? "king" : piece.kind;
  if (figures[kind]) return outline(kind);
  if (knighted[kind]) {
    return [
      svg("g", { transform: "translate(19 7) scale(0.92)" }, ...outline(knighted[kind])),
      svg("g", { transform: "translate(-6 19) scale(0.8)" }, ...outline("knight")),
    ];
  }
  return [
    svg("path", { d: "M36 78l4-14h20l4 14z" }),
    svg("path", { d: ball(50, 41, 28) }),
    svg("path", { d: foot(52) }),
    initial(piece, 42),
  ];
}

function initial({ label }: Piece, y: number): SVGElement {
  return svg("text", { class: `initial ${label.length > 1 ? "long" : ""}`, x: 50, y }, label.toUpperCase());
}

function disc({ kind }: Piece): SVGElement[] {
  const crown = svg("path", { class: "crown", d: "M33 60l-4-23 12 9 9-16 9 16 12-9-4 23z" });
  const ring = (r: number) => svg("circle", { class: "line", cx: 50, cy: 47, r });
  return [
    svg("circle", { class: "edge", cx: 50, cy: 53, r: 38 }),
    svg("circle", { cx: 50, cy: 47, r: 38 }),
    ring(29),
    kind === "king" ? crown : ring(18),
  ];
}

const characters: Record<string, string> = {
  king: "玉",
  rook: "飛",
  bishop: "角",
  gold: "金",
  silver: "銀",
  knight: "桂",
  lance: "香",
  pawn: "歩",
  dragon: "龍",
  horse: "馬",
  "promoted silver": "全",
  "promoted knight": "圭",
  "promoted lance": "杏",
  "promoted pawn": "と",
};

/** The letter is for players who do not read the characters, and for systems without a font for them. */
function wedge(piece: Piece, { far }: Look): SVGElement[] {
  const { kind, label } = piece;
  const character = characters[kind.replace("shogi ", "")];
  const turned = (y: number) => (far ? `rotate(180 50 ${y})` : "");
  const face = character
    ? [
        svg("text", { class: "character", x: 50, y: 59 }, character),
        svg("text", { class: "letter", x: 50, y: 78, transform: turned(78) }, label.toUpperCase()),
      ]
    : [svg("g", { transform: turned(56) }, initial(piece, 56))];
  const attributes = { transform: turned(50), class: label.startsWith("+") ? "promoted" : "" };
  return [svg("g", attributes, svg("path", { d: "M50 6L78 17L87 93H13L22 17z" }), ...face)];
}
