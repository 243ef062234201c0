import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

from support import RELEASED, InScratchFolder

import nihilo

ODD_VALUES = [None, True, -1, 2**70, float("nan"), "", "a\0b", "\ud800", b"x", [], [None], {1: 2}, object()]


class ArgumentTest(InScratchFolder):
    def test_a_mistake_is_named(self) -> None:
        def match(**options: Any) -> None:
            nihilo.match("chess", "random", "random", **options)

        board, engine = nihilo.Board("chess"), nihilo.Engine("chess")
        cases: list[tuple[type[Exception], str, Callable[[], object]]] = [
            (TypeError, "did you mean 'max_plies'", lambda: match(nodes=1, maxplies=3)),
            (TypeError, "adjudicate must be a bool", lambda: match(nodes=1, adjudicate="no")),
            (TypeError, "nodes must be a single value", lambda: match(nodes=[1, 2])),
            (TypeError, "progress must be a function", lambda: match(nodes=1, progress=True)),
            (nihilo.InputError, "nodes: 0 is outside", lambda: match(nodes=0)),
            (nihilo.InputError, "no file is given", lambda: nihilo.train([], arch="psq-16", out="a.nnue")),
            (nihilo.InputError, "international", lambda: nihilo.Board("draughts")),
            (nihilo.InputError, r"\\xff.nnue", lambda: nihilo.Network(Path("\udcff.nnue"))),
            (nihilo.InputError, "would not end", lambda: engine.search(board)),
            (nihilo.InputError, "of shogi", lambda: engine.search(nihilo.Board("shogi"), depth=1)),
            (nihilo.InputError, "of shogi", lambda: engine.evaluate(nihilo.Board("shogi"))),
            (nihilo.InputError, "of shogi", lambda: nihilo.Features("chess").encode(nihilo.Board("shogi"))),
            (nihilo.InputError, "train.lambda", lambda: nihilo.bootstrap("chess", set={"train.lambda": 2})),
        ]
        for kind, message, call in cases:
            self.assertRaisesRegex(kind, message, call)

    def test_an_error_can_cross_between_processes(self) -> None:
        self.assertIsInstance(pickle.loads(pickle.dumps(nihilo.InputError("a"))), nihilo.InputError)

    def test_any_value_in_any_place_works_or_is_refused(self) -> None:
        board, engine = nihilo.Board("chess"), nihilo.Engine("chess")
        network, games = nihilo.Network.built_in("english"), RELEASED / "chess.games"
        search = dict(board=board, depth=1, nodes=9, movetime=99, level=1, multipv=1, moves=["e4"])
        calls: list[tuple[Callable[..., object], dict[str, object]]] = [
            (nihilo.Board, dict(game="chess", fen=board.fen)),
            (nihilo.Board.random_start, dict(game="chess960", seed=1)),
            (lambda move: board.copy().play(move), dict(move="e4")),
            (board.record_text, dict(move="e4")),
            (board.hand, dict(side=0)),
            (board.perft, dict(depth=1)),
            (nihilo.Engine, dict(game="english", net=network, hash_mb=1, threads=1, seed=1, tuning=None)),
            (engine.search, search | dict(progress=id)),
            (engine.evaluate, dict(board=board)),
            (nihilo.Network, dict(path=RELEASED / "chess.nnue")),
            (network.evaluate, dict(board=nihilo.Board("english"))),
            (network.save, dict(path="a.nnue", force=True)),
            (nihilo.Features, dict(game="chess", arch="psq")),
            (nihilo.Dataset, dict(files=games, arch="psq", recipe=None, set=None, game=None, from_=None)),
            (nihilo.Dataset(games).batches, dict(size=1, seed=1, split="all")),
            (nihilo.read_run, dict(folder=RELEASED / "run")),
            (nihilo.convert, dict(source=games, out="a.bullet", force=True, to="bulletformat")),
        ]
        for call, good in calls:
            call(**good)
            for name in good:
                refused = 0
                for value in ODD_VALUES:
                    try:
                        call(**good | {name: value})
                    except (TypeError, nihilo.InputError):
                        refused += 1
                self.assertGreater(refused, len(ODD_VALUES) / 2, f"{call}: {name}")
