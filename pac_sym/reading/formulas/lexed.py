"""The tokens of all the formulas of a document, each mended in the light of its neighbours."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from pac_sym.latex.cursor import MAX_NESTING
from pac_sym.latex.tokens import MAX_LENGTH, ParseError, Token
from pac_sym.reading.document import Directive, Document, Formula, Notice, Prose
from pac_sym.reading.formulas.cells import without_layout
from pac_sym.reading.formulas.lexing import Lexer, Note
from pac_sym.reading.formulas.numerals import DecimalMarks, with_numerals
from pac_sym.reading.formulas.reading_types import Problem, Reading
from pac_sym.reading.formulas.sides import position_in
from pac_sym.reading.formulas.signs import RELATIONS, Tokens, depths, inner, kind_at, letters, spelled
from pac_sym.reading.formulas.skipped import failed, skipped
from pac_sym.reading.formulas.slips import PAIRS, SLIP, UNCLOSED, UNOPENED, with_slips_marked
from pac_sym.reading.formulas.tidying import tidied
from pac_sym.reading.formulas.transposes import with_transposes
from pac_sym.reading.formulas.variants import with_variants_parted


@dataclass(slots=True)
class Lexed:
    formula: Formula
    tokens: Tokens = ()  # the same object at each reading, unless its neighbours change it
    notes: list[Note] = field(default_factory=list)
    skipped: Reading | None = None  # the whole reading, if it could not be cut into tokens

    def slips(self, ending: str = "") -> list[Token]:
        return [token for token in self.tokens if token.kind == SLIP and token.value.endswith(ending)]


def _formulas(document: Document) -> Iterator[tuple[int, Formula]]:
    for index, item in enumerate(document.items):
        if isinstance(item, Formula):
            yield index, item
        elif isinstance(item, Directive) and item.fact:
            yield index, item.fact


@lru_cache(maxsize=8192)
def _tokens_and_notes(text: str, custom: DecimalMarks) -> tuple[tuple[Token, ...], tuple[Note, ...]]:
    """Short formulas recur in a document, and in an editor all do, at each keystroke."""
    lexer = Lexer(text)
    if max(depths(lexer.tokens), default=0) > MAX_NESTING:
        raise ParseError(f"the formula is nested more than {MAX_NESTING} deep")
    tokens = tidied(with_numerals(text, lexer.tokens, custom))
    notes = (
        replace(n, tokens=tuple(tidied(with_numerals(text, list(n.tokens), custom)))) for n in lexer.notes
    )
    return tuple(with_slips_marked(tokens, lexer.has_blank_fence)), tuple(notes)


def lexed_formula(formula: Formula, custom: DecimalMarks) -> Lexed:
    try:
        tokens, notes = _tokens_and_notes(formula.text, custom)
        return Lexed(formula, tokens, list(notes))
    except ParseError as error:
        position = position_in(formula, error.position)
        code = "length-limit" if len(formula.text) > MAX_LENGTH else "nesting-limit"
        problem = Problem(position, f"unsupported notation: {error.cause}", False)
        notice = Notice(position, code, f"{error.cause}, so it is not read")
        return Lexed(formula, skipped=skipped(formula, problem, (notice,)))
    except Exception as error:  # one formula must not cost the others
        return Lexed(formula, skipped=failed(formula, error))


def _excuse_shared_brackets(formulas: list[Lexed]) -> None:
    """A bracket may open in one formula and close in the next, or belong to the sentence around."""
    excused: list[tuple[Lexed, Token]] = []
    for number, lexed in enumerate(formulas):
        opened = lexed.slips(UNCLOSED)
        for later in formulas[number + 1 : number + 3] if opened else []:
            closed = later.slips(UNOPENED)
            is_alike = lexed.formula.is_display == later.formula.is_display
            if is_alike and [PAIRS[slip.value.split()[1]] for slip in opened] == [
                slip.value.split()[1] for slip in closed[::-1]
            ]:
                excused += [(lexed, slip) for slip in opened] + [(later, slip) for slip in closed]
        if not lexed.formula.is_display and len(lexed.tokens) <= 2:
            excused += [(lexed, slip) for slip in lexed.slips()]
    for lexed, slip in excused:
        lexed.tokens = [replace(token, kind="fence") if token == slip else token for token in lexed.tokens]


def lexed_formulas(document: Document) -> dict[int, Lexed]:
    custom = DecimalMarks.of(formula.text for _, formula in _formulas(document))
    lexed = {index: lexed_formula(formula, custom) for index, formula in _formulas(document)}
    _excuse_shared_brackets(list(lexed.values()))
    parted = with_variants_parted([(each.formula.text, each.tokens) for each in lexed.values()])
    for each, own in zip(lexed.values(), parted, strict=True):
        each.tokens = own
    _part_products(list(lexed.values()))
    turned = with_transposes([each.tokens for each in lexed.values()])
    for each, tokens in zip(lexed.values(), turned, strict=True):
        each.tokens = tokens
    for index, each in lexed.items():
        is_parted = index + 1 not in lexed and index + 2 in lexed
        following = lexed.get(index + 1 + is_parted)
        between = document.items[index + 1] if is_parted else None
        if following and (between is None or (isinstance(between, Prose) and not between.text.strip())):
            _hand_on_sign(each, following)
    return lexed


def _hand_on_sign(first: Lexed, second: Lexed) -> None:
    """A sign that ends a formula belongs to the one that follows, which may repeat it."""
    shown, later = without_layout(first.tokens), without_layout(second.tokens)
    if len(shown) > 1 and shown[-1].kind in RELATIONS and later and not second.skipped:
        first.tokens = first.tokens[: first.tokens.index(shown[-1])]
        if later[0].kind not in RELATIONS:
            second.tokens = [replace(shown[-1], start=later[0].start, end=later[0].start), *second.tokens]


def _part_products(formulas: list[Lexed]) -> None:
    """PDP⁻¹ and UCVA are products if each of their letters is also a name by itself.

    That must be so in the same formula, unless an inverse or a transpose follows.
    """
    everywhere = {token.value for lexed in formulas for token in lexed.tokens if token.kind == "letter"}
    for lexed in (each for each in formulas if any(token.kind in ("word", "run") for token in each.tokens)):
        here, tokens = set(letters(lexed.tokens)), list[Token]()
        for index, token in enumerate(lexed.tokens):
            is_typed = lexed.formula.text[token.start : token.end] == token.value
            is_run = token.kind in ("word", "run") and is_typed and token.value[:2].isupper()
            is_turned = is_run and kind_at(lexed.tokens, index + 1) == "^"
            is_turned = is_turned and spelled(inner(lexed.tokens, index + 2)) in ("- 1", "T", r"\true")
            if is_run and set(token.value) <= (everywhere if is_turned else here):
                tokens += (Token("letter", c, k, k + 1) for k, c in enumerate(token.value, token.start))
            else:
                tokens.append(token)
        if len(tokens) > len(lexed.tokens):
            lexed.tokens = tokens
