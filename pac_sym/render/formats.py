"""The formats of a document. Each is imported only when it is asked for."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from pac_sym.errors import InputError
from pac_sym.record import Record
from pac_sym.render.document import compose
from pac_sym.render.options import FORMATS, Options, require_one_of

if TYPE_CHECKING:
    from pac_sym.render.lecture import Lecture

_WRITERS = {
    "latex": ("notes", "Notes"),
    "fragment": ("notes", "Fragment"),
    "beamer": ("slides", "Slides"),
    "markdown": ("markdown", "Markdown"),
    "html": ("web", "WebPage"),
    "text": ("text", "Text"),
}
_PLAIN = Options()


def render(
    records: Sequence[Record], format: str, options: Options = _PLAIN, lecture: Lecture | None = None
) -> str:
    require_one_of("format", format, FORMATS)
    if format == "json":
        from pac_sym.render import data

        if options.sheets:
            raise InputError("JSON lists every step, so it cannot be an exercise: choose another format")
        return data.document(records, options.notation)
    module, name = _WRITERS[format]
    writer = getattr(import_module(f"pac_sym.render.{module}"), name)
    return str(writer(compose(records, options, lecture)).whole())
