import contextlib
import io
import re

from support import REPOSITORY, InScratchFolder

import nihilo


class ManualTest(InScratchFolder):
    def test_its_examples_run(self) -> None:
        page = (REPOSITORY / "docs" / "python.md").read_text(encoding="utf-8")
        examples = "".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
        names: dict[str, object] = {}
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(examples.replace('time="10s"', "generations=1, seed=1"), names)
        self.assertIn(f"{nihilo.program()} play english", str(names["run"]))
        self.assertIn("Piece(kind='knight', side=0)", printed.getvalue())
        self.assertIn("(1024, 2, 32)", printed.getvalue())
        self.assertIn("100% finished", printed.getvalue())
