"""Work on a stranger's file, in a process that can be stopped. Z3, FLINT and cvc5 cannot always be."""

import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from pac_sym.errors import PacSymError

MAX_MEMORY = 4 * 2**30
_Item = TypeVar("_Item")


class Stopped(Exception):
    """The work ran out of time, or its process died."""

    def __init__(self, is_late: bool) -> None:
        super().__init__()
        self.is_late = is_late


def isolated(
    task: Callable[..., Iterator[_Item]], arguments: tuple[Any, ...], patience: Callable[[], float]
) -> Iterator[_Item]:
    """What the task yields, or raises on purpose. `patience` gives the seconds to wait for the next item."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.Process(target=_work, args=(task, arguments, receiver, sender))
    process.start()
    sender.close()
    try:
        while True:
            seconds = patience()
            if seconds <= 0 or not receiver.poll(seconds):
                raise Stopped(is_late=True)
            try:
                item = receiver.recv()
            except (EOFError, OSError):
                raise Stopped(is_late=False) from None
            if isinstance(item, StopIteration):
                return
            if isinstance(item, PacSymError):
                raise item
            yield item
    finally:
        process.kill()
        process.join()
        receiver.close()


def _work(task: Callable[..., Iterator[Any]], arguments: tuple[Any, ...], receiver: Any, sender: Any) -> None:
    receiver.close()  # so that sending fails, and ends this process, if the parent is gone
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a lower limit is in force already
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    with suppress(MemoryError, BrokenPipeError):
        try:
            for item in task(*arguments):
                sender.send(item)
            sender.send(StopIteration())
        except PacSymError as error:
            sender.send(error)
