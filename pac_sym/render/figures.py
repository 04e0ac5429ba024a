"""The files of figures: finding the one that a format can show, and naming it from where the output goes."""

import hashlib
import os
import re
from pathlib import Path
from urllib.parse import unquote

from pac_sym.errors import InputError
from pac_sym.record import Place
from pac_sym.render.blocks import Figure

FOR_TEX, FOR_BROWSERS = (".pdf", ".png", ".jpg", ".jpeg"), (".svg", ".png", ".jpg", ".jpeg")
_SIGNATURES = {".pdf": b"%PDF-", ".png": b"\x89PNG\r\n", ".jpg": b"\xff\xd8\xff", ".jpeg": b"\xff\xd8\xff"}
_SIGNATURES |= {".svg": b"<svg"}
_LARGEST = 50_000_000  # bytes


def located(address: str, folder: Path, place: Place) -> Path:
    path = folder / unquote(address)
    if re.match(r"[A-Za-z][\w+.-]+:|//", address):
        raise fault(place, "a figure is never fetched: save it beside the text, and give its file name")
    if path.suffix.lower() not in _SIGNATURES:
        raise fault(place, f"the figure {path} must end in one of {', '.join(_SIGNATURES)}")
    return _checked(path, place)


def versions(figure: Figure) -> list[Path]:
    """Its file, and those beside it that differ only in the suffix."""
    return [figure.file, *filter(os.path.isfile, map(figure.file.with_suffix, _SIGNATURES))]


def file_for(figure: Figure, suffixes: tuple[str, ...]) -> Path:
    for path in versions(figure):
        if path.suffix.lower() in suffixes:
            return _checked(path, figure.place)
    names = " or ".join(figure.file.with_suffix(suffix).name for suffix in suffixes[:2])
    raise fault(figure.place, f"this format cannot show {figure.file.name}: put {names} beside it")


def copy_name(file: Path) -> str:
    """One that TeX can take, whatever the file is called."""
    return hashlib.sha256(os.fsencode(file.resolve())).hexdigest()[:16] + file.suffix.lower()


def path_from(folder: Path, file: Path) -> str:
    return Path(os.path.relpath(file.parent.resolve() / file.name, folder.resolve())).as_posix()


def fault(place: Place, message: str) -> InputError:
    return InputError(f"{place.file}:{place.line}: {message}")


def _checked(path: Path, place: Place) -> Path:
    """A text must not be able to pass another file off as a picture, and so put it into a page."""
    if not os.path.isfile(path):
        raise fault(place, f"there is no figure {path}")
    if path.stat().st_size > _LARGEST:
        raise fault(place, f"the figure {path} is larger than {_LARGEST // 10**6} MB")
    try:
        with path.open("rb") as file:
            start = file.read(4096)
    except OSError as error:
        raise fault(place, f"the figure {path} cannot be read: {error.strerror}") from error
    if _SIGNATURES[path.suffix.lower()] not in start:
        raise fault(place, f"the figure {path} is not a {path.suffix[1:].upper()} file")
    return path
