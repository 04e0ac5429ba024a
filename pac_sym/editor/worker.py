"""The process that judges. It takes requests on standard input, and ends when that does."""

import gc
import os
import pickle
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from importlib import import_module
from queue import SimpleQueue
from typing import BinaryIO

from pac_sym.api.check_cache import Store, open_folder
from pac_sym.budget import Cancelled, cancelled_when, stop_if_cancelled
from pac_sym.editor.messages import HEADER, News, Request, packed
from pac_sym.kernel import solver

_MOST_ANSWERS = 50_000  # in memory; the others are still in the cache folder
_LAST_SECONDS = 3

_requests: SimpleQueue[Request | None] = SimpleQueue()


def _listen() -> None:
    with open(sys.stdin.fileno(), "rb", closefd=False) as pipe, suppress(EOFError, pickle.UnpicklingError):
        while header := pipe.read(HEADER):
            _requests.put(pickle.loads(pipe.read(int.from_bytes(header))))
    _requests.put(None)
    time.sleep(_LAST_SECONDS)  # an orderly end stops Z3 too, so it gets its chance
    os._exit(1)


def _tell(pipe: BinaryIO, request: Request, news: News) -> None:
    stop_if_cancelled()
    pipe.write(packed((request.number, news)))
    pipe.flush()


def _get_ready() -> None:
    """Done while nobody waits. A check that the cache answers loads neither the rules nor SymPy."""
    from pac_sym.search.table import table_without

    table_without()
    stop_if_cancelled()
    import_module("pac_sym.symbolic")
    gc.collect()
    gc.freeze()  # what is left need not be looked through again


def _work(pipe: BinaryIO) -> None:
    solver.start()
    from pac_sym.editor.checking import Checker

    checker, answers = Checker(), Store(open_folder())
    while (request := _requests.get()) is not None:
        if len(answers) > _MOST_ANSWERS:
            answers = Store(open_folder())
        with suppress(Cancelled), cancelled_when(lambda: not _requests.empty()):
            stop_if_cancelled()
            checker.answer(request, answers, partial(_tell, pipe, request))
            _get_ready()


def main() -> None:
    gc.set_threshold(200_000, 20, 100)
    threading.Thread(target=_listen, daemon=True).start()
    with suppress(BrokenPipeError), os.fdopen(os.dup(sys.stdout.fileno()), "wb") as pipe:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # so that no stray output can pass for news
        _work(pipe)
    gc.freeze()  # there is no need to collect on the way out


if __name__ == "__main__":
    main()
