"""A lecture: a Markdown file with the lecturer's own text, and the places of its theorems."""

import re
from dataclasses import dataclass
from pathlib import Path

from pac_sym.reading.markdown import FRONT_MATTER
from pac_sym.reading.site_macros import learn_site_macros
from pac_sym.reading.sources import load
from pac_sym.render.blocks import Block, Heading, Line, Paragraph, Placement
from pac_sym.render.options import LANGUAGES
from pac_sym.render.prose import Reader

_FIELD = re.compile(r"^(title|subtitle|author|date|lang)[ \t]*:(.*(?:\n[ \t-].*)*)", re.MULTILINE)


@dataclass(frozen=True)
class Lecture:
    title: Line
    byline: tuple[Line, ...]
    lang: str
    body: tuple[Block | Placement, ...]
    reader: Reader


def read_lecture(path: Path) -> Lecture:
    text, reader = load(path, "utf-8").text, Reader(str(path))
    if "\ufffd" in text:
        raise reader.fault("this is not UTF-8: save the file as that", _line_at(text, text.index("\ufffd")))
    fields: dict[str, Line] = {}
    start = 0
    if front := FRONT_MATTER.match(text):
        learn_site_macros(front[0], reader.formulas.expander)
        start = front.end()
        for field in _FIELD.finditer(text, *front.span(1)):
            # A leading comment makes a paragraph of it, even if it starts like a list, as 3. May does.
            read = reader.read(f"<!---->{_value(field[2])}", _line_at(text, field.start()))
            fields[field[1]] = next((block.words for block in read if isinstance(block, Paragraph)), ())
    body, title = reader.read(text[start:], _line_at(text, start)), fields.get("title", ())
    if body and isinstance(body[0], Heading) and title in ((), body[0].words):
        title, body = body[0].words, body[1:]
    if not (title or body):
        raise reader.fault("the lecture is empty", 1)
    lang = "".join(map(str, fields.get("lang", ()))).partition("-")[0].lower()
    byline = tuple(fields[name] for name in ("subtitle", "author", "date") if fields.get(name))
    return Lecture(title, byline, lang if lang in LANGUAGES else "en", tuple(body), reader)


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _value(written: str) -> str:
    """Of a field in YAML: words, which may be quoted or folded, or a list of them."""
    items = re.split(r"\n[ \t]*- ", re.sub(r"\A[ \t]*[>|][-+]?(?=\s)", "", written))
    words = (" ".join(item.split()) for item in items)
    return ", ".join(_unquoted(item) for item in words if item)


def _unquoted(words: str) -> str:
    if len(words) > 1 and words[0] == words[-1] == '"':
        return re.sub(r'\\([\\"])', r"\1", words[1:-1])
    return words[1:-1].replace("''", "'") if len(words) > 1 and words[0] == words[-1] == "'" else words
