"""Running a derivation file so that 2(a + b) stays as it was written, where SymPy would make it 2a + 2b.

SymPy's own switch, `distribute(False)`, is no use: it makes SymPy recurse for ever on some formulas.
So only the author's own products and quotients are changed, to the form that `sympy.factor` gives too.
"""

import ast
import operator
from pathlib import Path
from typing import Any

import sympy

_OPERATIONS = {ast.Mult: "mul", ast.Div: "truediv"}
_HOOK = "__keeping_the_factor__"


def run_keeping_factors(path: Path) -> None:
    """As Python runs a script."""
    tree = _Products().visit(ast.parse(path.read_bytes(), str(path)))
    program = compile(ast.fix_missing_locations(tree), str(path), "exec")
    exec(program, {"__name__": "__main__", "__file__": str(path), _HOOK: _keeping_the_factor})


class _Products(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if (name := _OPERATIONS.get(type(node.op))) is None:
            return node
        call = ast.Call(ast.Name(_HOOK, ast.Load()), [ast.Constant(name), node.left, node.right], [])
        return ast.copy_location(call, node)


def _keeping_the_factor(name: str, left: Any, right: Any) -> Any:
    operation = getattr(operator, name)
    result = operation(left, right)
    if type(result) is not sympy.Add or not result.is_commutative:
        return result
    (ours, first), (theirs, second) = (
        side.as_coeff_Mul() if isinstance(side, sympy.Expr) else (sympy.S.One * side, sympy.S.One)
        for side in (left, right)
    )
    factor, total = operation(ours, theirs), operation(first, second)
    is_kept = factor.is_Number and factor.is_finite and abs(factor) != 1 and type(total) is sympy.Add
    return sympy.Mul(factor, total, evaluate=False) if is_kept else result
