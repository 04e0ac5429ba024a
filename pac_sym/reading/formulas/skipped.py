"""What is left of a formula that cannot be cut into statements: one step that says so."""

from pac_sym.latex.spellings import SYNONYMS
from pac_sym.latex.tokens import LEXEME, tokens_of
from pac_sym.reading.document import Formula, Notice
from pac_sym.reading.failures import FAILED, failure_notice
from pac_sym.reading.formulas.reading_types import Link, Problem, Reading, Statement
from pac_sym.reading.formulas.sides import position_in
from pac_sym.reading.formulas.signs import RELATIONS


def skipped(formula: Formula, problem: Problem, notices: tuple[Notice, ...]) -> Reading:
    lexemes = {
        lexeme[0]: lexeme for lexeme in reversed([*LEXEME.finditer(formula.text)])
    }  # the first of each
    tokens = [token for lexeme in lexemes.values() for token in tokens_of(lexeme)]
    signs = (token.start for token in tokens if SYNONYMS.get(token.kind, token.kind) in RELATIONS)
    position, source = position_in(formula, min(signs, default=0)), " ".join(formula.text.split())
    # It may restrict any of its letters, so no counterexample in them is certain.
    mentions = frozenset(token.value for token in tokens if token.kind == "letter")
    link = Link(None, "=", None, None, position, source, problem=problem, refutable=False, mentions=mentions)
    return Reading((Statement((link,), position, source, problem=problem, mentions=mentions),), notices)


def failed(formula: Formula, error: Exception) -> Reading:
    position = position_in(formula, 0)
    problem = Problem(position, FAILED, malformed=False, is_internal=True)
    return skipped(formula, problem, (failure_notice(position, error),))
