"""From the program's JSON to typed objects."""

from collections.abc import Mapping
from typing import Any, TypeVar

T = TypeVar("T")


def record(kind: type[T], entry: Mapping[str, Any]) -> T:
    """A dataclass, with each field from the key of its name. Other keys are passed over."""
    return kind(**{name: entry[name] for name in vars(kind)["__dataclass_fields__"]})
