"""What the commands share: preparing the process, writing a file, and reporting an error."""

import atexit
import errno
import gc
import io
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from pac_sym.errors import InputError

_FAILED_WRITES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF)


def expose_failed_writes() -> None:
    """Python drops output in silence if standard output is closed, or is unbuffered and takes only a part."""
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    elif isinstance(sys.stdout.buffer, io.RawIOBase):
        sys.stdout = os.fdopen(sys.stdout.fileno(), "w", closefd=False)


def collect_garbage_rarely() -> None:
    """Cycles die young, and are cheap to find while still in the CPU's cache. What survives mostly stays."""
    gc.set_threshold(2_000, 500, 100)
    atexit.register(gc.freeze)


def start_solver() -> None:
    """Z3 can load in its own process while SymPy loads in this one."""
    from pac_sym.kernel import solver

    solver.start()


def require_folder_for(output: Path) -> None:
    """Refuse before the work is done, not after."""
    if not output.parent.is_dir():
        raise InputError(f"cannot write {output}: there is no folder {output.parent}")


def is_device(output: Path) -> bool:
    """Such as /dev/stdout, which is written as it is."""
    return output.exists() and not output.is_file()


def write(output: Path, content: str | bytes) -> None:
    """A file is replaced only by a complete one. click's atomic file replaces it after a failed write too."""
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    try:
        if is_device(output):
            output.write_bytes(data)
            return
        target = output.resolve()
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".pac-sym-") as folder:
            draft = Path(folder) / "draft"
            draft.write_bytes(data)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {output}: {error.strerror}") from error


def show_error(error: object) -> None:
    click.echo(f"{click.style('error:', fg='red', bold=True)} {error}", err=True)


@contextmanager
def exiting_on_system_errors() -> Iterator[None]:
    """Exit with 2, since 1 would pass for a finding. A closed pipe, as after `head`, needs no message."""
    try:
        yield
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            is_write = error.errno in _FAILED_WRITES
            with suppress(OSError):
                show_error(f"cannot write the output: {error.strerror}" if is_write else error)
        for stream in filter(None, (sys.stdout, sys.stderr)):
            try:
                stream.flush()
            except OSError:  # Python would try again as it exits, and change the exit code
                with suppress(OSError):
                    stream.close()
        sys.exit(2)
