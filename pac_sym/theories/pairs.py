"""Reading the components of a pair, which no operator does."""

from pac_sym import kernel
from pac_sym.kernel import Theorem, assume
from pac_sym.terms import REALS, Template, Term, bind, eq, exists, fresh, member, node, open_binder, variable
from pac_sym.theories.lemma import axiom, deduce, lemma
from pac_sym.theories.logic import at_value, by_logic, family
from pac_sym.theories.suprema import from_example

a, b, c, d, x, y = map(variable, "abcdxy")


def component(position: int, pair: Term) -> Term:
    """The largest, and only, number that stands at this position of the pair."""
    own, other = fresh("p", pair.symbols), fresh("q", pair.symbols)
    candidate = node("pair", *((other(), own()) if position else (own(), other())))
    return bind("sup", own, bind("setof", own, REALS, exists(other, REALS, eq(candidate, pair))), own())


def written_pair(term: Term) -> Term | None:
    """The (a, b) of which the term looks to be a component."""
    match term:
        case Term(op="sup", args=(Term(op="setof", args=(_, Term(op="exists", args=(_, equation)))), _)):
            return equation.args[1] if equation.op == "eq" and equation.args[1].op == "pair" else None
    return None


def _one_to_one(position: int) -> Theorem:
    """Equal pairs have one law, and so their components have one mean."""
    ours, theirs = node("pair", a, b), node("pair", c, d)
    first, second = ours.args[position], theirs.args[position]
    steps = [
        kernel.regroup(node("same_law", ours, ours), axiom("same_law_equivalence", X=ours)),
        axiom("substitution", a=ours, b=theirs, P=Template((x.data,), node("same_law", ours, x))),
        axiom("same_law_pairs", X=a, Y=b, Z=c, W=d, u=Template((x.data, y.data), (x, y)[position])),
        axiom("same_law_mean", X=first, Y=second),
        *(axiom("expect_constant", a=value) for value in (first, second)),
    ]
    return deduce(eq(ours, theirs) >> eq(first, second), steps)


def _read(position: int) -> Theorem:
    pair = node("pair", a, b)
    value, top = pair.args[position], component(position, pair)
    domain = top.args[0]

    def membership(element: Term) -> Theorem:
        return axiom("comprehension", a=element, I=REALS, P=family(domain))

    some = membership(x).statement.args[1].args[1]
    other, is_pair = open_binder(some)
    unique = kernel.instantiate(
        _one_to_one(position), dict(zip((c.data, d.data), is_pair.args[0].args, strict=True))
    )
    each = kernel.generalise(by_logic(is_pair >> (x <= value), [unique]), other, REALS)
    below = from_example(by_logic(some, [membership(x), assume(member(x, domain))]), each)
    steps = [
        kernel.generalise(below, x.data, domain),
        membership(value),
        at_value(membership(value).statement.args[1].args[1], pair.args[1 - position]),
        axiom("sup_least", I=domain, f=family(top), a=value, b=value),
        axiom("sup_upper", I=domain, f=family(top), a=value),
    ]
    return deduce(eq(top, value), steps)


@lemma("a pair determines its components")
def components() -> Theorem:
    first, second = _read(0), _read(1)
    return kernel.regroup(first.statement & second.statement, first, second)
