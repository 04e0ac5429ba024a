"""Telling a call from a product, and reading its arguments."""

import re
from dataclasses import replace

from pac_sym.latex.names import GREEK, Spelling
from pac_sym.reading.formulas.parse_atoms import AtomReader
from pac_sym.reading.formulas.signs import (
    BRACKETS,
    after_group,
    inner,
    is_name,
    kind_at,
    outermost,
    spelled,
)
from pac_sym.reading.formulas.written import is_no_number, is_plain_argument, occurrences
from pac_sym.terms import Sort, Term, lift

_USUAL_FUNCTIONS = ("f", "g", "phi", "psi", "Phi", "Pi", "Psi", "Gamma", "ell", "F")
_SHIFTED_TIME = re.compile(r"t [-+] \d")


class CallReader(AtomReader):
    def at_application(self, stem: Spelling, start: int) -> bool:
        """Whether the bracket that follows holds arguments, rather than a factor."""
        opener = self.index
        is_squared = self.next.kind == "^" and spelled(inner(self.tokens, opener + 1)) == "2"
        if is_squared:
            opener = after_group(self.tokens, opener + 1)
        bracket = kind_at(self.tokens, opener)
        is_index = stem in self.bound and stem.base in self.usage.index_letters and self.index == start + 1
        if bracket not in BRACKETS or (
            is_index and all(t.kind in ("digit", ".") for t in inner(self.tokens, opener))
        ):
            return False
        held, usage = inner(self.tokens, opener), self.usage
        is_number = stem in usage.operands or (stem.base in ("e", "pi") and stem not in usage.called)
        is_word = len(stem.base) > 1 and stem.base not in GREEK
        if is_squared:
            is_function = stem in usage.called or not is_number or is_no_number(held)
            return bracket == "(" and stem not in self.bound and is_plain_argument(held) and is_function
        if bracket != "(":
            is_operator = stem in usage.called and usage.called[stem] > usage.operands[stem]
            is_capital = stem.base[0].isupper() and not is_number
            return is_word or is_name(held) or ((is_operator or is_capital) and self.prefers("call", True))
        if outermost(held, (",", ";")) or len(outermost(held, ("|",))) % 2 or is_no_number(held):
            return True
        if stem.base in ("lambda", "sigma") and outermost(inner(self.tokens, start + 2), (r"\min", r"\max")):
            return self.prefers("call", True)
        if self.index - start > 1 and _SHIFTED_TIME.fullmatch(spelled(held)) and stem not in self.bound:
            return self.prefers("call", True)
        if is_plain_argument(held):
            is_raised = kind_at(self.tokens, after_group(self.tokens, opener)) == "^"
            if not is_number or (is_name(held) and not is_raised):
                return True
            return self.prefers("call", usage.called[stem] > usage.operands[stem] or not is_raised)
        is_complement = spelled(held[:2]) == "1 -"
        if not (stem in usage.called or is_word or (stem.base in _USUAL_FUNCTIONS and not is_number)):
            is_known = is_number or stem in self.bound or (self.index - start > 1 and not stem.accent)
            return not is_known and self.prefers(
                "call", stem.base.isupper() and stem.base not in "CKMN" and not is_complement
            )
        if not is_number:
            return True
        ends = [w.end for w in occurrences(self.tokens) if usage.canonical(w.stem) == stem]
        is_bare_here = any(kind_at(self.tokens, end) != "(" for end in ends)
        is_called_here = any(
            kind_at(self.tokens, end) == "(" and is_name(inner(self.tokens, end)) for end in ends
        )
        is_usual = not is_bare_here and not is_complement and 2 * usage.called[stem] >= usage.operands[stem]
        return self.prefers("call", is_called_here or is_usual)

    def arguments(self) -> list[Term]:
        """Arguments that are no numbers, such as x | y or x_1, …, x_n, make one atom."""
        start, held = self.index, inner(self.tokens, self.index)
        is_elided = outermost(held, (r"\dots",)) and outermost(held, (",",))
        is_other = is_elided or len(outermost(held, ("|",))) % 2 or outermost(held, ("=", "phrase"))
        found = None if is_other else self.tried(self.listed_arguments)
        if found is None and not held:
            raise self.refusal("these brackets are empty")
        return found or [self.taken_whole("list", start, after_group(self.tokens, start))]

    def listed_arguments(self) -> list[Term]:
        start, bars = self.index, outermost(inner(self.tokens, self.index), (r"\|",))
        if len(bars) == 1:  # a divergence
            self.tokens[start + 1 + bars[0]] = replace(self.tokens[start + 1 + bars[0]], kind=",")
        outer, self.in_event, self.in_norm = (self.in_event, self.in_norm), False, False
        opener, found = self.take(), [self.inside(self.argument)]
        is_mixed = all(outermost(inner(self.tokens, start), (mark,)) for mark in ",;")  # as I(X; Y, Z) is
        while mark := self.accept(",", ";"):
            argument = self.inside(self.argument)
            found += [lift(0)] * (is_mixed and mark.kind == ";") + [argument]
        self.close(opener)
        self.in_event, self.in_norm = outer
        return found

    def argument(self) -> Term:
        start = self.index
        term = self.formula()
        return term if term.sort is Sort.NUMBER else self.taken_whole("list", start, self.index)
