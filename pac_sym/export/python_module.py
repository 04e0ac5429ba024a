"""Bounds as typed Python functions that need only the standard library, and round to the safe side."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import reduce

from pac_sym.budget import Budget
from pac_sym.claims.advice import attempt, facts_of
from pac_sym.errors import InputError
from pac_sym.export import preamble
from pac_sym.export.closed_forms import ClosedForm
from pac_sym.export.code import exact_code, identifier, python_code
from pac_sym.export.formulas import required_forms
from pac_sym.export.functions import read_function
from pac_sym.export.sources import in_text
from pac_sym.export.sufficiency import plain_names
from pac_sym.export.typesetting import typeset
from pac_sym.latex import ReadBackError, to_text
from pac_sym.numeric.conditions import conditions_on
from pac_sym.numeric.working import unproved_note
from pac_sym.record import Record
from pac_sym.render.bounds import merged_bounds
from pac_sym.shapes import atoms, replace
from pac_sym.terms import INTEGERS, Term, is_integer, lift, node

_WIDTH = 92
_PROOF_WORK = 400
_MARGIN = lift(10) ** -324  # less than any float: with it, rounding up passes a strict bound
_HEADER = '''"""Verified bounds, written by `pac-sym export`. Do not edit: export them again.

The bounds are at the end, after the interval arithmetic that works them out. Each result is
rounded up, so it is never on the unsafe side. A float is read as it is printed: 0.01 is 1/100.
"""
'''


def python_module(records: Sequence[Record], part: str | None) -> str:
    functions: dict[str, str] = {}
    for record in records:
        for form in required_forms(record, part):
            words = re.findall(r"[^\W_]+", f"{record.name} {form.role} {form.suffix}".lower())
            name = "_".join(word if word.isidentifier() or word.isascii() else "" for word in words)
            name = name if name.isidentifier() else f"bound_{name}"
            if name in functions:
                raise InputError(f"two functions would be called {name}: rename one of the derivation files")
            functions[name] = _function(name, form)
    return "\n\n".join([f"{_HEADER}\n{preamble.text()}", *functions.values()])


def _function(name: str, form: ClosedForm) -> str:
    guarantee, plain = form.guarantee, plain_names(form.guarantee)
    named = [*dict.fromkeys(atom for bound in form.bounds for atom in atoms(bound)), form.unknown]
    named += guarantee.tied_to(form.unknown)
    named += conditions_on(guarantee, named, form.unknown).missing
    conditions = conditions_on(guarantee, named, form.unknown)
    order = [*guarantee.outputs, *sorted(guarantee.parameters.values(), key=guarantee.key_of)]
    parameters = [x for x in dict.fromkeys(order) if x in named and x != form.unknown]
    x, is_whole = plain[form.unknown], guarantee.is_whole(form.unknown)
    statements = [replace(condition.statement, plain) for condition in conditions.all]
    ours = [replace(convention, plain) for convention in guarantee.conventions]
    before = _needed(
        [s for s in dict.fromkeys(statements) if x not in atoms(s)], [plain[p] for p in parameters]
    )
    bounds = [replace(bound, plain) for bound in form.bounds]
    formula, after = _formula(
        x, is_whole, bounds, before, [s for s in statements if x in atoms(s) and s not in ours], form
    )

    keys = [guarantee.key_of(parameter) for parameter in parameters]
    types = ["int" if guarantee.is_whole(parameter) else "float" for parameter in parameters]
    signature = ", ".join(f"{identifier(key)}: {kind}" for key, kind in zip(keys, types, strict=True))
    head = f"@_exact_arguments\ndef {name}({signature}) -> {'int' if is_whole else 'float'}:\n"
    lines = list(_checks(before))
    value = (
        f"_int_above({exact_code(formula.args[0])})" if is_whole else f"_float_above({exact_code(formula)})"
    )
    if after:
        result = python_code(x)
        lines += [f"{result} = {value}", *_checks(after, x), f"return {result}"]
    else:
        lines.append(f"return {value}")
    body = textwrap.indent("\n".join(lines), "    ") + "\n"

    # The docstring shows the formula of the code itself, and that must be the theorem's.
    arguments = {identifier(key): plain[parameter] for key, parameter in zip(keys, parameters, strict=True)}
    read = read_function(in_text(f"{preamble.text()}{head}{body}", name, name), arguments).value
    if read != formula:
        raise ReadBackError(f"the Python for {to_text(formula)} reads back as {to_text(read)}")
    sizes = [f"{identifier(k)} is {to_text(p)}." for k, p in zip(keys, parameters, strict=True) if p.args]
    free = [f"It holds for any {', '.join(map(to_text, merged_bounds(list(b))))}." for b in conditions.tied]
    part = f", part ({guarantee.label})" if guarantee.label else ""
    paragraphs = [
        f"{guarantee.record.title}{part}: {form.summary}.",
        "    " + typeset(x.data.name, keys, read).latex,
        "Under its hypotheses, the theorem says:",
        "    " + to_text(guarantee.statement),
        " ".join([*sizes, *free]),
        *(f"{note}." for note in unproved_note(guarantee.record)),
    ]
    return f"{head}{_docstring(paragraphs)}{body}"


def _needed(statements: list[Term], order: list[Term]) -> list[Term]:
    """By parameter, without those that plainly follow from the rest: 3ⁿ + 1 ≥ 1, or x ≥ 0 beside x > 0."""
    kept = sorted(statements, key=lambda s: max(map(order.index, atoms(s)), default=0))
    for statement in statements:
        others = [other for other in kept if other != statement]
        is_about_formula = not any(side in order for side in statement.args)
        has_strict_twin = statement.op == "le" and node("lt", *statement.args) in others
        if has_strict_twin or (is_about_formula and _follows(statement, others)):
            kept = others
    return kept


def _follows(statement: Term, facts: list[Term]) -> bool:
    return attempt(statement, facts_of(facts), Budget(_PROOF_WORK, 30), 1) is not None


def _formula(
    x: Term, is_whole: bool, bounds: list[Term], before: list[Term], about: list[Term], form: ClosedForm
) -> tuple[Term, list[Term]]:
    """The least x that meets its lower bounds, and what must still be checked of it."""
    is_probability = form.unknown == form.guarantee.failure
    facts = [*before, *(x >= bound for bound in bounds), *[is_integer(x)] * is_whole]
    strict = [bound for bound in bounds if (bound < x) in about]
    facts += [bound < x for bound in strict]
    after = []
    for statement in about:
        if statement in facts or (is_probability and statement == (x < 1)):
            continue
        if _follows(statement, facts):
            continue
        if statement.op == "le" and statement.args[1] == x and x not in atoms(statement.args[0]):
            bounds = [*bounds, statement.args[0]]
        else:
            after.append(statement)
    passed = {bound: node("floor", bound) + 1 if is_whole else bound + _MARGIN for bound in strict}
    bounds = [passed.get(bound, bound) for bound in bounds]
    largest = reduce(lambda first, second: node("max", first, second), bounds)
    return (node("ceil", largest) if is_whole else largest), after


def _checks(statements: list[Term], rounded: Term | None = None) -> Iterator[str]:
    for statement in merged_bounds(statements):
        code = exact_code(statement, rounded)
        is_wholeness = statement.op == "member" and statement.args[1] == INTEGERS
        wanted = (
            f"{python_code(statement.args[0])} to be a whole number"
            if is_wholeness
            else python_code(statement)
        )
        is_comparison = statement.op in ("le", "lt") or statement.style == "chain"
        if is_wholeness:
            yield f"if {code.removesuffix('== 0')}!= 0:"
        else:
            yield f"if not {code}:" if is_comparison else f"if not ({code}):"
        yield f'    raise ValueError("the theorem needs {wanted}")'


def _docstring(paragraphs: list[str]) -> str:
    """Raw, so that its LaTeX can be copied, unless an author's words would end a raw string."""
    wrapped = [
        words
        if words.startswith("    ")
        else textwrap.fill(" ".join(words.split()), _WIDTH, break_on_hyphens=False, break_long_words=False)
        for words in filter(None, paragraphs)
    ]
    text = textwrap.indent("\n\n".join(wrapped), "    ").lstrip()
    if '"""' not in text and text.replace("\n", "").isprintable():
        return f'    r"""{text}\n    """\n'
    escaped = "".join(c if c == "\n" else '\\"' if c == '"' else repr(c)[1:-1] for c in text)
    return f'    """{escaped}\n    """\n'
