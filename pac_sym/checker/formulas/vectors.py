"""The rewrite that keeps real arithmetic away from vectors, matrices and other values that are no reals."""

from dataclasses import dataclass

from pac_sym.checker.formulas.opaque import DOTTED, atom_kind, opaque, opaque_name
from pac_sym.checker.formulas.signs import LAW, PRODUCTS
from pac_sym.terms import BINDERS, Sort, Term

Name = tuple[str, int]  # with its number of arguments: p_t may be a vector where p_{t,i} is a number
Binders = tuple[str, ...]  # the names of the bound variables around a term, innermost first

_ON_VECTORS = {
    "add": "plus",
    "sub": "minus",
    "mul": "product",
    "div": "over",
    "neg": "negated",
    "pow": "power",
}
_ON_VECTORS |= {op: op + "Of" for op in ("sqrt", "exp", "log", "abs", "min", "max")}
_INDEFINITE = ("infinity", "plusMinus")
_GIVE_VECTORS = {*_ON_VECTORS.values(), *PRODUCTS.values(), *_INDEFINITE, "times", "quotient"} - {"absOf"}
_GIVE_VECTORS |= {
    "transposed",
    "adjoint",
    "gradient",
    "hessian",
    "diag",
    "zeroVector",
    "onesVector",
    "imaginary",
}
_OF_MATRICES = ("transposed", "adjoint", "tr", "det", "rank")
_GREEK_VECTORS = ("theta", "xi", "phi", "psi", "omega")


def name_of(term: Term, binders: Binders) -> Name | None:
    if term.op == "bound":
        return binders[term.data], 0
    if term.op == "at" and (head := name_of(term.args[0], binders)):
        return head[0], head[1] + 1 + (term.args[1].op == "pair")
    return (term.data.name, term.data.arity) if term.op == "symbol" and not opaque_name(term) else None


def base_of(name: Name) -> str:
    return name[0].partition("_")[0]


def vector_operands(term: Term) -> tuple[Term, ...]:
    """The arguments that must be vectors or matrices."""
    name = opaque_name(term)
    if name in ("inner", "tensor", "entrywise"):
        return term.args
    return term.args[:1] if name.startswith("norm") or name in _OF_MATRICES else ()


@dataclass(frozen=True, slots=True)
class Kinds:
    """What a section shows of its names."""

    vectors: frozenset[Name]
    numbers: frozenset[Name]

    def is_vector(self, term: Term, binders: Binders) -> bool:
        if term.op in ("sum", "prod", "expect"):
            return self.is_vector(term.args[-1], binders if term.op == "expect" else (term.style, *binders))
        if term.op == "pair":
            return True
        if term.op not in ("symbol", "bound", "at") or term.sort is not Sort.NUMBER:
            return False
        if name := name_of(term, binders):
            is_bold = "_bold" in name[0] and (term.op != "at" or term.args[0].op == "symbol")
            return is_bold or name in self.vectors or name[0].startswith(LAW)
        kind = (term.op == "symbol" and atom_kind(term.data)) or ""
        return (
            opaque_name(term) in _GIVE_VECTORS
            or kind.endswith("matrix")
            or kind in ("array", "list", "ket", "bra", "braket")
        )

    def is_scalar(self, term: Term, binders: Binders) -> bool:
        """Whether it is a number by its form, by its use, or as a small Greek letter."""
        if self.is_vector(term, binders):
            return False
        if name := name_of(term, binders):
            base = base_of(name)
            return name in self.numbers or (len(base) > 1 and base.islower() and base not in _GREEK_VECTORS)
        if term.op in ("add", "sub", "mul", "div", "neg", "pow"):
            return all(
                self.is_scalar(arg, binders) for arg in term.args[: 1 if term.op in ("div", "pow") else 2]
            )
        return term.op not in ("sum", "prod", "expect") and (
            term.op != "symbol" or atom_kind(term.data) is None
        )

    def is_column(self, term: Term, binders: Binders) -> bool:
        """Whether what is known to be no number is a vector, rather than a matrix or a row."""
        if name := name_of(term, binders):
            return name[0][0].islower()
        operation = opaque_name(term) or _ON_VECTORS.get(term.op, term.op)
        if operation in ("plus", "minus", "negated"):
            return any(self.is_column(arg, binders) for arg in term.args)
        if operation == "product":
            return self.is_column(term.args[1], binders) and not _has_row(term.args[0])
        if operation in ("times", "sum", "expect"):
            return self.is_column(term.args[-1], (term.style, *binders) if operation == "sum" else binders)
        return operation in ("gradient", "zeroVector") or (
            operation in ("over", "power", "sqrtOf") and self.is_column(term.args[0], binders)
        )

    def applied(self, term: Term, binders: Binders = ()) -> Term:
        """The term with an opaque operation in place of each that has such an operand."""
        if not term.args:
            return term
        inside = (term.style, *binders) if term.op in BINDERS else binders
        args = [self.applied(term.args[0], binders), *[self.applied(arg, inside) for arg in term.args[1:]]]
        if term.op in _ON_VECTORS:
            if any(self.is_vector(arg, binders) for arg in args):
                return self._operation(term, args, binders)
        elif term.op in ("le", "lt", "eq") and any(map(_is_indefinite, args)):
            return opaque({"le": "atMost", "lt": "below", "eq": "equals"}[term.op], *args, sort=Sort.TRUTH)
        elif term.op in ("le", "lt") and all(
            self.is_vector(arg, binders) and not _has_row(arg) for arg in args
        ):
            # Vectors are only partly ordered: from "not u ≤ v" nothing follows.
            return opaque("below" if term.op == "lt" else "atMost", *args, sort=Sort.TRUTH)
        elif term.op == "symbol" and (count := len(vector_operands(term))):
            args[:count] = [self._as_vector(arg, binders) for arg in args[:count]]
            if (name := opaque_name(term)).startswith("norm") and not self.is_column(args[0], binders):
                return opaque(name.replace("norm", "normOfMatrix"), *args)
        is_same = all(new is old for new, old in zip(args, term.args, strict=True))
        return term if is_same else term.with_args(*args)

    def _as_vector(self, term: Term, binders: Binders) -> Term:
        """The term with no real arithmetic left at its top, for a place where a vector stands."""
        if term.op == "sum":
            return term.with_args(term.args[0], self._as_vector(term.args[1], (term.style, *binders)))
        if term.op not in _ON_VECTORS or not (term.symbols or term.loose):
            return term
        if term.op == "mul":
            scalar, vector = term.args[:: -1 if self.is_scalar(term.args[1], binders) else 1]
            name = "times" if self.is_scalar(scalar, binders) else "product"
            return (
                opaque(name, scalar, self._as_vector(vector, binders))
                if name == "times"
                else opaque(name, *term.args)
            )
        count = 2 if term.op in ("add", "sub") else 1
        return opaque(
            _ON_VECTORS[term.op],
            *(self._as_vector(arg, binders) for arg in term.args[:count]),
            *term.args[count:],
        )

    def _operation(self, term: Term, args: list[Term], binders: Binders) -> Term:
        if term.op == "mul":
            return self._product(args[0], args[1], term.style == DOTTED, binders)
        if term.op == "div" and self.is_vector(args[1], binders):
            return opaque("quotient", *args)
        if term.op == "pow" and name_of(args[1], binders) == ("T", 0):
            return opaque("transposed", args[0])
        if term.op in ("add", "sub"):
            args = [self._as_vector(arg, binders) for arg in args]
        return opaque(_ON_VECTORS[term.op], *args)

    def _product(self, left: Term, right: Term, is_dotted: bool, binders: Binders) -> Term:
        """`times` has a number first, `inner` two vectors, and `product` anything else."""
        is_left, is_right = self.is_vector(left, binders), self.is_vector(right, binders)
        if self.is_column(right, binders) and not self.is_scalar(right, binders):
            if is_dotted and is_left and is_right and self.is_column(left, binders):
                return opaque("inner", left, right)
            if (paired := self._paired(left, self._as_vector(right, binders), binders)) is not None:
                return paired
        for factor, other, is_vector in ((left, right, is_left), (right, left, is_right)):
            # Two columns cannot stand side by side, so beside one a small letter is a number.
            is_beside = not is_dotted and self.is_column(other, binders) and _is_small(factor, binders)
            if not is_vector and (is_beside or self.is_scalar(factor, binders)):
                return opaque("times", factor, other)
        return opaque("product", left, right)

    def _is_row(self, term: Term, binders: Binders) -> bool:
        return self.is_column(term.args[0], binders) if opaque_name(term) == "transposed" else _has_row(term)

    def _paired(self, row: Term, column: Term, binders: Binders) -> Term | None:
        """The number that c uᵀ A gives with a column."""
        name = opaque_name(row)
        if name == "transposed":
            return opaque("inner", row.args[0], column) if self.is_column(row.args[0], binders) else None
        if (
            name == "product"
            and not self.is_column(row.args[1], binders)
            and not self._is_row(row.args[1], binders)
        ):
            return self._paired(row.args[0], opaque("product", row.args[1], column), binders)
        if (
            name in ("times", "negated")
            and (value := self._paired(row.args[-1], column, binders)) is not None
        ):
            return row.args[0] * value if name == "times" else -value
        return None


def _is_small(term: Term, binders: Binders) -> bool:
    if name := name_of(term, binders):
        return name[0][0].islower()
    return term.op == "num" or (
        term.op in ("add", "sub", "mul", "neg") and all(_is_small(arg, binders) for arg in term.args)
    )


def is_linear(term: Term) -> bool:
    """Whether what is no real number is surely a vector or a matrix, so that what is added to it is one."""
    others = ("imaginary", *_INDEFINITE)
    is_other = any(opaque_name(part) in others or part.op == "pair" for part in term.subterms())
    has_atom = any(atom_kind(symbol) not in (None, "derivative") for symbol in term.symbols)
    return not (is_other or has_atom or (_has_row(term) and opaque_name(term) != "transposed"))


def _has_row(term: Term) -> bool:
    name = opaque_name(term)
    return name in ("transposed", "adjoint") or (
        name in ("product", "times") and any(map(_has_row, term.args))
    )


def _is_indefinite(term: Term) -> bool:
    """Whether it is infinite or has two values, so that not even = has its usual laws."""
    name = opaque_name(term)
    return name in _INDEFINITE or (name in _GIVE_VECTORS and any(map(_is_indefinite, term.args)))
