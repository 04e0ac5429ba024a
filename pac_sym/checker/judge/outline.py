"""Finding the theorems and proofs of a text that marks them only in words, as in "Lemma 2." and "Proof:"."""

import re
from collections.abc import Iterator, Sequence

from pac_sym.checker.document import Boundary, Formula, Item, Position, Prose
from pac_sym.checker.judge.cues import Cues

_LONGEST_STATEMENT = 60  # items between a theorem's heading and its proof
Numbered = tuple[int, Item]


def outlined(items: Sequence[Item], cues: Cues) -> list[Numbered]:
    """The items, each with its index in the document, and with boundaries added among them."""
    if any(isinstance(item, Boundary) and item.kind in ("theorem", "proof") for item in items):
        return list(enumerate(items))
    marker = re.compile(
        rf"^[ \t]*(?:(?P<theorem>{cues.pattern('theorem').pattern})\s*(?:\d|[:：(（.])"
        rf"|(?P<proof>{cues.pattern('proof').pattern})\s*(?:[:：.]|$))"
        rf"|(?P<end>{cues.pattern('end-of-proof').pattern})",
        re.IGNORECASE | re.MULTILINE,
    )
    marked = [(index, piece) for index, item in enumerate(items) for piece in _marked(item, marker)]
    return list(_closed(marked))


def _marked(item: Item, marker: re.Pattern[str]) -> Iterator[Item]:
    if not isinstance(item, Prose):
        yield item
        return
    start = 0
    for match in marker.finditer(item.text):
        yield Prose(item.text[start : match.start()], item.position)
        kind = match.lastgroup
        yield Boundary("theorem" if kind == "theorem" else "proof", kind != "end", item.position)
        start = match.end()
    yield Prose(item.text[start:], item.position)


def _closed(items: list[Numbered]) -> Iterator[Numbered]:
    """A block ends at the next boundary. A theorem with no proof ends with a display or a paragraph."""
    block: Boundary | None = None
    is_brief = has_formula = False

    def closing(position: Position) -> Iterator[Numbered]:
        nonlocal block
        if block:
            yield -1, Boundary(block.kind, False, position)
        block = None

    for place, (index, item) in enumerate(items):
        if isinstance(item, Boundary) and item.kind in ("section", "theorem", "proof"):
            yield from closing(item.position)
            if item.opens and item.kind != "section":
                later = (other for _, other in items[place + 1 : place + _LONGEST_STATEMENT])
                following = next((other for other in later if isinstance(other, Boundary)), None)
                is_brief = item.kind == "theorem" and not (following and following.kind == "proof")
                block, has_formula = item, False
            if not item.opens:
                continue
        yield index, item
        if isinstance(item, Formula) and item.positions:
            has_formula = True
            if is_brief and item.is_display:
                yield from closing(item.positions[-1])
        elif is_brief and has_formula and isinstance(item, Prose) and item.text.rstrip(" ").endswith(".\n\n"):
            yield from closing(item.position)
