"""Reusing what was read from the same tokens. An editor has its document read again at each keystroke."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from functools import cache
from typing import Any, TypeVar

from pac_sym.latex.names import Spelling
from pac_sym.reading.formulas.signs import Tokens
from pac_sym.reading.formulas.usage import Usage

Result = TypeVar("Result")
_MOST_KEPT = 20_000

# Each result, with the state of the parts of the usage that were consulted for it.
_kept: dict[Hashable, tuple[Any, dict[str, str]]] = {}


class Recollection:
    """A result holds as long as the usage says the same of the names in its tokens."""

    def __init__(self, usage: Usage) -> None:
        self._usage, self._part = usage, cache(self._state_of_part)
        by_base, general = defaultdict(list), []
        for name, value in usage.state().items():
            if isinstance(value, set | Counter) and all(isinstance(each, Spelling) for each in value):
                for stem, count in Counter(value).items():
                    by_base[stem.base].append(f"{name} {stem!r} {count}")
            else:
                general.append((name, sorted(value) if isinstance(value, set | frozenset) else value))
        self._general = repr(general)
        self._by_base = {base: repr(sorted(facts)) for base, facts in sorted(by_base.items())}

    def _state_of_part(self, name: str) -> str:
        return repr(vars(getattr(self._usage, name)))

    def recall(
        self,
        key: Hashable,
        tokens: Tokens,
        read: Callable[[], Result],
        is_kept: Callable[[Result], bool] = bool,
    ) -> Result:
        """`read` may depend on the key and the usage alone, and its result must not be changed."""
        usage, written = self._usage, "".join([token.value for token in tokens])
        key = key, self._general, *[facts for base, facts in self._by_base.items() if base in written]
        kept = _kept.get(key)
        if kept is None or any(self._part(name) != state for name, state in kept[1].items()):
            outer, usage.consulted = usage.consulted, set()
            try:
                kept = read(), {name: self._part(name) for name in usage.consulted}
            finally:
                usage.consulted |= outer
            if len(_kept) >= _MOST_KEPT:
                _kept.clear()
            if is_kept(kept[0]):
                _kept[key] = kept
        usage.consulted.update(kept[1])
        result: Result = kept[0]
        return result
