"""Probabilities, means and indicators, as people type them."""

from functools import partial

from pac_sym.checker.formulas.customs import HYPOTHESES, is_estimate, spelling_for
from pac_sym.checker.formulas.opaque import atom_kind, opaque
from pac_sym.checker.formulas.parse_operators import MEANS, OperatorReader
from pac_sym.checker.formulas.reading_types import is_opaque
from pac_sym.checker.formulas.signs import (
    BIG,
    BRACKETS,
    QUANTIFIERS,
    Tokens,
    after_group,
    after_scripts,
    has_relation,
    inner,
    is_name,
    kind_at,
    letters,
    outermost,
    spelled,
    split,
)
from pac_sym.checker.formulas.written import occurrences, written_at
from pac_sym.latex.abbreviations import variance
from pac_sym.latex.parse_sets import contains
from pac_sym.latex.tokens import ParseError
from pac_sym.terms import EVERY, Sort, Sources, Term, node

_TIMES = ("t", "k", "n", "i", "j", "tau")


class ProbabilityReader(OperatorReader):
    in_mean = False

    def unguarded_primary(self) -> Term:
        start, kind = self.index, self.next.kind
        if kind == r"\mathbf{1}":
            return self.indicator()
        if kind in (r"\Pr", *MEANS):
            outer, self.in_norm = self.in_norm, False
            is_nested, self.in_mean = self.in_mean, True
            term = self.probability() if kind == r"\Pr" else self.mean()
            self.in_norm, self.in_mean = outer, is_nested
            if is_nested and term.op in ("pr", "expect") and term.data == EVERY and _is_test_error(term):
                return self.taken_whole("mean", start, self.index)
            return term
        is_factor = kind_at(self.tokens, start - 1) not in (
            "end",
            r"\lor",
            r"\land",
            r"\neg",
            r"\cup",
            r"\cap",
        )
        if kind == "[" and is_factor and not self.in_event and has_relation(inner(self.tokens, start)):
            return node("indicator", self.bracketed_event())
        return super().unguarded_primary()

    def drawn(self, body: Tokens) -> Sources:
        """The subscript of Pr or E, as "name∼law" for each thing drawn; a sequence's name ends in "_"."""
        self.put_subscript_first()
        if not self.accept("_"):
            return EVERY
        head, held = self.next, inner(self.tokens, self.index)
        self.index = after_group(self.tokens, self.index)
        if points := _points_under_law(held, body):
            return frozenset(f"{name}∼{spelled(held)}" for name in points)
        if is_name(held) and held[0].value in _TIMES:
            raise self.refusal("this subscript is a time, up to which all is given", head)
        found: set[str] = set()
        pending: list[str] = []
        is_listed = any(token.kind in (r"\dots", r"\{", ":") for token in held)
        for part in split(held, (",", ";")):
            subject, *law = split(part, (r"\sim", r"\in", r"\leftarrow", r"\gets"))
            if any(token.kind in ("|", "phrase", r"\ne", "-") for token in subject) or len(law) > 1:
                raise self.refusal("it is not clear what is drawn here", head)
            names = [
                w for w in occurrences(subject) if kind_at(subject, w.start - 1) in ("end", "(", ",", r"\{")
            ]
            for written in names:
                if kind_at(subject, written.start - 2) == "{":
                    continue
                scripts = subject[written.start + 1 : after_scripts(subject, written.end)]
                stem = self.usage.canonical(written.stem)
                is_member = (
                    bool(outermost(scripts, ("_", "^")))
                    and not self.is_set_name(subject)
                    and stem.base != "S"
                )
                is_all = is_listed or (
                    not self.is_free(set(letters(scripts)), body) and any(letters(scripts))
                )
                if is_member and not is_all:
                    raise self.refusal("a mean over one member of a sequence is not supported", head)
                pending.append(stem.name + "_" * is_member)
            if law and set(letters(law[0])) & (self.bound_letters() | set("it")):
                raise self.refusal("a law that varies with an index is not supported", head)
            if law:
                found |= {f"{name}∼{spelled(law[0])}" for name in pending}
                pending = []
        return frozenset(found | {f"{name}∼" for name in pending}) or EVERY

    def bracketed_event(self) -> Term:
        outer, self.in_event = self.in_event, True
        opener = self.take()
        event = self.inside(self.statement, in_list=True)
        self.close(opener)
        self.in_event = outer
        return event

    def probability(self) -> Term:
        start, head = self.index, self.take()
        opener = after_scripts(self.tokens, self.index)
        if kind_at(self.tokens, opener) == "{" and kind_at(self.tokens, opener + 1) in BRACKETS:
            del self.tokens[after_group(self.tokens, opener) - 1], self.tokens[opener]
        if kind_at(self.tokens, opener) not in (*BRACKETS, "{"):
            raise self.refusal(f"{self.source(head)} needs brackets around its event", head)
        held, end = inner(self.tokens, opener), after_group(self.tokens, opener)
        is_density = not has_relation(held) and all(name.islower() for name in letters(held[:2])) and held[:1]
        is_measure = len(held) == 1 and held[0].value in self.bound_letters()
        if is_measure or (is_density and held[0].kind in ("letter", r"\mathbf")):
            return self.taken_whole("density", start, end)
        over = self.tried(partial(self.drawn, held))
        if over is None:
            return self.taken_whole("mean", start, end)
        self.mark_separating_bar(opener)
        outer, self.in_event = self.in_event, True
        bracket = self.expect(*BRACKETS, "{")
        bars = [index for index in self.top_level(opener) if self.tokens[index].kind == r"\mid"]
        is_quantified = bool(bars) and bars[0] - opener < 9 and self.next.kind in (r"\exists", r"\forall")
        is_quantified = is_quantified and not outermost(self.tokens[opener + 1 : bars[0]], (":", ","))
        if bars[is_quantified:] and self.is_variable(self.tokens[bars[-1] + 1 : end - 1]):
            self.in_event = outer
            return self.taken_whole("mean", start, end)  # given a variable, a probability is itself random
        events = []
        for stop in [*bars[is_quantified:], end - 1]:
            events.append(self.event_up_to(stop))
            self.accept(r"\mid")
        self.close(bracket)
        self.in_event = outer
        if _varies_in_binder(events[0]):
            return self.taken_whole("mean", start, end)
        return node("pr" if len(events) == 1 else "pr_given", *events, over=over)

    def is_variable(self, condition: Tokens) -> bool:
        for part in split(condition, (",",)):
            if is_name(part) and (written := written_at(part, 0)):
                stem = self.usage.canonical(written.stem)
                is_event = stem in self.usage.measured and stem.base not in "XYZ"
                if not is_event and (
                    stem in self.usage.operands or stem.base in "FSXYZ" or stem.base.islower()
                ):
                    return True
        return False

    def event_up_to(self, stop: int) -> Term:
        """An event that is told in words is an event all the same."""
        start, state = self.index, (self.in_bars, self.in_list, self.bound, self.nesting, self.in_event)
        try:
            return self.up_to(stop, lambda: self.inside(self.statement, in_list=True))
        except ParseError:
            if not any(
                token.kind in ("phrase", "word", "run", r"\dots", *QUANTIFIERS)
                for token in self.tokens[start:stop]
            ):
                raise
            self.in_bars, self.in_list, self.bound, self.nesting, self.in_event = state
            return self.taken_whole("event", start, stop, Sort.TRUTH)

    def mean(self) -> Term:
        start, head = self.index, self.take()
        opener = after_scripts(self.tokens, self.index)
        is_bracketed = kind_at(self.tokens, opener) in (*BRACKETS, "{")
        end = after_group(self.tokens, opener)
        if is_bracketed:
            self.mark_separating_bar(opener)
        if self.tokens[opener].kind == "[" and spelled(self.tokens[end : end + 2]) == "^ 2":
            if head.kind != r"\Var" and outermost(inner(self.tokens, opener)[1:], ("-",)):
                is_bracketed = self.prefers("reach", True)
        elif self.tokens[opener].kind == "(" and kind_at(self.tokens, end) in ("^", "("):
            # E(X - μ)² is a mean of squares, but E(X)² is the square of a mean.
            is_compound = bool(outermost(inner(self.tokens, opener)[1:], ("+", "-")))
            is_bracketed = not self.prefers("reach", is_compound and head.kind != r"\Var")
        if not is_bracketed:
            end = self.end_of_term(opener)
            later = [
                cut for cut in outermost(self.tokens[opener:end], (*MEANS, r"\Pr", "/", r"\cdot")) if cut
            ]
            if later and self.tokens[opener].kind not in (*BIG, *MEANS, "|", r"\|"):
                end = opener + later[0]
        held = inner(self.tokens, opener) if is_bracketed else self.tokens[opener:end]
        try:
            over = self.drawn(held)
        except ParseError:
            return self.taken_whole("mean", start, end)
        if outermost(held, (r"\mid", ";")):
            return self.taken_whole("mean", start, end)
        exponent = self.script() if self.accept("^") else None
        outer, self.in_event = self.in_event, False
        self.index += is_bracketed
        value = self.up_to(end - is_bracketed, lambda: self.inside(self.number))
        self.index, self.in_event = end, outer
        if _varies_in_binder(value):
            return self.taken_whole("mean", start, end)
        term = variance(value, over) if head.kind == r"\Var" else node("expect", value, over=over)
        return term if exponent is None else term**exponent

    def indicator(self) -> Term:
        head = self.take()
        if not self.accept("_"):
            if self.next.kind not in (*BRACKETS, "{"):
                return opaque("onesVector")
            return node("indicator", self.bracketed_event())
        end = after_group(self.tokens, self.index)
        if is_name(inner(self.tokens, self.index)) and kind_at(self.tokens, end) == "(":
            collection = self.set_of(self.script(), head)
            return node("indicator", contains(collection, self.reading(Sort.NUMBER, self.group)))
        return node(
            "indicator", self.bracketed_event() if self.next.kind == "{" else self.event(self.script(), head)
        )


def _is_test_error(mean: Term) -> bool:
    """The inner operator of Pr[Pr[ĥ(X) ≠ Y] > ε] leaves the sample as it is, and so is random."""
    is_learned = any(is_estimate(s) and spelling_for(s.name).base in HYPOTHESES for s in mean.symbols)
    return is_learned and any(s.name in ("y", "Y", "z", "Z") and not s.arity for s in mean.symbols)


def _varies_in_binder(term: Term) -> bool:
    """Whether what is random here is a bound variable, as in sup_f E[f]. Terms keep those fixed."""
    bound = [symbol.name for symbol in term.symbols if "\0" in symbol.name]
    free = [symbol for symbol in term.symbols if "\0" not in symbol.name and not is_opaque(symbol)]
    is_alone = not free and all(atom_kind(symbol) is None for symbol in term.symbols)
    return any(name[0] in "XYZ" for name in bound) or (bool(bound) and is_alone)


def _points_under_law(subscript: Tokens, body: Tokens) -> set[str]:
    """In E_D[ℓ(h, x, y)] the subscript is a law, and what it draws is the point."""
    law = written_at(subscript, 0)
    if law is None or law.end != len(subscript) or law.stem.base not in ("D", "P", "Q") or law.subscript:
        return set()
    if any(w.stem == law.stem and kind_at(body, w.start - 1) == "(" for w in occurrences(body)):
        return set()  # the D of E_D[g^{(D)}(x)] is the data
    points = [w for w in occurrences(body) if w.stem.base in ("x", "y", "z")]
    is_single = all(w.subscript is None and kind_at(body, w.end + 2) != "(" for w in points)
    return {written.stem.name for written in points} if is_single else set()
