"""The `nihilo` program, which is installed with the package."""

import functools
from pathlib import Path


@functools.cache
def program() -> Path:
    """Where the `nihilo` program of this package is, as for a GUI or a player's `cmd=`."""
    import importlib.metadata  # It is slow to load.

    for file in importlib.metadata.files("nihilo") or []:
        if file.name in ("nihilo", "nihilo.exe"):
            recorded = Path(str(file.locate())).resolve()
            # `pip install --target` moves the program after it has recorded its place.
            return recorded if recorded.exists() else Path(__file__).resolve().parents[1] / "bin" / file.name
    raise FileNotFoundError("the package was installed without its program")
