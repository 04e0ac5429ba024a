"""A theorem about one source of randomness holds for any sources: its proof is run again for them."""

from operator import is_
from typing import Any

from pac_sym import kernel
from pac_sym.kernel import Theorem
from pac_sym.terms import EVERY, PROBABILISTIC, Sources, Symbol, Template, Term


def moved(value: Any, over: Sources) -> Any:
    """A term, a symbol or a rule's argument, with all that is random in it coming from these sources."""
    match value:
        case Term() if value.symbols or value.args:
            data = over if value.op in PROBABILISTIC else moved(value.data, over)
            args = moved(value.args, over)
            is_same = data == value.data and all(map(is_, args, value.args))
            return value if is_same else Term(value.op, args, data, value.style)
        case Symbol() if value.sources:
            # The axioms' own symbols depend on every source. Any others must stay apart from them.
            name = value.name if value.sources == EVERY else "@".join([value.name, *sorted(value.sources)])
            return Symbol(name, value.sort, value.arity, over)
        case Template():
            return Template(value.parameters, moved(value.body, over))
        case tuple():
            return tuple([moved(part, over) for part in value])
        case frozenset():
            return over
    return value


def rescoped(theorem: Theorem, over: Sources) -> Theorem:
    """The theorem with every term `moved`. The kernel refuses if the proof tells its sources apart."""
    from pac_sym.certificates.applying import apply_rule  # most runs never need these
    from pac_sym.certificates.shortening import in_order

    done: dict[Theorem, Theorem] = {}
    for step in in_order([theorem]):
        premises, arguments = tuple(done[premise] for premise in step.premises), moved(step.arguments, over)
        is_same = premises == step.premises and arguments == step.arguments
        done[step] = again = step if is_same else apply_rule(step.rule, premises, arguments)
        if step.rule == "axiom" and not is_same:
            random = [symbol for symbol in again.statement.symbols if symbol.sources]
            done[step] = kernel.instantiate(again, {s: as_template(s, moved(s, over)) for s in random})
    return done[theorem]


def as_template(symbol: Symbol, other: Symbol, style: str = "") -> Template:
    """What puts `other` in the place of `symbol`."""
    parameters = tuple(Symbol(f"#{position}") for position in range(symbol.arity))
    return Template(parameters, other(*(parameter() for parameter in parameters), style=style))
