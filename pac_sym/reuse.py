"""Reusing results by the identity of their input. An editor has its document read again at each keystroke."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import wraps
from operator import is_
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
Record = TypeVar("Record")
_MOST_KEPT = 20_000


def kept_by_identity(function: Function) -> Function:
    """As `lru_cache`, but the first argument must be the same object, which must never change.

    Equality would ignore how a term is spelled, and takes long on a run of tokens.
    """
    kept: dict[Hashable, tuple[object, object]] = {}  # the argument too, so that its id stays its own

    @wraps(function)
    def recalled(first: object, *others: Hashable) -> object:
        key = id(first), others
        if (found := kept.get(key)) is None:
            if len(kept) >= _MOST_KEPT:
                kept.clear()
            found = kept[key] = first, function(first, *others)
        return found[1]

    return cast(Function, recalled)


def updated(record: Record, **fields: object) -> Record:
    """As `dataclasses.replace`, but the record itself if nothing changes."""
    for name, new in fields.items():
        old = getattr(record, name)
        is_alike = (
            type(new) is tuple and type(old) is tuple and len(old) == len(new) and all(map(is_, old, new))
        )
        if old is not new and not is_alike:
            return cast(Record, replace(cast(Any, record), **fields))
    return record
