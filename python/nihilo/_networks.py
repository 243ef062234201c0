"""Networks: what they are, their weights, and their scores."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _checks, _core
from ._boards import Board, core_board
from ._checks import AnyPath
from ._games import core_game, identity
from ._tasks import finish

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Layer:
    """A layer of the head, once for each output bucket."""

    weights: NDArray[np.signedinteger[Any]]
    """[bucket, output, input]. The inputs are in the order of "The head" in docs/formats.md."""
    biases: NDArray[np.int32]
    """[bucket, output]"""


@dataclass(frozen=True, eq=False)
class Weights:
    """A copy of a network's integers."""

    feature_weights: NDArray[np.int16]
    """[input, unit]"""
    feature_biases: NDArray[np.int16]
    """[unit]"""
    mover_weights: NDArray[np.int16] | None
    """[unit], added to the mover's accumulator. Only an architecture with `stm` has them."""
    layers: tuple[Layer, ...]
    """The hidden layers, if any, and then the one with a single output."""
    activation_one: int
    """An accumulator's 1.0, also called QA."""
    weight_one: int
    """A later weight's 1.0, also called QB."""
    output_divisor: int
    """With plain hidden layers, what divides the last sum to give the score. Also called FV_SCALE."""


class Network:
    """A quantised network. It never changes, whatever becomes of its file."""

    game: str
    """The family of games that it is for."""
    rules: str
    """The rules file that it carries. Empty for a game that is written in C++."""
    arch: str
    """Such as "psqhm-128"."""
    inputs: int
    score_scale: int
    """The chance to win is sigmoid(score / score_scale)."""
    fingerprint: str
    """A checksum of the weights."""
    origin: str
    """What knowledge went in: "zero" (the rules alone), "classical" or "imported"."""
    generation: int
    positions: int
    """How many it was trained on, with those of its ancestors."""

    def __init__(self, path: AnyPath) -> None:
        """Reads a `.nnue` file. If it carries rules under a new name, `game` then names them everywhere."""
        file = _checks.path("path", path)
        self._adopt(finish(_core.read_network(file)), Path(os.fsdecode(file)).absolute())

    @classmethod
    def built_in(cls, game: str) -> Network:
        """The one that comes with Nihilo, which other calls know as "default"."""
        network = object.__new__(cls)
        network._adopt(_core.built_in_network(core_game(game)), None)
        return network

    def _adopt(self, network: _core.Network, file: Path | None) -> None:
        self._network = network
        self._file = file
        self._evaluators: dict[tuple[bytes, bytes], _core.Evaluator] = {}
        self._facts = facts = network.facts()
        self.game, self.arch, self.inputs = facts["game"], facts["arch"], facts["inputs"]
        self.score_scale, self.fingerprint = facts["score_scale"], facts["fingerprint"]
        self.origin, self.generation = facts["origin"], facts["generation"]
        self.positions, self.rules = facts["positions"], facts["rules"]
        network.meet_game()

    def evaluate(self, board: Board) -> int:
        """The score for the side to move, without a search."""
        position = core_board(board)
        game = position.game()
        key = identity(game)
        if key not in self._evaluators:
            self._evaluators[key] = _core.Evaluator(game, _core.evaluation_by(game, self._network, False))
        return self._evaluators[key].evaluate(position)

    def weights(self) -> Weights:
        """Needs NumPy."""
        import numpy as np

        rows, biases, mover, head = self._network.arrays()
        buckets = self._facts["output_buckets"]
        arrays = [np.frombuffer(content, f"i{size}") for size, content in head]
        return Weights(
            feature_weights=np.frombuffer(rows, np.int16).reshape(self.inputs, -1),
            feature_biases=np.frombuffer(biases, np.int16),
            mover_weights=np.frombuffer(mover, np.int16) if mover else None,
            layers=tuple(
                Layer(weights.reshape(buckets, offsets.size // buckets, -1), offsets.reshape(buckets, -1))
                for weights, offsets in zip(arrays[::2], arrays[1::2])
            ),
            activation_one=self._facts["activation_one"],
            weight_one=self._facts["weight_one"],
            output_divisor=self._facts["output_divisor"],
        )

    def save(self, path: AnyPath, *, force: bool = False) -> None:
        """Writes a `.nnue` file, which `convert` can turn into other formats. `force` may replace one."""
        file = _checks.path("path", path)
        self._network.write(file, _checks.instance("force", force, bool))
        self._file = Path(os.fsdecode(file)).absolute()

    def _argument(self, name: str) -> bytes:
        """What names it to a command, which reads the network for itself."""
        if self._file is None:
            raise _core.InputError(f'{name}: the network is in no file; give "default", or save() it first')
        if not self._file.is_file() or Network(self._file).fingerprint != self.fingerprint:
            raise _core.InputError(f"{name}: {self._file} no longer holds the network; save() it first")
        return os.fsencode(self._file)

    def __reduce__(self) -> tuple[Callable[[bytes, Path | None], Network], tuple[bytes, Path | None]]:
        return _unpickle, (bytes(self._network.to_bytes()), self._file)

    def __repr__(self) -> str:
        return f"<Network {self.arch} for {self.game}, fingerprint {self.fingerprint}>"


def _unpickle(content: bytes, file: Path | None) -> Network:
    network = object.__new__(Network)
    network._adopt(_core.network_from_bytes(content), file)
    return network
