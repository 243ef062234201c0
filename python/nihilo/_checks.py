"""Checks of arguments. A wrong type is a TypeError and a wrong value an InputError, and both name it."""

import numbers
import os
from collections.abc import Callable
from typing import TypeAlias, TypeVar

from ._core import InputError

AnyPath: TypeAlias = str | os.PathLike[str]
MAX_SEED = 2**64 - 1

T = TypeVar("T")


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def instance(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise wrong_type(name, f"a {kind.__name__}", value)
    return value


def integer(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise wrong_type(name, "an int", value)
    if not low <= int(value) <= high:
        raise InputError(f"{name}: {value} is outside {low} to {high}")
    return int(value)


def text(name: str, value: object) -> bytes:
    try:
        encoded = os.fsencode(instance(name, value, str))
    except UnicodeEncodeError as error:
        raise InputError(f"{name}: {error}") from None
    if b"\0" in encoded:
        raise InputError(f"{name} holds a null character")
    return encoded


def path(name: str, value: object) -> bytes:
    """A path object always means a file, even one that is named like a word with a meaning of its own."""
    if isinstance(value, str):
        return text(name, value)
    if not isinstance(value, os.PathLike):
        raise wrong_type(name, "a str or a path", value)
    word = os.fsdecode(value)
    ambiguous = word in ("default", "random", "material", "classical", "-") or word.startswith("cmd=")
    return text(name, os.path.join(os.curdir, word) if ambiguous else word)


def callback(name: str, value: Callable[[T], object] | None) -> Callable[[T], object]:
    if value is None:
        return lambda _: None
    if not callable(value):
        raise wrong_type(name, "a function", value)
    return value
