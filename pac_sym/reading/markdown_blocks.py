"""Finds the blocks of Markdown that are not plain prose: code, maths fences, theorem fences and headings."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

from markdown_it import MarkdownIt

from pac_sym.errors import InputError
from pac_sym.reading.blocks import BlockKind, block_kind, block_name, names
from pac_sym.reading.limits import MAX_FENCE_DEPTH

_PROSE_FENCES = names(
    "admonition note tip hint important warning caution attention danger error seealso toggle dropdown "
    "margin sidebar card tab-set tab-item epigraph topic div container figure table list-table grid "
    "grid-item grid-item-card block block2 asis =latex =tex"
)
_FENCE_NAME = re.compile(r"\{?\s*([.#]?[=\w:-]+)")
_TITLE = re.compile(r"""\b(?:name|title)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_OPTION = re.compile(r"\s*:([\w-]+):(.*)")
_IDENTIFIER = re.compile(r"#([\w:.-]+)|\blabel\s*=\s*[\"']([^\"']+)|\A\{[a-z]+[ ,]+([\w-]+)\s*(?:,|\Z)")
_BOOKDOWN_PREFIXES = {"theorem": "thm", "lemma": "lem", "corollary": "cor", "proposition": "prp"}
_BOOKDOWN_PREFIXES |= {"conjecture": "cnj", "definition": "def"}
_STARTS_WITH_MATHS = re.compile(r"\s*(?:\$\$|\$[^\s(][^$\n]*\$(?![\w({])|\\\[|\\begin\{|\\(?:re)?newcommand)")


@dataclass(frozen=True, slots=True)
class Block:
    """Lines count from 0, and `end` is the one after the last. A display may run over `indented` lines."""

    role: Literal["code", "indented", "math", "open", "close", "heading"]
    start: int
    end: int
    title: str = ""
    kind: BlockKind | None = None
    level: int = 0
    labels: tuple[str, ...] = ()
    name: str = ""  # of a block, as a reader sees it
    code: str = ""


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark").disable(["inline", "html_block", "reference"])


def describe_fence(info: str) -> tuple[BlockKind | None, str, str]:
    """The kind, title and name of a bookdown, Quarto or MyST block, from what follows its opening fence."""
    inside, _, after = info.partition("}")
    named = _TITLE.search(info)
    title = (named[1] or named[2] or "") if named else after.strip()
    classes = re.findall(r"(?<![\w-])\.([\w:-]+)", inside) + re.findall(r"#([a-z]+)-", inside)
    if first := _FENCE_NAME.match(inside):
        classes.insert(0, title.partition(" ")[0] if first[1] == "admonition" else first[1].partition("-")[0])
    name = next(filter(block_kind, classes), "")
    return block_kind(name), title, "" if title.startswith(name) else block_name(name)


def fence_labels(info: str, lines: Iterable[str]) -> tuple[str, ...]:
    """From what follows an opening fence, and from the lines of options below it."""
    options = (option for line in lines if (option := _OPTION.match(line)))
    labels = [option[2].strip() for option in options if option[1] in ("label", "name")]
    inside = info.partition("}")[0]
    if found := _IDENTIFIER.search(inside):
        kind = _FENCE_NAME.match(inside)
        prefix = _BOOKDOWN_PREFIXES.get(kind[1].lstrip(".")) if kind else None
        labels.append(found[found.lastindex or 0])
        labels += [f"{prefix}:{labels[-1]}"] if prefix else []
    return tuple(labels)


def find_blocks(text: str, path: str, first_line: int = 0, depth: int = 0) -> Iterator[Block]:
    if depth > MAX_FENCE_DEPTH:
        raise InputError(f"{path}:{first_line}: fences are nested more than {MAX_FENCE_DEPTH} deep.")
    tokens = _parser().parse(text)
    in_admonition = False
    for index, token in enumerate(tokens):
        if token.map is None:
            continue
        start, end = (first_line + line for line in token.map)
        if token.type == "inline":
            in_admonition = token.content.startswith(("!!!", "???", "<", "[^"))
        elif token.type == "fence":
            yield from _fence(token.info.strip(), token.content, start, end, path, depth)
        elif token.type == "code_block" and not in_admonition and not _STARTS_WITH_MATHS.match(token.content):
            yield Block("indented", start, end, code=token.content)
        elif token.type == "heading_open":
            title = tokens[index + 1].content
            # A lone `=` or `-` on a line of a display is no underline.
            if token.markup.startswith("#") or not re.search(r"\$\$|\\begin|\\\[|\{%|\n", title):
                yield Block("heading", start, end, title, level=int(token.tag[1]))


def _fence(info: str, content: str, start: int, end: int, path: str, depth: int) -> Iterator[Block]:
    name = match[1] if (match := _FENCE_NAME.match(info)) else ""
    kind, title, shown = describe_fence(info) if info.startswith("{") else (None, "", "")
    title = "" if name == "figure" else title  # there it is the name of a file
    if not (kind or name == "math" or name.startswith("prf:") or (info[:1] == "{" and name in _PROSE_FENCES)):
        yield Block("code", start, end, code=content)
        return
    lines = content.removesuffix("\n").split("\n") if content else []
    body = lines.index("---", 1) + 1 if lines[:1] == ["---"] and "---" in lines[1:] else 0
    while body < len(lines) and _OPTION.match(lines[body]):
        body += 1
    labels = fence_labels(info, (":" + line.lstrip(": \t") for line in lines[:body]))
    first, last = start + 1 + body, start + 1 + len(lines)
    if name == "math":
        yield Block("code", start, first)
        yield Block("math", first, last, labels=labels)
        yield Block("code", last, end)
    else:
        yield Block("open", start, first, title, kind, labels=labels, name=shown)
        yield from find_blocks("\n".join(lines[body:]), path, first, depth + 1)
        yield Block("close", last, end, kind=kind)
