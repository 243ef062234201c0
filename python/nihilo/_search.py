"""The search."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from . import _checks, _core
from ._boards import Board, core_board
from ._checks import AnyPath
from ._core import InputError
from ._games import core_game
from ._networks import Network
from ._tasks import finish


@dataclass(frozen=True)
class Line:
    """A move, the replies that are expected, and what they are worth."""

    moves: tuple[str, ...]
    score: int
    """For the side to move, in the unit of training data."""
    centipawns: int
    """The score as GUIs show it, where a pawn or a man is about 100."""
    mate: int | None
    """Once the end is proved: the plies to it, above 0 if the mover wins and below 0 if it loses."""
    depth: int


@dataclass(frozen=True)
class SearchResult:
    move: str
    """The one to play. It and the next five are those of `lines[0]`."""
    score: int
    centipawns: int
    mate: int | None
    depth: int
    pv: tuple[str, ...]
    """The principal variation."""
    nodes: int
    seconds: float
    lines: tuple[Line, ...]
    """As many as `multipv` asked for, if there are so many moves."""


def _result_of(finding: _core._Finding) -> SearchResult:
    found, nodes, seconds = finding
    lines = tuple(Line(tuple(line[0]), *line[1:]) for line in found)
    best = lines[0]
    return SearchResult(
        best.moves[0], best.score, best.centipawns, best.mate, best.depth, best.moves, nodes, seconds, lines
    )


class Engine:
    """Searches the boards of one game. If several threads share it, their searches take turns."""

    def __init__(
        self,
        game: str,
        net: Network | AnyPath = "default",
        *,
        hash_mb: int = 16,
        threads: int = 1,
        seed: int = 0,
        tuning: AnyPath | None = None,
        foreign: bool = False,
    ) -> None:
        """
        `net` is a network, its file, "default", "classical", "material" or "random". `hash_mb` sizes the
        transposition table, and `seed` decides the choices of the lower levels. `tuning` is a file from
        `nihilo tune`. `foreign` allows a network that was trained for another game.
        """
        if not isinstance(net, Network):
            _core.meet_game_of(_checks.path("net", net))  # `game` may be known from that file alone.
        rules = core_game(game)
        foreign = _checks.instance("foreign", foreign, bool)
        if isinstance(net, Network):
            evaluation = _core.evaluation_by(rules, net._network, foreign)
        else:
            evaluation = _core.find_evaluation(rules, _checks.path("net", net), foreign)
        self.game = game
        self._evaluator = _core.Evaluator(rules, evaluation)
        self._searcher = finish(
            _core.make_searcher(
                rules,
                evaluation,
                _checks.integer("hash_mb", hash_mb, 1, 1 << 17),
                _checks.integer("threads", threads, 1, 1024),
                _checks.integer("seed", seed, 0, _checks.MAX_SEED),
                None if tuning is None else _checks.path("tuning", tuning),
            )
        )

    def evaluate(self, board: Board) -> int:
        """The score for the side to move, without a search."""
        return self._evaluator.evaluate(core_board(board))

    def search(
        self,
        board: Board,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        movetime: int | None = None,
        level: int | None = None,
        multipv: int = 1,
        moves: Iterable[str] | None = None,
        progress: Callable[[SearchResult], object] | None = None,
    ) -> SearchResult:
        """Finds a move, and does not play it.

        The first limit to be reached ends the search: `depth`, `nodes`, `movetime` in milliseconds, or that
        of a `level` from 1 to 9, which plays more weakly. Level 10 is full strength, and sets no limit.
        `moves` leaves out all others. `progress` gets the result of each finished depth.
        """

        def limit(name: str, value: int | None, most: int) -> int:
            return most if value is None else _checks.integer(name, value, 1, most)

        level = limit("level", level, _core.max_level)
        if depth is None and nodes is None and movetime is None and level == _core.max_level:
            raise InputError("give depth, nodes, movetime or a level below 10, or the search would not end")
        if isinstance(moves, str):
            raise _checks.wrong_type("moves", "a list", moves)
        root_moves = [] if moves is None else [_checks.text("a move", move) for move in moves]
        if moves is not None and not root_moves:
            raise InputError("moves is empty, which leaves nothing to search")
        report = _checks.callback("progress", progress)
        task = self._searcher.search(
            core_board(board),
            limit("depth", depth, _core.max_depth),
            limit("nodes", nodes, _core.unlimited),
            limit("movetime", movetime, _core.unlimited),
            level,
            _checks.integer("multipv", multipv, 1, _core.max_lines),
            root_moves,
        )
        if progress is None:
            return _result_of(finish(task))
        return _result_of(finish(task, finding=lambda finding: report(_result_of(finding))))

    def clear(self) -> None:
        """Forgets all earlier searches, as for a new game. On one thread and without `movetime`, what
        follows then depends only on the calls."""
        finish(self._searcher.clear())

    def __repr__(self) -> str:
        return f"<Engine for {self.game}>"
