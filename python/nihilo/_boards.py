"""A game in progress."""

from __future__ import annotations

import warnings
from dataclasses import dataclass
from typing import NamedTuple

from . import _checks, _core
from ._games import core_game, identity
from ._tasks import finish


class Piece(NamedTuple):
    kind: str
    """In lower case, such as "knight" or "promoted pawn"."""
    side: int


@dataclass(frozen=True)
class Verdict:
    """How a game ended."""

    winner: int | None
    """Side 0 or 1, or None for a draw."""
    reason: str
    """Such as "checkmate"."""


class Board:
    """A game in progress: where it began, and the moves since.

    A position is a FEN, PDN FEN or SFEN. A move is a text in UCI, PDN or USI notation, and where one is
    given, the notation of saved games will do too, such as "Nf3".
    """

    def __init__(self, game: str, fen: str | None = None) -> None:
        """Begins at `fen`, or else at the game's usual start."""
        if fen is None:
            self._board = _core.start(core_game(game))
            return
        self._board, change = _core.parse_board(core_game(game), _checks.text("fen", fen))
        if change:
            warnings.warn(f"fen: {change}", stacklevel=2)

    @classmethod
    def random_start(cls, game: str, seed: int) -> Board:
        """One of the game's starts. Most games have only one, and Chess960 has 960."""
        board = cls(game)
        seed = _checks.integer("seed", seed, 0, _checks.MAX_SEED)
        board._board = _core.random_start(board._board.game(), seed)
        return board

    @property
    def game(self) -> str:
        return self._board.game().name()

    @property
    def fen(self) -> str:
        return self._board.position()

    @property
    def mover(self) -> int:
        """The side to move: 0 is the one that moves first from the usual start, and 1 is the other."""
        return self._board.mover()

    @property
    def key(self) -> int:
        """The position's 64-bit Zobrist hash."""
        return self._board.key()

    @property
    def forced(self) -> bool:
        """Whether the mover is in check, or must capture."""
        return self._board.forced()

    @property
    def verdict(self) -> Verdict | None:
        """None while play goes on."""
        outcome, reason = self._board.verdict()
        winners = (1, None, 0)  # By the first side's half points.
        return Verdict(winners[outcome], reason) if outcome < len(winners) else None

    @property
    def moves(self) -> list[str]:
        """Those that have been played."""
        return self._board.history()[1]

    def legal_moves(self) -> list[str]:
        """There are none once the game has a verdict, even a draw by repetition."""
        return self._board.legal_moves()

    def play(self, *moves: str) -> None:
        """Plays the moves in turn. If one is not legal, it raises InputError and plays none."""
        self._board.play([_checks.text("a move", move) for move in moves])

    def undo(self) -> str:
        """Takes back the last move, and returns it."""
        return self._board.undo()

    def record_text(self, move: str) -> str:
        """A legal move as saved games write it: in SAN, PDN or CSA."""
        return self._board.record_text(_checks.text("move", move))

    def pieces(self) -> dict[str, Piece]:
        """The pieces on the board, by their squares' names."""
        return {square: Piece(kind, side) for square, kind, side in self._board.pieces()}

    def hand(self, side: int) -> dict[str, int]:
        """How many pieces of each kind that side holds, as in shogi."""
        return self._board.hand(_checks.integer("side", side, 0, 1))

    def perft(self, depth: int) -> int:
        """The number of move sequences of that length."""
        return finish(self._board.perft(_checks.integer("depth", depth, 0, 32)))

    def copy(self) -> Board:
        """A board with the same start and moves, which then goes its own way."""
        board = object.__new__(type(self))
        board._board = self._board.clone()
        return board

    def __getstate__(self) -> tuple[tuple[bytes, bytes], str, list[str]]:
        return (identity(self._board.game()), *self._board.history())

    def __setstate__(self, state: tuple[tuple[bytes, bytes], str, list[str]]) -> None:
        game, start, moves = state
        self._board, _ = _core.parse_board(_core.stored_game(*game), start.encode())
        self.play(*moves)

    def __eq__(self, other: object) -> bool:
        """Whether the game, the start and the moves are the same. For the position alone, compare `fen`."""
        if not isinstance(other, Board):
            return NotImplemented
        return self.__getstate__() == other.__getstate__()

    def __repr__(self) -> str:
        return f"Board({self.game!r}, {self.fen!r})"

    def __str__(self) -> str:
        return self._board.drawing().rstrip("\n")


def core_board(board: Board) -> _core.Board:
    return _checks.instance("board", board, Board)._board
