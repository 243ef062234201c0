import pickle
import subprocess
import sys
from pathlib import Path

from support import InScratchFolder, command

import nihilo

SMALL = "[{}:pool]\nmaxFile = 6\nmaxRank = 6\n"


class RulesTest(InScratchFolder):
    def test_a_fault_stops_only_its_own_game(self) -> None:
        Path("a.ini").write_text("[faulty:pool]\nwings = 2\n[sound:pool]\n", encoding="utf-16")
        self.assertEqual(nihilo.load_rules("a.ini"), ["faulty", "sound"])
        self.assertEqual(nihilo.Board("sound").perft(2), 49)
        self.assertEqual(nihilo.games().keys() & {"faulty", "sound"}, {"sound"})
        self.assertRaisesRegex(nihilo.InputError, "a.ini:2: wings", nihilo.Board, "faulty")
        self.assertRaises(TypeError, nihilo.load_rules)

    def test_a_board_keeps_its_rules_when_the_name_gets_others(self) -> None:
        nihilo.load_rules(text=SMALL.format("changing"))
        board = nihilo.Board("changing")
        nihilo.load_rules(text="[changing:pool]")
        self.assertEqual(len(nihilo.Board("changing").legal_moves()), 7)
        self.assertEqual(len(pickle.loads(pickle.dumps(board)).legal_moves()), 5)
        self.assertRaisesRegex(nihilo.InputError, "other rules", nihilo.Engine("changing").evaluate, board)

    def test_data_and_networks_carry_their_rules_to_another_process(self) -> None:
        Path("a.ini").write_text(SMALL.format("carried"))
        nihilo.selfplay("carried", rules="a.ini", net="material", games=8, nodes=20, seed=1, out="a.games")
        nihilo.train("a.games", arch="psq-16", epochs=1, threads=1, out="a.nnue")
        self.assertTrue(nihilo.Network("a.nnue").rules.endswith(SMALL.format("carried")))
        script = "import nihilo; print(nihilo.Engine('carried', 'a.nnue').evaluate(nihilo.Board('carried')))"
        printed = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True, timeout=60)
        self.assertEqual(int(printed.stdout), command("eval", "a.nnue")["score"])

        nihilo.load_rules(text="[carried:pool]")
        self.assertEqual(nihilo.Dataset("a.games").features.input_count, 4 * 18)
