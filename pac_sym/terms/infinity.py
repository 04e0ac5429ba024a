"""What a comparison says where a side may be +∞, as a statement about real numbers.

An unbounded supremum is +∞, and so is a mean or a series of non-negative terms that has no real value. Only
operations that keep +∞ may be applied to them, so that ∞ − ∞ and 0 · ∞ stay undefined.
"""

from functools import lru_cache

from pac_sym.terms.build import TRUE, always, conjunction, conjuncts, exists, forall, node
from pac_sym.terms.definedness import definedness, own_condition
from pac_sym.terms.substitution import open_binder
from pac_sym.terms.term import Term


def up_to_infinity(relation: Term, is_left_real: bool = False) -> Term | None:
    """For a ≤ b: both sides lie in (−∞, +∞], and if b is real, so is a, and a ≤ b. For a = b: both ways.

    None for any other statement, and if the right side can only be real.
    """
    if relation.op not in ("le", "eq") or not may_be_infinite(relation.args[1]):
        return None
    a, b = relation.args
    left, right = definedness(a), definedness(b)
    cases = [right >> (left & relation), *[left >> right] * (relation.op == "eq")]
    return conjunction([left if is_left_real else real_or_infinite(a), real_or_infinite(b), *cases])


def may_be_infinite(term: Term) -> bool:
    return _conditions(term) is not None


def real_or_infinite(term: Term) -> Term:
    """A condition under which the term is +∞ unless `definedness` holds of it."""
    parts = _conditions(term)
    return definedness(term) if parts is None else conjunction(c for part in parts for c in conjuncts(part))


@lru_cache(maxsize=2_000)
def _conditions(term: Term) -> tuple[Term, ...] | None:
    """None if the term is to be real."""
    match term.op, term.args:
        case "expect", (value,):
            return tuple(always(part, term.data) for part in (definedness(value), value >= 0) if part != TRUE)
        case "sup" | "sum", (domain, _):
            index, body = open_binder(term)
            each = real_or_infinite(body)
            if term.op == "sup":
                return definedness(domain), exists(index, domain, TRUE), forall(index, domain, each)
            if may_be_infinite(body):
                return definedness(domain), node("finite", domain), forall(index, domain, each)
            if domain.op != "range":
                return definedness(domain), forall(index, domain, each & (body >= 0))
        case "add" | "max" | "exp" | "abs", _ if any(map(may_be_infinite, term.args)):
            return tuple(map(real_or_infinite, term.args))
        case "sqrt" | "log", (x,) if may_be_infinite(x):
            return real_or_infinite(x), definedness(x) >> own_condition(term)
        case "sub", (x, c) if may_be_infinite(x):
            return real_or_infinite(x), definedness(c)
        case "pow", (x, c) if may_be_infinite(x):
            return real_or_infinite(x), definedness(c), c > 0, definedness(x) >> (x >= 0)
        case "mul" | "div", (x, c) if may_be_infinite(x):
            return real_or_infinite(x), definedness(c), c > 0
        case "mul", (c, x) if may_be_infinite(x):
            return real_or_infinite(x), definedness(c), c > 0
    return None
