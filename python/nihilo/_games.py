"""The games: those that are built in, and those of rules files."""

import os
from dataclasses import dataclass

from . import _checks, _core
from ._checks import AnyPath


@dataclass(frozen=True)
class Game:
    """One of the games that Nihilo knows."""

    name: str
    """What the other calls take as `game`."""
    title: str
    family: str
    """Games of one family share networks."""
    sides: tuple[str, str]
    """The names of side 0, which moves first from the usual start, and of side 1."""


def games() -> dict[str, Game]:
    """Every built-in game, and every section from `load_rules` that can be played, by name."""
    return {fields[0]: Game(*fields) for fields in _core.games()}


def load_rules(path: AnyPath | None = None, *, text: str | None = None) -> list[str]:
    """Makes games of the sections of a rules file, or of its `text`, and gives their names.

    They hide earlier games of the same names for the rest of this process, but boards and engines keep the
    rules that they were made with. A fault in a section is raised when that game is used.
    """
    if (path is None) == (text is None):
        raise TypeError("load_rules() takes either path or text")
    if path is None:
        return _core.add_rules_text(_checks.text("text", text))
    return _core.add_rules_file(_checks.path("path", path))


def core_game(game: str) -> _core.Game:
    return _core.game_named(_checks.text("game", game))


def identity(game: _core.Game) -> tuple[bytes, bytes]:
    """What `_core.stored_game` takes, in any process."""
    return os.fsencode(game.name()), game.definition()
