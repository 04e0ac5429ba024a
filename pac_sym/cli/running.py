"""What the commands share: preparing the process, writing a file, and reporting an error."""

import atexit
import gc
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from pac_sym.errors import InputError


def collect_garbage_rarely() -> None:
    """The search makes many small objects and few cycles: collecting as often as Python does is a waste."""
    gc.set_threshold(200_000, 20, 100)
    atexit.register(gc.freeze)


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
def interruptible() -> Iterator[None]:
    """Let Ctrl-C end the process at once. Python would wait until Z3 or Arb has returned."""
    if (
        threading.current_thread() is not threading.main_thread()
        or signal.getsignal(signal.SIGINT) is not signal.default_int_handler
    ):
        yield
        return
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
