"""The stages of judging one document."""

from collections.abc import Callable, Iterator, MutableMapping
from dataclasses import replace

from pac_sym.check.document import Boundary, Directive, Document, Formula, Item, Position, Prose
from pac_sym.check.findings import Findings, Settings
from pac_sym.check.formulas import read_formulas
from pac_sym.check.judge.conventions import Conventions
from pac_sym.check.judge.cues import Cues
from pac_sym.check.judge.oracle import Oracle
from pac_sym.check.judge.outline import outlined
from pac_sym.check.judge.passages import Passage, passages
from pac_sym.check.judge.walk import Walk
from pac_sym.errors import InputError

_NOWHERE = Position("", 0, 0)


def judge(
    document: Document,
    settings: Settings,
    memo: MutableMapping[str, str] | None = None,
    on_step: Callable[[], None] | None = None,
) -> Findings:
    """`memo` keeps costly answers between runs. `on_step` is called after each verdict."""
    items = tuple(_with_assumptions(document, settings))
    readings = read_formulas(replace(document, items=items))
    cues = Cues(" ".join(item.text for item in items if isinstance(item, Prose)))
    events = passages(outlined(items, cues), readings, cues)
    read = [event for event in events if isinstance(event, Passage)]
    for passage in read[: len(settings.assumptions)]:
        _require_read(passage)
    statements = [statement for passage in read for statement in passage.reading.statements]
    terms = [link.claim for statement in statements for link in statement.links]
    terms += [statement.term for statement in statements]
    conventions = Conventions(settings.conventions, [term for term in terms if term is not None])
    oracle = Oracle(memo, conventions.is_on("terms-exist"))
    walk = Walk(cues, conventions, oracle, settings.log_base, on_step or (lambda: None))
    for event in events:
        if isinstance(event, Boundary):
            walk.cross(event)
        else:
            walk.read(event)
    notices = [*document.notices, *(n for passage in read for n in passage.reading.notices), *walk.notices]
    files = {path: rank for rank, path in enumerate(dict.fromkeys(f.position.path for f in walk.findings))}

    def order(place: Position) -> tuple[int, int, int, int]:
        return files.get(place.path, -1), place.cell or 0, place.line, place.column

    return Findings(
        tuple(sorted((f for f in walk.findings if f.position.path), key=lambda f: order(f.position))),
        tuple(sorted(dict.fromkeys(notices), key=lambda notice: order(notice.position))),
    )


def _with_assumptions(document: Document, settings: Settings) -> Iterator[Item]:
    """Each assumption becomes a bare directive and then a formula, so that it is read like any other."""
    for text in settings.assumptions:
        yield Directive("assume", _NOWHERE)
        yield Formula(text, (_NOWHERE,) * len(text), False)
    for item in document.items:
        if isinstance(item, Directive) and item.kind == "assume":
            yield from (replace(item, fact=None), item.fact) if item.fact else ()
        else:
            yield item


def _require_read(passage: Passage) -> None:
    links = [link for statement in passage.reading.statements for link in statement.links]
    if not links or any(link.claim is None for link in links):
        raise InputError(f"the assumption {passage.formula.text!r} is not a relation that can be read")
