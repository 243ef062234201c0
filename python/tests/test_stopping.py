"""Each call here would run for hours if it were not stopped."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from support import RELEASED, TINY_RUN, InScratchFolder

import nihilo


class Enough(Exception):
    pass


def enough(_: object) -> None:
    raise Enough


def press_ctrl_c(_: object = None) -> None:
    os.kill(os.getpid(), signal.SIGINT)


class StoppingTest(InScratchFolder):
    def setUp(self) -> None:
        super().setUp()
        # A shell starts its background jobs with Ctrl-C ignored.
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, before)

    def test_other_threads_run_meanwhile_and_ctrl_c_stops_every_long_call(self) -> None:
        board, engine = nihilo.Board("chess"), nihilo.Engine("chess", threads=2)
        calls: list[Callable[[], object]] = [
            lambda: board.perft(12),
            lambda: engine.search(board, depth=100),
            lambda: nihilo.match("chess", "default", "default", depth=100),
            lambda: nihilo.selfplay("chess", net="default", games=9, depth=100, out="a.games"),
            lambda: nihilo.train(RELEASED / "chess.games", arch="psq-256", epochs=10**6, out="a.nnue"),
            lambda: nihilo.bootstrap("english", time="9h"),
        ]
        for call in calls:
            with self.assertRaises(KeyboardInterrupt):
                threading.Timer(0.15, press_ctrl_c).start()
                call()
        self.assertEqual(engine.search(board, depth=2).depth, 2)

    def test_an_exception_in_a_callback_is_passed_on_and_the_work_is_kept(self) -> None:
        def play(log: Callable[[str], None]) -> None:
            nihilo.match("english", "random", "material", nodes=5, pairs="100M", out="a.pdn", progress=enough,
                         log=log)

        lines: list[str] = []
        self.assertRaises(Enough, play, lines.append)
        saved = Path("a.pdn").read_text()
        self.assertRaises(Enough, play, lines.append)
        self.assertRegex(lines[0], "Resuming after [1-9]")
        self.assertTrue(saved and Path("a.pdn").read_text().startswith(saved))

        with self.assertRaises(Enough):
            nihilo.Engine("chess").search(nihilo.Board("chess"), depth=100, progress=enough)

    def test_finished_work_outlives_an_exception_in_its_last_callback(self) -> None:
        def play(progress: Callable[[nihilo.Progress], None] | None) -> nihilo.SelfplayResult:
            return nihilo.selfplay("english", net="random", games=2, nodes=5, out="a", progress=progress)

        try:
            play(enough)
        except Enough:  # The traceback is still alive here, as it stays in a notebook.
            self.assertEqual(play(None).games, 2)
        self.assertEqual(os.listdir(), ["a"])

    def test_a_stopped_run_has_released_its_folder_and_a_running_one_has_not(self) -> None:
        def intrude(_: object) -> None:
            self.assertRaisesRegex(RuntimeError, "in use", nihilo.bootstrap, "english", generations=1)
            press_ctrl_c()

        with self.assertRaises(KeyboardInterrupt):
            nihilo.bootstrap("english", time="9h", set=TINY_RUN, progress=intrude)
        self.assertGreaterEqual(nihilo.bootstrap("english", generations=1).generations, 1)

    def test_python_exits_cleanly_under_a_daemon_thread_and_after_a_fork(self) -> None:
        script = """if True:
            import os, sys, threading, warnings, nihilo
            warnings.simplefilter("ignore")
            begun = threading.Event()
            def play():
                nihilo.selfplay("english", net="material", games="1G", nodes=5, threads=1, out="a.games",
                                progress=lambda _: begun.set())
            threading.Thread(target=play, daemon=True).start()
            begun.wait()
            if os.fork() == 0:
                sys.exit(nihilo.match("english", "material", "random", nodes=5, pairs=2).draws > 4)
            sys.exit(os.wait()[1] != 0)
        """
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=300)
        self.assertEqual((done.stderr, done.returncode), ("", 0))
        self.assertGreater(nihilo.Dataset("a.games").positions, 0)
