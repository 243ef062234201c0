import copy
import pickle
import random
import unittest

from support import BUILT_IN_GAMES, command

import nihilo


class BoardTest(unittest.TestCase):
    def test_perft_has_the_published_counts(self) -> None:
        for game, depth, count in [("chess", 5, 4865609), ("shogi", 4, 719731), ("international", 6, 167140)]:
            self.assertEqual(nihilo.Board(game).perft(depth), count)

    def test_every_game_plays_undoes_and_survives_a_pickle(self) -> None:
        for game in BUILT_IN_GAMES:
            with self.subTest(game):
                choices = random.Random(1)
                board = nihilo.Board.random_start(game, 5)
                fens: list[str] = []
                played: list[str] = []
                while len(played) < 60 and not board.verdict:
                    fens.append(board.fen)
                    played.append(choices.choice(board.legal_moves()))
                    board.play(board.record_text(played[-1]) if len(played) % 2 else played[-1])
                self.assertEqual(board.moves, played)
                self.assertEqual(pickle.loads(pickle.dumps(board)), board)
                self.assertEqual(nihilo.Board(game, board.fen).pieces(), board.pieces())
                while played:
                    self.assertEqual((board.undo(), board.fen), (played.pop(), fens.pop()))
                listed = command("moves", game, "--fen", board.fen)["moves"]
                self.assertCountEqual(board.legal_moves(), listed)

    def test_a_finished_game_has_a_verdict_and_no_moves(self) -> None:
        board = nihilo.Board("chess")
        board.play("f3", "e5", "g4", "Qh4#")
        self.assertEqual(board.verdict, nihilo.Verdict(winner=1, reason="checkmate"))
        self.assertTrue(board.forced)

        board = nihilo.Board("chess")
        board.play(*["Nf3", "Nf6", "Ng1", "Ng8"] * 2)
        assert board.verdict
        self.assertEqual((board.verdict.winner, board.legal_moves()), (None, []))
        self.assertRaisesRegex(nihilo.InputError, "the game is over", board.play, "e4")

    def test_a_bad_move_changes_nothing(self) -> None:
        board = nihilo.Board("chess")
        self.assertRaisesRegex(nihilo.InputError, "e2e5", board.play, "d4", "d5", "e2e5")
        self.assertEqual(board, nihilo.Board("chess"))
        self.assertRaisesRegex(nihilo.InputError, "no move to undo", board.undo)

    def test_copies_go_their_own_way(self) -> None:
        board = nihilo.Board("chess")
        board.play("e4")
        for twin in (board.copy(), copy.copy(board), copy.deepcopy(board)):
            twin.play("e5")
            self.assertEqual((board.moves, twin.moves), (["e2e4"], ["e2e4", "e7e5"]))
            self.assertNotEqual(board.key, twin.key)

    def test_it_shows_pieces_and_hands(self) -> None:
        board = nihilo.Board("shogi")
        board.play("7g7f", "3c3d", "8h2b+")
        self.assertEqual((board.hand(0), board.hand(1), board.mover), ({"bishop": 1}, {}, 1))
        self.assertEqual(board.pieces()["7f"], nihilo.Piece("pawn", 0))
        self.assertEqual(len(board.pieces()), 39)
        self.assertIn("r n b q k b n r", " ".join(str(nihilo.Board("chess")).split()))

    def test_a_mended_position_gives_a_warning(self) -> None:
        with self.assertWarnsRegex(UserWarning, "castling"):
            nihilo.Board("chess", "4k3/p7/8/8/8/8/8/4K3 w KQ - 0 1")
