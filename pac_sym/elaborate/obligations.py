"""What elaboration gives the judge: each relation of a document, with all that is in scope at its place."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from pac_sym.elaborate.declarations import Declaration
from pac_sym.elaborate.facts import Fact
from pac_sym.latex.null_sets import up_to_null_sets
from pac_sym.reading.document import Position
from pac_sym.reading.formulas.reading_types import Sign
from pac_sym.reading.formulas.sides import Side
from pac_sym.terms import Symbol, Term, iff

THEOREM = "the statement of a theorem"
LogBase = Literal["stated", "usual", "open", "other"]  # of a bare log. Words may hint at another than e


@dataclass(frozen=True, slots=True)
class Scope:
    """A claim among `facts` stands for whatever its verdict makes of it."""

    facts: tuple[Fact, ...] = ()
    doubted: frozenset[Fact] = frozenset()  # hypotheses that words since then may have ended
    lapsed: tuple[Fact, ...] = ()  # hypotheses that a reader may still have in mind
    citable: frozenset[Fact] = frozenset()  # earlier claims, which hold wherever their own hypotheses do
    declarations: Mapping[str, Declaration] = field(default_factory=dict)
    unread: frozenset[str] = frozenset()  # names on which an unread formula may put a condition
    by_induction: tuple[Fact, ...] = ()  # the claims that are being proved so
    is_off_theorem: bool = False  # its proof may be of another theorem than it seems, or of the converse
    log: LogBase = "usual"
    algebra: str = ""  # words that name another kind of arithmetic
    notation: str = ""  # words that were not read, and may be about what the signs mean
    explained: tuple[frozenset[str], ...] = ()  # the marks of each sign that they give a meaning
    unbounded: str = ""  # unread words of this paragraph, by which values may lie outside [0, 1]
    otherwise: Declaration = field(
        default_factory=Declaration
    )  # the traits of a name that has none of its own

    def declaration(self, name: str) -> Declaration:
        own, other = self.declarations.get(name, Declaration()), self.otherwise
        return replace(
            own,
            kind=own.kind or other.kind,
            dependence=own.dependence or other.dependence,
            range=own.range or other.range,
        )


class Denial(NamedTuple):
    words: str
    names: frozenset[str]  # that they may be about
    is_of_hypotheses: bool  # they deny no guess


@dataclass(frozen=True, slots=True)
class Obligation:
    claim: Term
    position: Position
    source: str
    scope: Scope = Scope()
    taken_as: str = ""  # what it is, such as "a hypothesis", if it is not to be proved
    unless_proved: str = ""  # what it is taken as, if no proof is found
    fact: Fact | None = None  # what stands for it in later scopes
    premise: Term | None = None  # what it is drawn from
    arrow: str = ""  # "implies" or "iff", if the premise is part of the step
    conditions: tuple[Term, ...] = ()  # it is claimed only where these hold
    variables: frozenset[Symbol] = frozenset()  # it is claimed for all values of these
    alternatives: tuple[Term, ...] = ()  # other readings of the claim
    groupings: tuple[Term, ...] = ()  # those of them that only put brackets elsewhere
    sign: Sign = "="
    sides: tuple[Term, ...] = ()  # as they are written
    written: tuple[Side, ...] = field(default=(), compare=False, repr=False)  # their tokens
    chain: tuple["Obligation | None", ...] = ()  # the links before it; None for one that was not read
    ends_chain: bool = False
    cited: tuple[Fact, ...] = ()  # what the author refers to
    grounds: tuple[Fact, ...] = ()  # the relations that the author gives as its reason
    is_defining: bool = (
        False  # its sentence defines a word or a sign, which may be one that has a meaning here
    )
    is_hinted: bool = False  # the author names a method
    words: str = ""  # that may name a theorem: its sentence, the one before, its reason, its block's title
    speaks_of_independence: bool = False  # the words so far in its section do, and have not denied it since
    is_firm: bool = False  # surely claimed, exactly and as read: only then may it be called a slip
    is_in_passing: bool = False  # as firm, but only inline, or under a condition that was not read
    is_opaque: bool = False  # it has notation whose meaning no term shows, so no values can refute it
    senses: tuple[str, ...] = ()  # in which it is read, where its notation has others
    presumed_random: frozenset[Symbol] = frozenset()  # these were made random only out of caution
    is_displayed: bool = False
    is_hedged: bool = False  # the words restrict it in a way that no formula shows
    is_restricted: bool = False  # by a condition that was not read, so only a proof without it says anything
    is_clear: bool = False  # the words that lead to it were all read
    denials: tuple[Denial, ...] = ()  # those that may rule out a need
    talked_of: frozenset[str] = frozenset()  # the names among those words that were not
    unsettled: frozenset[str] = frozenset()  # the names that only unread words describe
    is_binary_log: bool = False  # it has a bare log that may be to base 2
    is_inclusion: bool = False  # of events, it holds at every outcome
    is_existential: bool = False  # claimed for some values of `variables` only
    is_asserted: bool = True  # later steps may rest on it though it is not proved
    is_absurd: bool = False  # it ends a proof by contradiction
    is_in_a_reductio: bool = False

    @property
    def is_later_link(self) -> bool:
        return bool(self.chain)

    @property
    def is_about_unread_variables(self) -> bool:
        """Such words may say that one is negative, unbounded or correlated, so no guess may deny that."""
        declarations = (self.scope.declaration(s.name) for s in self.claim.symbols if s.sources)
        return any(each.is_talked_of or each.is_open("range") for each in declarations)

    def goal(self, claim: Term | None = None) -> Term:
        claim = self.claim if claim is None else claim
        if self.premise is None or not self.arrow:
            return up_to_null_sets(claim)
        return iff(self.premise, claim) if self.arrow == "iff" else self.premise >> claim


@dataclass(frozen=True, slots=True)
class Remark:
    """A relation that gives the judge no statement."""

    position: Position
    source: str
    status: Literal["assumed", "unknown", "unread"]
    reason: str
