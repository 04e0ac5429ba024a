"""The closing note of a document: what was checked, and the axioms that it rests on."""

from collections.abc import Sequence

from pac_sym.kernel import AXIOMS, Axiom
from pac_sym.record import Record
from pac_sym.render.blocks import Block, Items, Paragraph
from pac_sym.render.language import Language, followed


def foundations(
    records: Sequence[Record], language: Language, detail: str, has_own_text: bool
) -> tuple[Block, ...]:
    used = frozenset().union(*(record.axioms for record in records))
    topics: dict[str, list[Axiom]] = {}
    for axiom in AXIOMS.values():
        if axiom.name in used:
            topics.setdefault(axiom.topic, []).append(axiom)
    checked = language.say("checked_given" if any(record.gaps for record in records) else "checked")
    if has_own_text:
        checked = followed(language.say("checked_scope"), checked)
    if detail == "brief":
        return (Paragraph(checked),)
    note = Paragraph(followed(checked, language.say("from_axioms" if topics else "from_algebra")))
    items = tuple(("", _topic(topic, axioms, language)) for topic, axioms in reversed(topics.items()))
    return (note, Items(items)) if items else (note,)


def _topic(topic: str, axioms: list[Axiom], language: Language) -> tuple[Block, ...]:
    """The axioms are found in any first course, so their titles are enough."""
    titles = language.listed([language.fact(axiom.title) for axiom in axioms], "semicolon", "semicolon")
    name = language.fact(topic.capitalize(), capital=True)
    return (Paragraph(language.say("axioms", name, axioms[0].source, titles)),)
