"""The setting of the inequality that a bound on a tail has the form of, where the text does not give it."""

from collections.abc import Iterator, Sequence
from itertools import chain

from pac_sym.elaborate.conventions import is_count
from pac_sym.elaborate.facts import Fact
from pac_sym.elaborate.obligations import Obligation
from pac_sym.elaborate.shapes import for_all, has_op, symbols_of
from pac_sym.judge.provisos.parts import Proviso, may_be_a_sign, variables_in, with_a_range
from pac_sym.latex import to_text
from pac_sym.reading.formulas.spelling import spelling_for
from pac_sym.shapes import atoms, summands
from pac_sym.terms import ONE, Sort, Symbol, Term, always, bind, body_at, eq, expect, forall, is_integer, node


def of_tails(step: Obligation, facts: Sequence[Fact], index: Symbol) -> Iterator[Proviso]:
    chances = [atom for atom in atoms(step.claim) if atom.op == "pr"]
    if step.claim.op not in ("le", "lt") or len(chances) != 1 or chances[0].args[0].op not in ("le", "lt"):
        return
    event = chances[0].args[0]
    subjects = [atom for atom in atoms(event) if atom.sources]
    variables = variables_in(subjects[0]) if len(subjects) == 1 and subjects[0].sort is Sort.NUMBER else []
    if len(variables) == 1 and not may_be_a_sign(variables[0].data) and not step.is_about_unread_variables:
        yield from _Tail(step, facts, index, event, subjects[0]).provisos()


class _Tail:
    """`subject` is the one random term of the event: a name, or a sum."""

    def __init__(
        self, step: Obligation, facts: Sequence[Fact], index: Symbol, event: Term, subject: Term
    ) -> None:
        self._step, self._index, self._event, self._subject = step, index, event, subject
        self._equations = [fact.said for fact in facts if fact.said.op == "eq" and fact.kind != "result"]
        self._ranged = with_a_range(facts)
        self._parts = set(step.claim.subterms())
        self._is_exponential = has_op(step.claim, ("exp", "log"))
        self._deviation = next((x for x in self._parts if _is_named(x, "sigma") and not x.args), None)

    def provisos(self) -> Iterator[Proviso]:
        x, step = self._subject, self._step
        total = x if x.op == "sum" else next((e.args[1] for e in self._equations if e.args[0] == x), None)
        if total is not None:
            sums = [atom for atom in atoms(total) if atom.op == "sum" and atom.sources]
            yield from self._of_terms(sums[0]) if len(sums) == 1 else ()
        elif x.op != "symbol" or any(x.data in said.args[0].symbols for said in self._of_a_name()):
            return
        elif step.speaks_of_independence and (self._is_exponential or self._count() is not None):
            yield from self._as_a_sum(x)
        elif not self._is_exponential:
            yield from self._of_one_variable(x)

    def _of_a_name(self) -> list[Term]:
        return [said for said in self._equations if said.args[0].op == "symbol" and said.args[0].sources]

    def _centre(self) -> Term | None:
        """The μ of |X − μ|, unless it is written as a mean or the facts tie it to one."""
        sizes = (part.args[0] for part in self._event.subterms() if part.op == "abs")
        inside = next(chain(sizes, (side for side in self._event.args if side.op == "sub")), None)
        fixed = [x for x in summands(inside) if not x.sources] if inside is not None else []
        tied = {side for said in self._equations if has_op(said, ("expect",)) for side in said.args}
        return fixed[0] if len(fixed) == 1 and fixed[0].op == "symbol" and fixed[0] not in tied else None

    def _count(self) -> Term | None:
        counts = [symbol() for symbol in self._step.claim.symbols if is_count(symbol)]
        return counts[0] if len(counts) == 1 else None

    def _of_terms(self, total: Term) -> Iterator[Proviso]:
        index, domain = self._index, total.args[0]
        if index in total.symbols or (term := body_at(total, index())).op != "symbol":
            return
        for said in self._moments(term, self._centre() if self._is_averaged(total) else None):
            yield forall(index, domain, said), to_text(said)
        if self._is_exponential and term.data not in self._ranged:
            yield forall(index, domain, always((0 <= term) & (term <= 1))), f"{to_text(term)} ∈ [0, 1]"

    def _is_averaged(self, total: Term) -> bool:
        written = (self._event, *(said for said in self._equations if said.args[0] == self._subject))
        count = total.args[0].args[1:]
        return any(p.op == "div" and p.args[1] in count for each in written for p in each.subterms())

    def _as_a_sum(self, x: Term) -> Iterator[Proviso]:
        """Against a centre and a count it is a sample mean. Against its own mean it is a count."""
        index, centre, count = self._index, self._centre(), self._count()
        term = Symbol(f"{x.data.name}_term", arity=1, sources=x.sources)(index())
        means = [side for said in self._equations if expect(x) in said.args for side in said.args]
        is_average = centre is not None and count is not None
        usual = [part for part in self._parts if _is_named(part, "mu") and not part.args]
        if usual and not means and centre is None:
            means = usual[:1]
            yield eq(expect(x), usual[0]), to_text(eq(expect(x), usual[0]))
        is_relative = not {expect(x), *means}.isdisjoint(self._parts)
        if not (is_average or (self._is_exponential and (is_relative or (means and count is not None)))):
            return
        size = Symbol(f"{x.data.name}_count")() if count is None else count
        total = bind("sum", index, node("range", ONE, size), term)
        values = [mean / size for mean in means if mean.args and not has_op(mean, ("expect",))]
        each = self._moments(term, centre if is_average else next(iter(values), None))
        each += [always((0 <= term) & (term <= 1))] * self._is_exponential
        text = f"{to_text(x)} is the {'mean' if is_average else 'sum'} of"
        text += f" {to_text(count)}" if count is not None else ""
        text += " independent terms" + " in [0, 1]" * self._is_exponential
        text += f" with mean {to_text(centre)}" if centre is not None and is_average else ""
        if self._deviation is not None and not self._is_exponential:
            text += f" and variance {to_text(self._deviation**2)}"
        yield is_integer(size) & (size >= 1) & always(eq(x, total / size if is_average else total)), text
        yield bind("independent", index, total.args[0], term), text
        yield from ((for_all([index], [], said), text) for said in each)

    def _of_one_variable(self, x: Term) -> Iterator[Proviso]:
        statements = self._moments(x, self._centre())
        if not statements and x in self._event.args and expect(x) in self._parts:  # Markov's
            statements += [always(x >= 0)] * (x.data not in self._ranged)
            statements += [expect(x) > 0] * (expect(x) in set(self._event.subterms()))
        if self._deviation is not None and self._deviation.data not in self._ranged:
            statements.append(self._deviation > 0)
        yield from ((said, to_text(said.args[0] if said.op == "always" else said)) for said in statements)

    def _moments(self, x: Term, centre: Term | None) -> list[Term]:
        found = [eq(expect(x), centre)] if centre is not None else []
        tied = symbols_of(self._equations)
        if self._deviation is not None and not self._is_exponential and self._deviation.data not in tied:
            found.append(eq(expect((x - expect(x)) ** 2), self._deviation**2))
        return found


def _is_named(term: Term, base: str) -> bool:
    return term.op == "symbol" and not term.sources and spelling_for(term.data.name).base == base
