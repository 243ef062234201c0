import os
import pickle
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from support import BUILT_IN_GAMES, RELEASED, InScratchFolder, command

import nihilo

GAMES = RELEASED / "chess.games"
UNFILTERED = {"train.target": "score", "train.skip_noisy": False}


def joined(batches: Iterable[nihilo.Batch], name: str) -> NDArray[Any]:
    return np.concatenate([getattr(batch, name) for batch in batches])


def psq_inputs(board: nihilo.Board, side: int) -> list[int]:
    """Chess's plain inputs, worked out from the squares' names."""
    kinds = ["pawn", "knight", "bishop", "rook", "queen", "king"]
    return sorted(
        384 * (piece.side != side)
        + 64 * kinds.index(piece.kind)
        + (("abcdefgh".index(file) + 8 * (int(rank) - 1)) ^ (56 * side))
        for (file, rank), piece in ((tuple(square), piece) for square, piece in board.pieces().items())
    )


def forward_pass(network: nihilo.Network, inputs: NDArray[np.int32], bucket: int) -> int:
    """The arithmetic of the three heads, in NumPy."""
    weights = network.weights()
    sums = [weights.feature_weights[row[row >= 0]].sum(axis=0) + weights.feature_biases for row in inputs]
    one = weights.activation_one
    values = np.clip(np.concatenate(sums), 0, one).astype(np.int64)
    *hidden, last = weights.layers
    if not hidden:
        total = int(int(last.weights[bucket, 0] @ values**2) / one) + int(last.biases[bucket, 0])
        return int(total * network.score_scale / (one * weights.weight_one))
    if "-pair" in network.arch:
        halves = values.reshape(2, -1, 2, 32)
        products = (halves[:, :, 0] * halves[:, :, 1] >> 9).reshape(2, -1).T.ravel()
        units = np.clip(hidden[0].weights[bucket] @ products + hidden[0].biases[bucket], 0, 8192)
        values = np.stack([units, units**2 >> 13], axis=1).ravel()
        values = np.clip((hidden[1].weights[bucket] @ values + hidden[1].biases[bucket]) >> 10, 0, 8192)
        total = int(last.weights[bucket, 0] @ values + last.biases[bucket, 0])
        return int(total * network.score_scale / 2**23)
    for layer in hidden:
        values = np.clip((layer.weights[bucket] @ values + layer.biases[bucket]) >> 6, 0, one)
    return int(int(last.weights[bucket, 0] @ values + last.biases[bucket, 0]) / weights.output_divisor)


class DatasetTest(InScratchFolder):
    def test_batches_hold_the_positions_of_the_games(self) -> None:
        data = nihilo.Dataset(GAMES, set=UNFILTERED)
        expected = []
        for record in data.games():
            board = nihilo.Board(record.game, record.start)
            for move, score in zip(record.moves, record.scores):
                if score is not None and abs(score) <= 20000:
                    views = [psq_inputs(board, board.mover), psq_inputs(board, 1 - board.mover)]
                    expected.append((views, score, abs(board.mover - record.result), board.mover))
                board.play(move)

        batches = list(data.batches(50, shuffle=False))
        self.assertEqual({len(batch) for batch in batches[:-1]}, {50})
        inputs = [[list(np.flatnonzero(view)) for view in row] for batch in batches for row in batch.dense()]
        scores, results, movers = (joined(batches, name) for name in ("scores", "results", "movers"))
        self.assertEqual(list(zip(inputs, scores, results, movers)), expected)
        scale = nihilo.Network.built_in("chess").score_scale
        np.testing.assert_allclose(joined(batches, "targets"), 1 / (1 + np.exp(-scores / scale)), atol=1e-4)

    def test_a_shuffled_pass_has_each_position_once_and_repeats(self) -> None:
        data = nihilo.Dataset([GAMES, RELEASED / "chess960.games"], "psqhm")
        plain = joined(data.batches(shuffle=False), "inputs").tolist()
        first, again, other = (joined(data.batches(64, seed=seed), "inputs").tolist() for seed in (1, 1, 2))
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)
        self.assertEqual(sorted(first), sorted(plain))

    def test_the_splits_are_the_trainers(self) -> None:
        nihilo.selfplay("english", net="classical", games=40, nodes=20, seed=1, out="a.games")
        knobs = {"train.validation_share": 0.3}
        counts = nihilo.train("a.games", arch="psq-16", epochs=1, set=knobs, out="a.nnue").details
        data = nihilo.Dataset("a.games", set=knobs)
        training = sum(map(len, data.batches(split="training")))
        held_out = sum(map(len, data.batches(split="validation")))
        self.assertEqual(data.positions, counts["stored_positions"])
        self.assertEqual(training, counts["trainable_positions"])
        self.assertGreater(held_out, 0)
        self.assertEqual(training + held_out, sum(map(len, data.batches())))

    def test_every_game_gives_the_inputs_of_its_boards(self) -> None:
        for game in BUILT_IN_GAMES:
            with self.subTest(game):
                out = f"{game}.games"
                nihilo.selfplay(game, net="classical", games=1, depth=1, random_plies=2, seed=1, out=out)
                data = nihilo.Dataset(out, set={"train.target": "outcome", "train.skip_noisy": False})
                start = nihilo.Board(game, next(data.games()).start)
                rows = joined(data.batches(shuffle=False), "inputs")
                self.assertCountEqual(rows[0, 0], data.features.encode(start)[0][0])
                self.assertLess(rows.max(), data.features.input_count)

    def test_another_tools_lone_positions_are_read(self) -> None:
        count = nihilo.convert(GAMES, "a.bullet", quiet_only=True).details["positions"]
        data = nihilo.Dataset("a.bullet", score_scale=400)
        self.assertEqual(sum(map(len, data.batches())), count)
        self.assertTrue(all(record.lone for record in data.games()))

    def test_a_damaged_file_is_named(self) -> None:
        content = bytearray(GAMES.read_bytes())
        content[-20] ^= 0xFF
        Path("bad.games").write_bytes(content)
        with self.assertRaisesRegex(nihilo.InputError, "bad.games"):
            list(nihilo.Dataset("bad.games").batches())


class NetworkTest(InScratchFolder):
    def test_weights_and_inputs_give_the_engines_score(self) -> None:
        record = next(nihilo.Dataset(GAMES).games())
        for arch in ("psq-16", "halfkav2hm4-16-out4", "psqhm-16-8-8-out2", "psq-128-16-32-pair-out2",
                     "psqhm-16-attacks"):
            with self.subTest(arch):
                trained = nihilo.train(GAMES, arch=arch, epochs=3, batch=32, threads=1, out=f"{arch}.nnue")
                network = nihilo.Network(trained.path)
                features, board = nihilo.Features("chess", network), nihilo.Board("chess", record.start)
                scores = set()
                for move in record.moves:
                    scores.add(score := network.evaluate(board))
                    self.assertEqual(forward_pass(network, *features.encode(board)), score)
                    board.play(move)
                self.assertGreater(len(scores), 3)

    def test_it_is_described_saved_and_pickled(self) -> None:
        network = nihilo.Network.built_in("english")
        network.save("a.nnue")
        facts = command("inspect", "a.nnue")
        for name in ("game", "arch", "inputs", "score_scale", "fingerprint", "origin", "positions"):
            self.assertEqual(getattr(pickle.loads(pickle.dumps(network)), name), facts[name])
        self.assertRaisesRegex(nihilo.InputError, "a.nnue", network.save, "a.nnue")
        self.assertRaisesRegex(nihilo.InputError, "cannot play", network.evaluate, nihilo.Board("chess"))

    def test_a_command_never_takes_another_network_in_its_place(self) -> None:
        network = nihilo.Network.built_in("english")
        network.save("a.nnue")
        nihilo.Network(RELEASED / "english.nnue").save("a.nnue", force=True)
        with self.assertRaisesRegex(nihilo.InputError, "no longer holds"):
            nihilo.match("english", network, "random", nodes=1)

    def test_a_path_is_always_a_file(self) -> None:
        network, board = nihilo.Network(RELEASED / "chess.nnue"), nihilo.Board("chess")
        for name in ("random", "é 名.nnue", os.fsdecode(b"\xff.nnue")):
            network.save(name)
            self.assertEqual(nihilo.Engine("chess", Path(name)).evaluate(board), network.evaluate(board))
