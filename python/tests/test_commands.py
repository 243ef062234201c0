import os
import subprocess
import sys
import threading
from datetime import timedelta
from pathlib import Path

from support import RELEASED, TINY_RUN, InScratchFolder, command

import nihilo


class CommandTest(InScratchFolder):
    def test_bootstrap_learns_what_the_program_learns_and_resumes(self) -> None:
        lines: list[str] = []
        nihilo.bootstrap("english", generations=1, seed=1, threads=1, set=TINY_RUN)
        result = nihilo.bootstrap("english", generations=2, threads=1, log=lines.append)
        knobs = [word for key, value in TINY_RUN.items() for word in ("--set", f"{key}={value}")]
        answer = command(*"bootstrap english --generations 2 --seed 1 --threads 1 --out b".split(), *knobs)

        assert result.best
        self.assertEqual(result.best, Path("runs/english/best.nnue"))
        self.assertEqual(nihilo.Network(result.best).fingerprint, nihilo.Network(answer["best"]).fingerprint)
        self.assertEqual((result.generations, result.positions), (2, answer["positions"]))
        self.assertTrue(lines)
        self.assertIn("<svg", result.report.read_text(encoding="utf-8"))

        run = nihilo.read_run(result.folder)
        self.assertEqual((run.game, run.seed, run.start), ("english", 1, "random"))
        self.assertEqual(sum(each.positions for each in run.rounds), result.positions)
        self.assertEqual(sum(each.promoted for each in run.generations), result.promoted)
        self.assertEqual([nihilo.Network(each.network).generation for each in run.generations], [1, 2])

    def test_selfplay_and_train_write_the_programs_files_and_keep_old_ones(self) -> None:
        nihilo.selfplay("chess", net="material", games=6, nodes=30, seed=2, random_plies=3, out="a.games")
        command(*"selfplay chess --net material --games 6 --nodes 30 --seed 2 --random-plies 3".split(),
                "--out", "b.games")
        self.assertEqual(Path("a.games").read_bytes(), Path("b.games").read_bytes())

        result = nihilo.train([Path("a.games")], arch="psq-16", epochs=2, threads=1, out="a.nnue")
        answer = command(*"train b.games --arch psq-16 --epochs 2 --threads 1 --out b.nnue".split())
        self.assertEqual(result.loss, answer["loss"])
        facts = nihilo.inspect("a.nnue").details
        self.assertEqual(facts["fingerprint"], nihilo.Network("b.nnue").fingerprint)
        with self.assertRaisesRegex(nihilo.InputError, "force"):
            nihilo.train("a.games", arch="psq-32", out="a.nnue")
        nihilo.train("a.games", arch="psq-32", epochs=1, out="a.nnue", force=True)
        self.assertEqual(nihilo.Network("a.nnue").arch, "psq-32")
        self.assertCountEqual(os.listdir(), ["a.games", "b.games", "a.nnue", "b.nnue"])

    def test_match_has_the_programs_result(self) -> None:
        file = RELEASED / "english.nnue"
        result = nihilo.match("english", "default", nihilo.Network(file), nodes=50, pairs=8, sprt=(-5, 5))
        answer = command("match", "english", "default", file, "--nodes", 50, "--pairs", 8, "--sprt=-5,5")
        for name in ("players", "wins", "pairs", "elo", "elo_error", "llr", "verdict"):
            self.assertEqual(getattr(result, name), answer[name])
        self.assertEqual(os.listdir(), [])

    def test_the_installed_program_plays_as_an_engine(self) -> None:
        result = nihilo.match("chess", f"cmd={nihilo.program()}", "random", depth=2, pairs=1, threads=1)
        self.assertEqual((result.wins, result.verdict, result.details["forfeits"]), (2, None, []))
        self.assertEqual(nihilo.program().parent, Path(sys.executable).parent.resolve())
        version = subprocess.run([nihilo.program(), "--version"], capture_output=True, text=True, check=True)
        self.assertEqual(version.stdout.split(), ["nihilo", nihilo.__version__])

    def test_a_tournament_ranks_its_players(self) -> None:
        result = nihilo.tournament("english", ["random", "default", "material"], nodes=100, pairs=6)
        self.assertEqual([rating.player for rating in result.ratings], ["default", "material", "random"])
        self.assertEqual(result.games, 36)

    def test_analyse_finds_the_blunder(self) -> None:
        Path("a.pgn").write_text("1. f3 e5 2. g4 Qh4# 0-1\n")
        (game,) = nihilo.analyse("a.pgn", nodes=1000).details["games"]
        self.assertEqual(game["moves"][2]["judgement"], "blunder")

    def test_progress_ends_at_one_and_comes_on_the_callers_thread(self) -> None:
        seen = []
        nihilo.match(
            "english",
            "random",
            "random",
            movetime=timedelta(milliseconds=1),
            pairs=1,
            max_plies=4,
            progress=lambda report: seen.append((report.fraction, threading.current_thread())),
        )
        self.assertEqual(seen[-1], (1, threading.current_thread()))

    def test_nothing_is_printed_and_no_signal_is_taken(self) -> None:
        script = f"""if True:
            import signal, sys, nihilo
            nihilo.bootstrap("english", generations=1, set={TINY_RUN})
            nihilo.selfplay("chess", net="material", games=2, nodes=20, out="a.games")
            nihilo.match("chess", "material", "random", nodes=5, pairs=1, out="a.pgn")
            nihilo.match("chess", "material", "random", nodes=5, pairs=1, book="a.pgn", book_plies=4)
            nihilo.train("a.games", arch="psq-16", epochs=1, out="a.nnue")
            nihilo.convert("a.games", "a.bullet")
            nihilo.inspect("a.bullet")
            assert "numpy" not in sys.modules
            nihilo.Dataset("a.bullet")
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                signal.raise_signal(signal.SIGTERM)
        """
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=300)
        self.assertEqual((done.stdout, done.stderr, done.returncode), ("", "", -15))
