"""The formats of a document."""

from collections.abc import Callable, Sequence

from pac_sym.derive._record import Record
from pac_sym.errors import InputError
from pac_sym.render import data, latex, text

_FORMATS: dict[str, Callable[[Sequence[Record]], str]] = {
    "latex": latex.document,
    "fragment": latex.fragment,
    "text": text.document,
    "json": data.document,
}


def render(records: Sequence[Record], format: str) -> str:
    if not isinstance(format, str) or format not in _FORMATS:
        raise InputError(f"there is no format {format!r}; the formats are {', '.join(_FORMATS)}")
    return _FORMATS[format](records)
