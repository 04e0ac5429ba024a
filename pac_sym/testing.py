"""Assertions that keep derivations, papers and code under test. They suit pytest, and do not need it.

A mathematical finding is an AssertionError with the command's own message. Input that cannot be used is
still an InputError.
"""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pac_sym

if TYPE_CHECKING:
    from pac_sym import Bound, Report

__all__ = ["assert_checks", "assert_derives", "assert_fresh", "assert_suffices"]

__tracebackhide__ = True  # pytest then points at the user's line

_Path = str | os.PathLike[str]


def assert_derives(theorem: _Path, *, allow_unproved: bool = False) -> "Bound":
    """Every step of the derivation goes through, and nothing is cited or left to do."""
    from pac_sym.numeric.working import unproved_note

    try:
        bound = pac_sym.load(theorem)
    except pac_sym.DerivationError as error:
        raise AssertionError(str(error)) from None
    if not allow_unproved and (notes := unproved_note(bound._record)):
        raise AssertionError("\n".join([*notes, "Pass allow_unproved=True if that is meant."]))
    return bound


def assert_checks(paths: _Path | Iterable[_Path], *, strict: bool = False, **options: Any) -> "Report":
    """No step of the documents is refuted. It does not say that all are proved.

    With `strict`, a doubtful step or a typing slip fails too. The options are those of `pac_sym.check`.
    """
    report = pac_sym.check(paths, **options)
    if not report.passed(strict=strict):
        raise AssertionError("\n".join([str(report), *report.errors]))
    return report


def assert_fresh(
    path: _Path,
    *theorems: "_Path | Bound",
    format: str | None = None,
    **options: Any,
) -> None:
    """The file is what `pac-sym export`, with these theorems and options, would write now."""
    from pac_sym.api import export

    if not theorems:
        raise pac_sym.InputError(f"name the theorems that {path} was exported from")
    try:
        text, _ = export.exported(theorems, export.format_for(Path(path), format), **options)
    except pac_sym.DerivationError as error:
        raise AssertionError(str(error)) from None
    if difference := export.staleness(Path(path), text):
        raise AssertionError(difference)


def assert_suffices(function: Any, theorem: "_Path | Bound", **options: Any) -> None:
    """The function is proved to be enough for the theorem. The options are those of `pac_sym.suffices`."""
    try:
        result = pac_sym.suffices(function, theorem, **options)
    except pac_sym.DerivationError as error:
        raise AssertionError(str(error)) from None
    if not result:
        raise AssertionError(str(result))
