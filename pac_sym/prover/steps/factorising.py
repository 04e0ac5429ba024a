"""The mean of a product of independent factors, where the product is written in another form."""

from collections.abc import Iterator

from pac_sym.kernel import Theorem
from pac_sym.library.logic import axiom_over
from pac_sym.prover.steps.workspace import Workspace
from pac_sym.terms import Template, bind, conjuncts, expect, open_binder


def product_of_means(space: Workspace) -> Iterator[Theorem]:
    """E[Y] = ∏ E[Xᵢ] if Y = ∏ Xᵢ, as when Y is the exponential of a sum."""
    for atom, _ in space.aimed("prod"):
        index, body = open_binder(atom, space.context.symbols)
        if body.op != "expect" or not space.aimed("expect") or not space.first_time("factorise", atom):
            continue
        domain, over = atom.args[0], body.data
        rule = axiom_over("independent_product", over, I=domain, X=Template((index,), body.args[0]))
        product = bind("prod", index, domain, body.args[0])
        if (split := space.use(rule)) is None:
            continue
        for mean, _ in space.aimed("expect"):
            rule = axiom_over("expect_equal", over, X=mean.args[0], Y=product)
            if mean != expect(product, over) and (
                same := space.side(conjuncts(rule.statement.args[0])[0], True)
            ):
                space.add(rule, same)
        yield split
