"""Random well-sorted terms, with every operator and every style, for the printer and the converters."""

from pac_sym.latex import abbreviations as short
from pac_sym.terms import BINDERS, EVERY, FIXED, PROBABILISTIC, Sort, Symbol, Term, lift
from pac_sym.terms.term import SIGNATURES

SAMPLE = frozenset({"S"})
NAMES = "a h i l n m x y f epsilon eta_prime h_S h_star h_S_prime R_hat err x_max w_12 H_cal log"
SYMBOLS = [
    *(Symbol(name) for name in NAMES.split()),
    Symbol("X", sources=SAMPLE),
    *(Symbol(name, arity=1, sources=SAMPLE) for name in ("x", "z_prime", "R", "d_hat_S")),
    Symbol("u", arity=2),
    Symbol("A", Sort.TRUTH),
    Symbol("A", Sort.TRUTH, 1),
    Symbol("H", Sort.SET),
    Symbol("B", Sort.SET, 1),
]
SOURCES = [EVERY, EVERY, EVERY, SAMPLE, SAMPLE | {"sigma"}, FIXED]
STYLES = {"div": ["slash"], "le": ["reversed"], "lt": ["reversed"], "exp": ["exp", "power"], "and": ["chain"]}
COMMON = ["mul", "mul", "mul", "mul", "neg", "neg", "div", "div", "pow", "add", "sub", "log", "abs"]


def random_term(rng, depth, sort=None, binders=0):
    sort = rng.choice([Sort.NUMBER, Sort.NUMBER, Sort.TRUTH, Sort.TRUTH, Sort.SET]) if sort is None else sort

    def part(sort=Sort.NUMBER, more=0):
        return random_term(rng, depth - rng.randint(1, 2), sort, binders + more)

    if depth <= 0 or rng.random() < 0.1:
        if sort is Sort.NUMBER and rng.random() < 0.4:
            is_bound = binders and rng.random() < 0.6
            return Term("bound", (), rng.randrange(binders)) if is_bound else lift(rng.choice([0, 1, 2, 10]))
        symbol = rng.choice([s for s in SYMBOLS if s.sort is sort and (depth > -2 or not s.arity)])
        return symbol(*(part() for _ in range(symbol.arity)), style=rng.choice(["", "subscript"]))
    if sort is Sort.NUMBER and rng.random() < 0.1:
        return rng.choice(
            [
                lambda: short.decimal("0", "05"),
                lambda: short.hyperbolic(rng.choice(short.HYPERBOLIC), part()),
                lambda: short.logarithm(part(), part()),
                lambda: short.root(part(), part()),
                lambda: short.variance(part(), rng.choice(SOURCES)),
            ]
        )()
    if sort is Sort.TRUTH and rng.random() < 0.1:
        a, b, c = part(), part(), part()
        return rng.choice([((a < b) & (b <= c)).styled("chain"), Term("eq", (a, b)) | Term("eq", (a, c))])
    ops = [op for op, (_, result) in SIGNATURES.items() if result is sort and op not in ("num", "bound")]
    op = rng.choice(ops + COMMON * 2 if sort is Sort.NUMBER else ops)
    args = [part(wanted, op in BINDERS and k == 1) for k, wanted in enumerate(SIGNATURES[op][0])]
    styles = ["i", "h", "x", "e", "h_S", "50%"] if op in BINDERS else STYLES.get(op, [])
    return Term(
        op, tuple(args), rng.choice(SOURCES) if op in PROBABILISTIC else None, rng.choice(["", *styles])
    )
