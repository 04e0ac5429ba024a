"""Replacing a file in one step, so that a failed run leaves the old one whole."""

import os
import shutil
import tempfile
from pathlib import Path

from pac_sym.errors import InputError


def replace_file(path: Path, content: bytes) -> None:
    """An unchanged file is left alone, so that `make` and latexmk see no reason to run again."""
    try:
        if path.exists() and not path.is_file():  # a device, such as /dev/stdout
            path.write_bytes(content)
        elif not path.exists() or path.read_bytes() != content:
            _replace(path.resolve(), content)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def _replace(path: Path, content: bytes) -> None:
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".pac-sym-") as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
