import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import BUILT_IN_GAMES, RELEASED, command

import nihilo


class SearchTest(unittest.TestCase):
    def test_it_proves_a_mate_for_either_side(self) -> None:
        board = nihilo.Board("chess", "7k/8/8/8/8/8/R7/1R5K w - - 0 1")
        engine = nihilo.Engine("chess")
        result = engine.search(board, depth=8)
        self.assertEqual(result.mate, 3)
        board.play(result.move)
        self.assertEqual(engine.search(board, depth=8).mate, -2)
        board.play(*result.pv[1:])
        self.assertRaisesRegex(nihilo.InputError, "checkmate", engine.search, board, depth=1)

    def test_every_game_has_the_programs_scores_and_legal_lines(self) -> None:
        for game in BUILT_IN_GAMES:
            with self.subTest(game):
                board, engine = nihilo.Board(game), nihilo.Engine(game, hash_mb=1)
                board.play(*engine.search(board, nodes=2000).pv)
                self.assertEqual(engine.evaluate(board), command("eval", game, "--fen", board.fen)["score"])

    def test_a_network_may_be_an_object_or_a_file(self) -> None:
        file, board = RELEASED / "chess.nnue", nihilo.Board("chess")
        nets: list[Path | str | nihilo.Network] = [file, str(file), nihilo.Network(file)]
        scores = {nihilo.Engine("chess", net).evaluate(board) for net in nets}
        self.assertEqual(scores, {command("eval", "chess", "--net", file)["score"]})

    def test_it_reports_each_depth_with_several_lines(self) -> None:
        reports: list[nihilo.SearchResult] = []
        moves = ["a2a3", "e2e4", "g2g4", "h2h4"]
        result = nihilo.Engine("chess").search(
            nihilo.Board("chess"), depth=5, multipv=3, moves=moves, progress=reports.append
        )
        self.assertEqual([report.depth for report in reports], [1, 2, 3, 4, 5])
        self.assertEqual(len({line.moves[0] for line in result.lines} & set(moves)), 3)
        scores = [line.score for line in result.lines]
        self.assertEqual(scores, sorted(scores, reverse=True))

    def test_a_man_is_about_a_hundred_centipawns(self) -> None:
        board = nihilo.Board("english", "B:W22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12")
        result = nihilo.Engine("english").search(board, depth=4)
        self.assertTrue(40 < result.centipawns < 250 < result.score, result)

    def test_a_low_level_varies_and_repeats_after_clear(self) -> None:
        board, engine = nihilo.Board("chess"), nihilo.Engine("chess", seed=3)
        first = [engine.search(board, level=1).move for _ in range(12)]
        engine.clear()
        self.assertEqual([engine.search(board, level=1).move for _ in range(12)], first)
        self.assertGreater(len(set(first)), 1)

    def test_a_time_limit_ends_it(self) -> None:
        result = nihilo.Engine("shogi", threads=2).search(nihilo.Board("shogi"), movetime=20)
        self.assertIn(result.move, nihilo.Board("shogi").legal_moves())

    def test_threads_and_callbacks_may_share_an_engine_and_a_board(self) -> None:
        board, engine = nihilo.Board("chess"), nihilo.Engine("chess", hash_mb=1)

        def work(_: int) -> str:
            engine.clear()
            engine.evaluate(board)
            return engine.search(board, depth=3, progress=lambda _: engine.search(board, depth=2)).move

        with ThreadPoolExecutor(4) as pool:
            self.assertLessEqual(set(pool.map(work, range(16))), set(board.legal_moves()))
