"""Waits for long calls, which work on a thread of their own. python/core/task.h is the other side."""

import atexit
import os
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from . import _core

T = TypeVar("T")

SECONDS_BETWEEN_LOOKS = 0.05

_running: set["_core.Task[Any]"] = set()
_exiting = threading.Event()


@dataclass(frozen=True)
class Progress:
    """How far one piece of a command's work has come."""

    title: str
    """Such as "match" or "training"."""
    done: float
    total: float
    unit: str
    """What `done` counts, such as "games". Empty where only the fraction has a meaning."""
    rate: float
    """Units a second."""
    detail: str
    """For people: such as the standing of a match."""

    @property
    def fraction(self) -> float:
        """From 0 to 1."""
        return min(max(self.done / self.total, 0.0), 1.0) if self.total > 0 else 0.0


def finish(task: "_core.Task[T]", **listeners: Callable[[Any], object]) -> T:
    """Returns the task's result. Meanwhile each event goes to the listener of its kind, on this thread.

    An exception here, from Ctrl-C or a listener, first stops the task and waits while it saves its work.
    """
    try:
        _running.add(task)
        ended = False
        while not ended:
            ended = task.wait(SECONDS_BETWEEN_LOOKS)
            if _exiting.is_set() and threading.current_thread().daemon:
                raise SystemExit  # It ends the thread silently.
            _deliver(task, listeners)
    except BaseException:
        _stop(task)
        task.drop_result()  # A traceback may keep the task for long.
        raise
    _running.discard(task)
    return task.result()


def _deliver(task: "_core.Task[Any]", listeners: dict[str, Callable[[Any], object]]) -> None:
    events = task.take_events()
    # Only the latest progress counts, so that a slow listener does not fall ever further behind.
    outdated = set([number for number, (kind, _) in enumerate(events) if kind == "progress"][:-1])
    for number, (kind, value) in enumerate(events):
        if kind in listeners and number not in outdated:
            listeners[kind](value)


def _stop(task: "_core.Task[Any]") -> None:
    """A second Ctrl-C ends the wait. The task then stays listed, and is waited for at exit."""
    task.stop()
    while not task.wait(SECONDS_BETWEEN_LOOKS):
        pass
    _running.discard(task)


@atexit.register
def _stop_all() -> None:
    """A daemon thread's work is saved too, and no task outlives the interpreter."""
    _exiting.set()
    for task in _running.copy():
        _stop(task)


if hasattr(os, "register_at_fork"):
    # The child has none of the tasks' threads, so it must not wait for them.
    os.register_at_fork(after_in_child=_running.clear)
