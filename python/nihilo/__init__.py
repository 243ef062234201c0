"""Nihilo takes a board game from its rules alone to a strong engine.

>>> import nihilo
>>> board = nihilo.Board("chess")
>>> board.play("f3", "e5", "g4")
>>> nihilo.Engine("chess").search(board, depth=4).move
'd8h4'
"""

from . import _core
from ._boards import Board, Piece, Verdict
from ._commands import (
    BootstrapResult,
    MatchResult,
    Rating,
    Result,
    SelfplayResult,
    TournamentResult,
    TrainResult,
    analyse,
    bootstrap,
    convert,
    inspect,
    match,
    selfplay,
    tournament,
    train,
)
from ._core import InputError
from ._data import Batch, Dataset, Features, GameRecord
from ._games import Game, games, load_rules
from ._networks import Layer, Network, Weights
from ._program import program
from ._runs import Generation, Round, Run, read_run
from ._search import Engine, Line, SearchResult
from ._tasks import Progress

__version__: str = _core.version

__all__ = [
    "Batch",
    "Board",
    "BootstrapResult",
    "Dataset",
    "Engine",
    "Features",
    "Game",
    "GameRecord",
    "Generation",
    "InputError",
    "Layer",
    "Line",
    "MatchResult",
    "Network",
    "Piece",
    "Progress",
    "Rating",
    "Result",
    "Round",
    "Run",
    "SearchResult",
    "SelfplayResult",
    "TournamentResult",
    "TrainResult",
    "Verdict",
    "Weights",
    "analyse",
    "bootstrap",
    "convert",
    "games",
    "inspect",
    "load_rules",
    "match",
    "program",
    "read_run",
    "selfplay",
    "tournament",
    "train",
]
