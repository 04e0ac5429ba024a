"""Densities, and the divergence and entropy of distributions that the document sums."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from pac_sym.latex.names import Spelling
from pac_sym.latex.tokens import Token
from pac_sym.reading.formulas.distributions import Density, Item, density_at, entropy_at
from pac_sym.reading.formulas.opaque import CUSTOMARY, JOINT_ENTROPY, atom, opaque
from pac_sym.reading.formulas.parse_probability import ProbabilityReader
from pac_sym.reading.formulas.signs import (
    Tokens,
    after_group,
    after_name,
    inner,
    is_name,
    kind_at,
    outermost,
    spelled,
    split,
)
from pac_sym.reading.formulas.written import occurrences
from pac_sym.terms import ZERO, Term, node

_DIVERGENCES = ("KL", "DKL", "dKL")
_VARIABLES = frozenset("UVWXYZ")


class DistributionReader(ProbabilityReader):
    def unguarded_primary(self) -> Term:
        found, term = density_at(self.tokens, self.index), None
        if found and self.usage.distributions.is_density(found):
            term = self.tried(partial(self.density, found))
        elif self.next.value in ("H", "I") and self.has_no_densities():
            term = self.tried(self.by_joint_entropies)
        elif self.next.value in ("KL", "D", "d", "H", "I") and (
            tokens := self.entropy(self.index) or self.written_out()
        ):
            term = self.number_in(tokens) if self.prefers("call", True) else None
            if term is not None:
                self.index = after_group(self.tokens, after_name(self.tokens, self.index))
        return super().unguarded_primary() if term is None else term

    def has_no_densities(self) -> bool:
        """Whether these are entropies, and not all of them can be written out as sums."""
        calls = {k: found for k in range(len(self.tokens)) if (found := entropy_at(self.tokens, k))}
        is_shown = self.usage.distributions.has_information
        is_shown &= not any(
            outermost(name, ("=", r"\dots")) for g, c in calls.values() for name in chain(*g, c)
        )
        return self.index in calls and is_shown and not all(map(self.entropy, calls))

    def by_joint_entropies(self) -> Term:
        """With H(X | Y) as H(X, Y) − H(Y), every chain rule is algebra."""
        head, found = self.next.value, entropy_at(self.tokens, self.index)
        assert found is not None
        groups, givens = found

        def joint(*lists: Sequence[Tokens]) -> Term:
            names = {spelled(name): name for each in lists for name in each}
            variables = [self.number_in(names[key]) for key in sorted(names)]
            return opaque(JOINT_ENTROPY, *variables) if variables else ZERO

        value = joint(*groups, givens) - joint(givens)
        if head == "I":
            value = joint(groups[0], givens) + joint(groups[1], givens) - 2 * joint(givens) - value
        whole = super().unguarded_primary()
        return opaque(CUSTOMARY, whole, value).styled(head)

    def density(self, found: Density) -> Term:
        """p(x | y) is p(x, y)/p(y), so that Bayes' rule and the chain rule are algebra."""
        items = [*found.subjects, *found.givens]
        names = {(item.letter, spelled([t for t in item.name if t.kind != "'"])) for item in items}
        if len(names) < len(items):  # p(s′ | s) is one kernel, whichever value stands first
            raise self.refusal("these are values of one variable")
        term = self.joint(found, items)
        if found.givens:
            term = term / self.joint(found, found.givens)
        self.index = found.end
        return term

    def joint(self, found: Density, items: list[Item]) -> Term:
        """p(x) and p(y) are two functions, and p(x, y) and p(y, x) are one."""
        items = [*sorted(items, key=lambda item: (item.letter, spelled(item.name))), *found.parameters]
        variables = [spelled(item.name) if item.value and item.name[1:] else item.letter for item in items]
        variables = [
            name.lower() if found.family == "p" and name in _VARIABLES else name for name in variables
        ]
        labels = [self.usage.canonical(written.stem) for written in occurrences(found.scripts)]
        bound = [self.bound[name]() for name in labels if name in self.bound]
        spelling = f"{found.family} {spelled(found.scripts)} {variables} {len(found.parameters)}"
        is_timed = Spelling("t") in labels  # it may have been learned
        scripts = (
            [self.atom_of("estimate", found.scripts)] if is_timed or any(n.accent for n in labels) else []
        )
        free = [self.symbol(name, [], "") for name in labels if name not in self.bound]
        return atom("joint", spelling, *map(self.value_of, items), *bound, *free, *scripts)

    def value_of(self, item: Item) -> Term:
        if outermost(item.name, (r"\dots",)):
            return self.atom_of("list", item.name)
        if not item.value:
            return self.number_in(item.name)
        value = self.number_in(item.value)
        return node("pair", self.number_in(item.name), value) if item.name[1:] else value

    def entropy(self, index: int) -> Tokens:
        """The sum for which H(X, Y | Z) or I(X; Y | Z) stands, if the document has the densities.

        In H(Y | X = x) the sum runs over the y alone.
        """
        head, known = self.tokens[index].value, self.usage.distributions
        if (found := entropy_at(self.tokens, index)) is None or not known.has_entropy:
            return []
        givens = found[1]
        groups = [[*map(spelled, group)] for group in (*found[0], *[givens] * bool(givens))]
        held = [name for name in groups[-1] if givens and name == f"{name[0]} = {name[0].lower()}"]
        groups[-1] = [name[0] if name in held else name for name in groups[-1]]
        names = [name for group in groups for name in group]
        if (
            len(set(names)) < len(names)
            or not _VARIABLES.issuperset(names)
            or len(held) not in (0, len(givens))
        ):
            return []
        if "based" in known.logarithms or not known.are_summed(names):
            return []
        sign = partial(replace, self.next, value="")
        given = [sign(kind="|"), *_listed(groups[-1], sign)] if givens else []

        def p(variables: list[str], given: Tokens = ()) -> Tokens:
            return [
                sign(kind="letter", value="p"),
                sign(kind="("),
                *_listed(variables, sign),
                *given,
                sign(kind=")"),
            ]

        subjects = names[: len(names) - len(givens)]
        inside = p(subjects, given)
        for group in groups[:2] if head == "I" else ():
            inside = [*inside, sign(kind="/"), *p(group, given)]
        sums = (
            t
            for name in sorted(subjects if held else names)
            for t in (sign(kind=r"\sum"), sign(kind="_"), *_listed([name], sign))
        )
        logarithm = sign(kind=known.logarithm)
        total = [
            *sums,
            *(p(subjects, given) if held else p(names)),
            logarithm,
            sign(kind="("),
            *inside,
            sign(kind=")"),
        ]
        return total if head == "I" else [sign(kind="-"), *total]

    def written_out(self) -> Tokens:
        """The sum for which KL(p ‖ q), H(p) or H(p, q) stands. Empty unless the document shows which."""
        opener, known = after_name(self.tokens, self.index), self.usage.distributions
        head = "".join(token.value for token in self.tokens[self.index : opener] if token.value.isalpha())
        is_divergence = head in _DIVERGENCES
        if kind_at(self.tokens, opener) not in ("(", "[") or "based" in known.logarithms:
            return []
        if not is_divergence and not (opener == self.index + 1 and head == "H" and known.has_entropy):
            return []
        names = split(inner(self.tokens, opener), (",", r"\|") if is_divergence else (",",))
        if not all(map(is_name, names)) or not is_divergence < len(names) < 3:
            return []
        if not _VARIABLES.isdisjoint(map(spelled, names)):
            return []
        stems = [
            self.usage.canonical(next(occurrences(name)).stem) for name in names if any(occurrences(name))
        ]
        summation = known.summation(*names)
        if summation is None or any(self.usage.operands[stem] or stem in self.bound for stem in stems):
            return []
        sign = partial(replace, self.next, value="")
        p, q = ([*name, *summation.suffix] for name in (names[0], names[-1]))
        ratio = [sign(kind=r"\frac"), sign(kind="{"), *p, sign(kind="}"), sign(kind="{"), *q, sign(kind="}")]
        logarithm = sign(kind=known.logarithm)
        total = [sign(kind=r"\sum"), *summation.scripts, *p, logarithm, *(ratio if is_divergence else q)]
        return total if is_divergence else [sign(kind="-"), *total]


def _listed(variables: list[str], sign: Callable[..., Token]) -> Tokens:
    """Their values, as x, y for X and Y."""
    return [t for name in variables for t in (sign(kind=","), sign(kind="letter", value=name.lower()))][1:]
