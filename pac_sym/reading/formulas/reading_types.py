"""What the formulas of a document say, and what a judge may rely on.

Names
    A name is one Symbol throughout a document (`\\epsilon'` is `epsilon_prime`, `\\widehat{\\mathcal R}` is
    `R_hat`, `L_S` is `L_S`), unless it is used with another sort or number of arguments. Whether the author
    has re-used it for something else is for the judge to see. `x_i` is the function `x` at i, and `D_t(i)`
    is `D` at (t, i). `h(x)` is `at(h, x)` when h is also an argument or a bound variable, and the
    coordinate `a_i` of a vector a is `at(a, i)`. An event with a name is a Symbol of sort TRUTH, and
    ∪, ∩ and ⊆ of events are or, and, implies. Terms are never loose.

Randomness
    A Symbol without sources is fixed by the text or by custom. Whatever is random for no named reason has
    the one source SAMPLE, so sharing that source says nothing about dependence. `E_σ` has a source of its
    own, and so has `E_{x∼D}`, whose x is a Symbol that occurs only under such an operator. Any other Pr or E
    whose subscript covers all that is random under it ranges over EVERY, like one without a subscript.
    Quantified variables, and the x of `f(x) = …`, are fixed in their statement. A parameter such as t may be
    random in one section only. A name in `Link.presumed_random` was made random out of caution: proofs are
    safe, but a counterexample in which it varies may be none.

Opaque functions
    Norms, inner products, arithmetic on vectors, argmin, O(·) and the like are function symbols for which
    `is_opaque` holds. They have a meaning that the term does not show, so equal arguments give equal values
    and no more: a counterexample must not choose their values. Those named `norm…` are never negative.
    `times(c, v)` and `over(v, c)` have a number c, and `inner(u, v)` two vectors; other products are
    `product`, and the norm of what is no vector is `normOfMatrix…`. `plus` and `minus` also join sets and
    infinities, so they have no laws outside a norm or an inner product. A relation with ∞ or ± is an opaque
    statement.

Extrema
    A max or sup over a set is `sup`; a min or inf is `-sup(-…)`. The claim of `g = argmin_{h∈H} f(h)` has
    the further conjuncts g ∈ H and ∀h ∈ H: f(g) ≤ f(h). That of `H = {h_1, …, h_N}` has "H is finite"
    and |H| = N. The claim of `argmin f = argmin g` is that the same points are optimal.

Conditioning
    A mean given variables is `expect_given`, and what is given is always random. A claim that has one outside
    any Pr or E is meant almost surely. `E_t` is given the atom `past(t)`; only the text can say what is known
    by then. A mean given an event divides by its probability, which is meant to be positive. p(x | y) is
    joint(x, y)/joint(y), and each such atom is meant to be positive.

Sums, integrals and derivatives
    One with no range runs through a set that is an atom of the kind `range`, the same for each letter. It is
    meant to exist, and under a sum that set to be finite. Each is read only if no name in it may depend on
    its variable unseen. Where that is in some doubt, and for a KL or an entropy that is written out, one of
    the `alternatives` has an opaque symbol, and so nothing is refuted.

Congruences
    The sides of a ≡ b (mod n) are the two remainders, so after an exact `=` the left side is not the right
    side of the link before. That their names are integers is among the statement's `conditions`.
"""

from dataclasses import dataclass, field
from typing import Literal

from pac_sym.reading.document import Notice, Position
from pac_sym.reading.formulas.sides import Side
from pac_sym.terms import Symbol, Term

SAMPLE = "S"
OPAQUE = "_opaque"  # ends the name of an opaque symbol
BARE_LOG = "bare"  # the style of a `log` written with no base; it is read as natural

Sign = Literal[
    "=", "!=", "<", "<=", ">", ">=", ":=", "=:", "in", "notin", "subset", "supset", "~", "approx", "about"
]
Doubt = Literal["log", "call", "slash", "reach", "numeral", "scientific"]
Joiner = Literal["", "and", "implies", "iff"]


def is_opaque(symbol: Symbol) -> bool:
    return symbol.name.endswith(OPAQUE)


@dataclass(frozen=True, slots=True)
class Problem:
    """Why something is unread. The message quotes the place."""

    position: Position
    message: str
    malformed: bool  # a typing slip, rather than unsupported notation
    is_internal: bool = False  # the fault is in pac-sym


@dataclass(frozen=True, slots=True)
class Alternative:
    """Another way to read a link. For "log", every bare log is to base 2.

    For "numeral", the mark in 1.500 or 1,500 has its other meaning, and for "scientific" 3e-4 is 3e − 4.
    If the link's sign is "about", `claim` is the equation of the sides.
    """

    kind: Doubt
    left: Term
    right: Term
    claim: Term


@dataclass(frozen=True, slots=True)
class Link:
    """One relation sign and its two sides, which may be numbers, sets or events.

    `claim` is the whole link as a statement: `:=` and `=:` give an equation, = of events an iff, and
    `x \\in [0,1]` gives 0 ≤ x ≤ 1. It is None if `problem` is set, and for "~" (is distributed as),
    "about" (≈ between numbers) and "approx" (≲, ≪, ∝, →, any other ≈), which state nothing exact. The sides
    and `claim` are the likeliest reading. A proof of it stands; a refutation needs `refutable`, and must hold
    for all `alternatives` too.
    """

    left: Term | None
    sign: Sign
    right: Term | None
    claim: Term | None
    position: Position  # of the sign
    source: str  # both sides and the sign, in LaTeX
    right_source: str = ""
    reason: str = ""  # the author's words about this step, as LaTeX
    problem: Problem | None = None
    refutable: bool = True  # False without a claim, or with an opaque symbol in it
    alternatives: tuple[Alternative, ...] = ()
    mentions: frozenset[str] = frozenset()  # the names in a side that is unread
    presumed_random: frozenset[Symbol] = frozenset()
    labels: tuple[str, ...] = ()  # of its row: the `\\label`, and the `\\tag` in parentheses
    cites: tuple[str, ...] = ()  # the labels that its reason refers to
    grounds: tuple["Link", ...] = ()  # the relations that its reason states
    senses: tuple[str, ...] = ()  # what its reading takes for granted, where its notation has another sense
    skips_rows: bool = False  # a row of dots stands before it, and the rows left out may have other signs
    written: tuple[Side, ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Quantifier:
    """`variable` is free in the links. What restricts it is among the statement's conditions."""

    kind: Literal["forall", "exists"]
    variable: Symbol


@dataclass(frozen=True, slots=True)
class Statement:
    """A chain of links, in which each right side is the next left side.

    `0 < ε, δ < 1` and `x, y > 0` give one statement for each name, joined by "and". "and" binds tighter
    than the arrows. The first statement of a formula that opens with an arrow has that joiner, and follows
    from the formula before. With no relation sign there are no links, and `term` is what stands there (a
    number, a set, or a statement such as `A \\lor B`), if it could be read.
    """

    links: tuple[Link, ...]
    position: Position  # of its start
    source: str
    joiner: Joiner = ""
    quantifiers: tuple[Quantifier, ...] = ()  # outermost first
    conditions: tuple[Term, ...] = ()  # the links are claimed only where these hold
    has_unread_condition: bool = False  # then it is neither a usable fact nor refutable
    continues: bool = False  # it opens with a sign, and its first left side ends the formula before
    term: Term | None = None
    problem: Problem | None = None  # why there is neither a link nor a term
    mentions: frozenset[str] = frozenset()  # every name in it, read or not


@dataclass(frozen=True, slots=True)
class Reading:
    statements: tuple[Statement, ...]
    notices: tuple[Notice, ...] = ()  # typing slips, limits that were passed, and failures
