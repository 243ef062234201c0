"""What the tests share. They test the installed package, which scripts/python prepares."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

import nihilo

REPOSITORY = Path(__file__).resolve().parents[2]
RELEASED = REPOSITORY / "tests" / "data_files" / "version-1"
# Before any test adds its own.
BUILT_IN_GAMES = list(nihilo.games())

# A generation takes a fraction of a second.
TINY_RUN = {
    "network.arch": "psq-16",
    "round.positions": 1500,
    "generation.positions": 2500,
    "train.batch": 128,
    "selfplay.max_plies": 100,
    "gate.min_pairs": 10,
    "gate.max_plies": 100,
}


def command(*words: object) -> Any:
    """The program's answer."""
    line = [str(word) for word in (nihilo.program(), *words, "--json")]
    return json.loads(subprocess.run(line, capture_output=True, check=True, timeout=300).stdout)


class InScratchFolder(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
