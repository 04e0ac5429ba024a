"""Puts the mathematics in an author's own text through `check`, before it is printed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from pac_sym.api.check import check
from pac_sym.api.check_cache import open_folder
from pac_sym.api.check_pool import Outcome, Task, outcomes
from pac_sym.api.check_settings import project_of
from pac_sym.errors import DerivationError, InputError
from pac_sym.judge.findings import Finding
from pac_sym.latex import symbol_text, to_latex
from pac_sym.reading import read_document
from pac_sym.reading.document import Document, Notice
from pac_sym.record import Choice, Closing, Definition, MarkdownText, Opening, Parameter, Record, words_of
from pac_sym.render.reports import terminal
from pac_sym.render.reports.results import OMISSIONS, Results, by_file, entries
from pac_sym.shapes import is_numeric
from pac_sym.terms import Term, conjuncts


def check_lecture(path: Path) -> None:
    _heed(check(path))


def check_markdown(record: Record) -> None:
    """Each passage is judged under what holds where it stands: the hypotheses, and the open blocks."""
    local = {id(text): facts for text, facts in _in_proof(record)}
    stated = tuple(statement for item in record.setting for statement in item.statements)
    stated += tuple(gap.statement for gap in record.gaps)
    passages: defaultdict[tuple[str, tuple[Term, ...]], list[MarkdownText]] = defaultdict(list)
    for text in record.markdown:
        passages[text.place.file, local.get(id(text), ())].append(text)
    for (file, facts), texts in passages.items():
        document = read_document(file, text=_at_their_lines(texts).encode())
        parts = [part for fact in (*stated, *facts) for part in conjuncts(fact)]
        given = [part for part in parts if is_numeric(part)]
        found = _judged(document, given)
        if isinstance(found, str):  # as in a proof by contradiction, whose facts cannot all hold
            found = _judged(document, given := [])
        if isinstance(found, str):
            raise InputError(found)
        steps = tuple(_in_doubt(step, _tied_to_the_rest(parts, given)) for step in found.steps)
        _heed(Results(by_file([file], [replace(found, steps=steps)]), (), document.sources))


def _judged(document: Document, facts: list[Term]) -> Outcome:
    settings = project_of(Path(document.path)).settings
    settings = replace(settings, assumptions=(*settings.assumptions, *map(to_latex, facts)))
    return outcomes([Task(document, settings, open_folder())], 1, lambda share: None)[0]


def _tied_to_the_rest(facts: list[Term], given: list[Term]) -> set[str]:
    """The names on which the facts that were not given may bear."""
    tied = {symbol for fact in facts if fact not in given for symbol in fact.symbols}
    for _ in given:
        tied |= {symbol for fact in given if fact.symbols & tied for symbol in fact.symbols}
    return {symbol_text(symbol.name) for symbol in tied}


def _in_doubt(step: Finding, names: set[str]) -> Finding:
    """The checker is told only the numeric hypotheses, and the others might rule its counterexample out."""
    if step.status == "refuted" and any(name in key for key in step.counterexample for name in names):
        return replace(step, status="doubtful", reason=f"unless the other hypotheses save it, {step.reason}")
    return step


def _in_proof(record: Record) -> Iterator[tuple[str, tuple[Term, ...]]]:
    scopes: list[tuple[Term, ...]] = [()]
    for entry in (*record.entries, *record.afterword):
        match entry:
            case Opening():
                scopes.append(entry.conditions)
            case Closing():
                scopes.pop()
            case Parameter():
                scopes[0] += entry.conditions
            case Definition() | Choice():
                scopes[0] += (entry.equation,)
        yield from ((words, sum(scopes, ())) for words in words_of(entry))


def _at_their_lines(texts: list[MarkdownText]) -> str:
    """One text, whose lines have the numbers that they have in the derivation file."""
    whole = ""
    for text in texts:
        whole += ("\n" * (text.place.line - 1 - whole.count("\n")) or " ") + text
    return whole


def _heed(results: Results) -> None:
    if results.counts["refuted"]:
        report = click.unstyle(terminal.report(results)).rstrip()
        raise DerivationError(f"a step in the text is refuted, so nothing is written\n{report}")
    for entry in (entry for file in results.files for entry in entries(file)):
        if entry.code in OMISSIONS if isinstance(entry, Notice) else entry.status == "doubtful":
            click.echo("\n".join(terminal.block(results, entry)) + "\n", err=True)
