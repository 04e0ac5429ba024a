"""`pac_sym.load`: a verified theorem, as SymPy expressions and as LaTeX."""

import os
from pathlib import Path
from typing import Any

import sympy

from pac_sym.derive import _loading
from pac_sym.derive._record import Assumption, Record
from pac_sym.errors import InputError
from pac_sym.latex import to_text, verified_latex
from pac_sym.prover.steps.shapes import atoms, is_numeric, is_parameter, replace
from pac_sym.render import render
from pac_sym.symbolic import to_sympy
from pac_sym.terms import INTEGERS, Symbol, Term, conjunction, conjuncts


class Bound:
    """A theorem that the kernel has just derived. Get one from `pac_sym.load`.

    In `assumptions` and `sample_size` the symbols are plain real or integer SymPy symbols, listed in
    `symbols`, and the size of a set `H` is the integer symbol `H`.
    """

    def __init__(self, record: Record) -> None:
        self._record = record
        self.name, self.title = record.name, record.title
        stated = [
            part
            for item in record.setting
            if isinstance(item, Assumption)
            for s in item.statements
            for part in conjuncts(s)
        ]
        self._numeric = [part for part in stated if _is_bound(part)]

    @property
    def assumptions(self) -> list[Any]:
        """What is assumed of the numeric parameters, as SymPy relations."""
        relations = [self._numbers(part) for part in self._numeric if part.op != "member"]
        return list(dict.fromkeys(relations))

    @property
    def hypotheses(self) -> list[Any]:
        """Every assumption and definition, the probability model included, in the author's own symbols."""
        return [to_sympy(s, self._record.faces) for item in self._record.setting for s in item.statements]

    @property
    def conclusions(self) -> list[Any]:
        return [to_sympy(conclusion.statement, self._record.faces) for conclusion in self._record.conclusions]

    @property
    def unproved(self) -> list[Any]:
        """The statements that were cited or left to do. The theorem holds only if they do."""
        return [to_sympy(gap.statement, self._record.faces) for gap in self._record.gaps]

    @property
    def axioms(self) -> list[str]:
        return sorted(self._record.axioms)

    @property
    def sample_size(self) -> Any:
        """The t of a conclusion "if m ≥ t, then …", or None if there is none."""
        for conclusion in self._record.conclusions:
            statement = conclusion.statement
            if statement.op == "implies" and statement.args[0].op == "le" and _is_bound(statement.args[0]):
                threshold, count = statement.args[0].args
                if (
                    count.op == "symbol"
                    and count.data in self._integers()
                    and count.data not in threshold.symbols
                ):
                    return self._numbers(threshold)
        return None

    @property
    def symbols(self) -> dict[str, Any]:
        return {symbol.name: face for symbol, face in self._parameters().items()}

    def latex(self) -> str:
        """The theorem's conclusion as one formula, without math delimiters."""
        return verified_latex(self._statement())

    def document(self, format: str = "latex") -> str:
        """The theorem with its proof, as `latex`, `fragment`, `text` or `json`."""
        return render([self._record], format)

    def __repr__(self) -> str:
        caveat = f", with {len(self._record.gaps)} unproved" if self._record.gaps else ""
        return f"<Bound {self.name}{caveat}: {to_text(self._statement())}>"

    def _statement(self) -> Term:
        return conjunction(conclusion.statement for conclusion in self._record.conclusions)

    def _integers(self) -> set[Symbol]:
        return {
            part.args[0].data for part in self._numeric if part.op == "member" and part.args[0].op == "symbol"
        }

    def _parameters(self) -> dict[Symbol, Any]:
        found: dict[Symbol, Any] = {}
        for term in (*self._numeric, self._statement()):
            for atom in filter(is_parameter, atoms(term)):
                (symbol,) = atom.symbols
                is_whole = atom.op == "card" or symbol in self._integers()
                found[Symbol(symbol.name)] = sympy.Symbol(
                    symbol.name, **{"integer" if is_whole else "real": True}
                )
        return found

    def _numbers(self, term: Term) -> Any:
        sizes = {atom: Symbol(atom.args[0].data.name)() for atom in atoms(term) if atom.op == "card"}
        return to_sympy(replace(term, sizes), self._parameters())


def _is_bound(statement: Term) -> bool:
    relation = statement.args[0] if statement.op == "not" else statement
    is_relation = relation.op in ("eq", "le", "lt") or (
        statement.op == "member" and statement.args[1] == INTEGERS
    )
    return is_relation and is_numeric(statement)


def load(source: str | os.PathLike[str]) -> Bound:
    """Derive a built-in theorem, or the one in a file. A derivation file is a Python program, and is run."""
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"load takes a built-in name or a path, not {source!r}")
    return Bound(_loading.load(source if isinstance(source, str) else Path(source)))


def documents(sources: list[str], format: str) -> str:
    """One document for several derivations. Nothing is returned unless all of them go through."""
    return render([_loading.load(source) for source in dict.fromkeys(sources)], format)
