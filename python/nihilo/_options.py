"""Turns Python's arguments into a command's. The command lists its options, so none is named here."""

import difflib
import numbers
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import timedelta

from . import _checks, _core
from ._core import InputError
from ._networks import Network


def command_values(
    command: str, positional: Sequence[object], keywords: Mapping[str, object], whole: bool = True
) -> dict[str, list[bytes]]:
    """`random_plies=4` becomes `--random-plies 4`, and `from_` stands for `--from`. None is left out.

    Unless the `whole` command is to run, options that it requires may be missing.
    """
    options = _core.options_of(command)
    values = dict(_positional_values([name for name, _, _ in options if name[0] != "-"], positional))
    flags = {name: value_name for name, value_name, _ in options if name[0] == "-"}
    for keyword, value in keywords.items():
        flag = "--" + keyword.rstrip("_").replace("_", "-")
        if flag not in flags:
            like = difflib.get_close_matches(keyword, [_keyword_of(name) for name in flags], 1)
            hint = f"did you mean {like[0]!r}?" if like else f"`nihilo {command} --help` lists them"
            raise TypeError(f"{command}() has no option {keyword!r}; {hint}")
        if value is not None and (words := _option_words(keyword, value, flags[flag])):
            values[flag] = words
    for name, _, required in options:
        if whole and required and name not in values:
            raise TypeError(f"{command}() needs {_keyword_of(name)}")
    return values


def listed(value: object) -> list[object]:
    """A single value counts as a list of one."""
    return list(value) if _is_list(value) and isinstance(value, Iterable) else [value]


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes, os.PathLike, Mapping))


def _keyword_of(flag: str) -> str:
    return "from_" if flag == "--from" else flag[2:].replace("-", "_")


def _positional_values(names: list[str], values: Sequence[object]) -> Iterator[tuple[str, list[bytes]]]:
    """A name is as in the command's help: `GAME`, `[GAME]` if optional, or `FILE...` for all the rest."""
    for place, name in enumerate(names):
        key = name.strip("[].")
        taken = values[place:] if "..." in name else values[place:place + 1]
        if taken:
            yield key, [_name_of_file(key.lower(), value) for value in taken]
        elif not name.startswith("["):
            raise InputError(f"no {key.lower()} is given")


def _option_words(name: str, value: object, value_name: str) -> list[bytes]:
    if not value_name:
        return [b"true"] if _checks.instance(name, value, bool) else []
    if isinstance(value, timedelta):
        value = value / timedelta(milliseconds=1 if value_name == "MS" else 1000)
    if not value_name.endswith("..."):
        if _is_list(value) and "," not in value_name:
            raise _checks.wrong_type(name, "a single value", value)
        return [b",".join(_word(name, part) for part in listed(value))]
    if isinstance(value, Mapping):
        return [_checks.text(name, key) + b"=" + _knob(f"{name}: {key}", knob) for key, knob in value.items()]
    return [_word(name, part) for part in listed(value)]


def _knob(name: str, value: object) -> bytes:
    if isinstance(value, bool):
        return b"true" if value else b"false"
    if _is_list(value):
        return b"[" + b", ".join(_knob(name, part) for part in listed(value)) + b"]"
    return _word(name, value)


def _word(name: str, value: object) -> bytes:
    if isinstance(value, (str, os.PathLike, Network)):
        return _name_of_file(name, value)
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise _checks.wrong_type(name, "a str, a number or a path", value)
    if isinstance(value, numbers.Integral):
        return str(int(value)).encode()
    return repr(float(value)).removesuffix(".0").encode()


def _name_of_file(name: str, value: object) -> bytes:
    return value._argument(name) if isinstance(value, Network) else _checks.path(name, value)
