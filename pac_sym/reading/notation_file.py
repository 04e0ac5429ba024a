"""Reading a notation file. docs/reference/notation.md describes this stored format."""

import re
import tomllib
from pathlib import Path
from typing import Any

from pac_sym.errors import InputError
from pac_sym.latex.names import VARIANTS, Spelling, spelling_of
from pac_sym.latex.notation import Notation
from pac_sym.latex.parser import Parser
from pac_sym.latex.scope import CONSTANTS, Scope
from pac_sym.latex.signs import Signs
from pac_sym.latex.tokens import KEYWORDS, ParseError
from pac_sym.reading.expander import Expander
from pac_sym.reading.files import Files
from pac_sym.reading.tokens import tokens_of

VERSION = 1
_LARGEST = 100_000  # bytes
_LONGEST_NAME = 60
_TABLES = ("symbols", "operators", "meanings")
_PREAMBLE = 'preamble = "paper.tex"'
_MACROS = f"A macro must be defined in the file that is named above the tables, as in {_PREAMBLE}"
_QUOTES = r"put LaTeX in single quotes, as in epsilon = '\varepsilon'"


def _letters(letter: str) -> dict[str, str]:
    return dict.fromkeys([*(rf"\math{font}{{{letter}}}" for font in ("bf", "rm", "sf")), letter], letter)


# The signs that an operator may have, in LaTeX and in plain text. The first is the usual one.
OPERATORS: dict[str, dict[str, str]] = {
    "Pr": {r"\Pr": "Pr", r"\mathbb{P}": "ℙ", **_letters("P"), r"\operatorname{Prob}": "Prob"},
    "E": {r"\mathbb{E}": "E", **_letters("E")},
    "Var": {r"\operatorname{Var}": "Var", r"\mathbb{V}": "𝕍"},
    "indicator": {r"\mathbf{1}": "1", r"\mathbb{I}": "𝕀"},
    "ln": {r"\ln": "ln", r"\log": "log"},
    "le": {r"\le": "≤", r"\leq": "≤", r"\leqslant": "⩽"},
    "ge": {r"\ge": "≥", r"\geq": "≥", r"\geqslant": "⩾"},
    "implies": {r"\implies": "⇒", r"\Rightarrow": "⇒"},
    "iff": {r"\iff": "⇔", r"\Leftrightarrow": "⇔"},
    "brackets": {"[]": "", "()": ""},
}
_WRAPPED = re.compile(r"(?:\\(?:ensuremath|mathop|operatorname\*?(?=\{\\)))?\{(.*)\}(?:\\(?:no)?limits)?")
_CURLY_SUBSCRIPT = re.compile(r"_\s*(?:\{\s*\\mathcal\s*\{?\s*([A-Z])\s*\}?\s*\}|\\mathcal\s*\{([A-Z])\})")


def read_notation(path: Path) -> Notation:
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST + 1)
        if len(content) > _LARGEST:
            raise InputError(f"a notation file has at most {_LARGEST} bytes")
        return _notation(_parsed(content.decode("utf-8-sig")), path.parent)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not in UTF-8: save it in that encoding") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1].removesuffix("\r")[:_LONGEST_NAME] if place else ""
        shown = "".join(char if char.isprintable() else f"<U+{ord(char):04X}>" for char in line)
        is_unquoted = line.isprintable() and re.search("Unescaped|hex value|Invalid value", str(error))
        hint = f"; {_QUOTES}" if is_unquoted else ""
        raise InputError(f"this is not valid TOML: {error}{hint}\n  {shown}".rstrip()) from None


def _notation(data: dict[str, Any], folder: Path) -> Notation:
    version = data.pop("version", 1)
    if type(version) is not int or version < 1:
        raise InputError(f"the version is a whole number, without quotes, as in version = {VERSION}")
    if version > VERSION:
        raise InputError(f"this pac-sym reads version {VERSION}, and the file has version {version}: upgrade")
    preamble = data.pop("preamble", None)
    for key, table in data.items():
        if key not in _TABLES or not isinstance(table, dict):
            raise InputError(
                f"{key!r} is out of place: entries go under [symbols], [operators] or [meanings]"
            )
    symbols, operators, meanings = (_entries(data.get(name, {}), name) for name in _TABLES)
    if preamble is not None:
        expander = _macros_of(preamble, folder)
        symbols, operators = (
            {key: _expanded(value, expander) for key, value in table.items()}
            for table in (symbols, operators)
        )
    names = {old: _target(key, symbols[key]) for old, key in _keys(symbols).items()}
    _check_distinct(names)
    chosen = {key: _sign(key, value) for key, value in operators.items()}
    if "le" in chosen:
        chosen.setdefault("ge", chosen["le"].replace("le", "ge"))
    brackets = chosen.pop("brackets", "[]")
    usual = {key: next(iter(OPERATORS[key])) for key in chosen}
    latex = {usual[key]: sign for key, sign in chosen.items() if sign != usual[key]}
    for command in re.findall(r"\\([a-z]+)", " ".join(symbols.values())):
        if command in VARIANTS:
            latex["\\" + VARIANTS[command]] = "\\" + command
    text = {usual[key]: OPERATORS[key][sign] for key, sign in chosen.items()}
    letters = {
        Spelling(OPERATORS[key][sign], "bold" * ("mathbf" in sign)): key
        for key, sign in chosen.items()
        if key in ("Pr", "E") and sign != usual[key] and "mathbb" not in sign
    }
    explained = {old: meanings[key] for old, key in _keys(meanings).items()}
    return Notation(names, Signs(latex, text, brackets), letters, explained)


def _macros_of(preamble: object, folder: Path) -> Expander:
    if not isinstance(preamble, str) or not preamble.isprintable():
        raise InputError(f"the preamble is the name of a file, as in {_PREAMBLE}")
    expander = Expander(Files(folder / preamble, "utf-8"))
    expander.learn_macros(expander.files.load(folder / preamble))
    return expander


def _expanded(latex: str, expander: Expander) -> str:
    """Pages get what a macro stands for, so they can be read back, and compile without the paper."""
    tokens = expander.expand(tokens_of(latex))
    latex = "".join(token.text + " " * token.is_command for token in tokens)
    latex = re.sub(r"\s+(?![\sA-Za-z])", "", latex).strip()
    while wrapped := _WRAPPED.fullmatch(latex):
        latex = wrapped[1].strip()
    return latex


def _entries(table: dict[str, Any], name: str) -> dict[str, str]:
    for key, value in table.items():
        if key == "preamble":
            raise InputError(f"the preamble goes above the tables, and not under [{name}]")
        if not isinstance(value, str) or not value.strip():
            raise InputError(f"{key!r} under [{name}] needs some text in quotes")
        # In double quotes, TOML reads the start of \beta, \nu, \rho or \theta as a control character.
        if re.search(r"[\x00-\x1f]", key + value * (name != "meanings")):
            raise InputError(f"{key!r} under [{name}] holds a control character: {_QUOTES}")
    return {key: value.strip() for key, value in table.items()}


def _keys(table: dict[str, str]) -> dict[Spelling, str]:
    keys: dict[Spelling, str] = {}
    for key in table:
        if key.lstrip("\\") in set(OPERATORS) - {"E"}:
            raise InputError(f"{key} is no symbol: it goes under [operators]")
        if (other := keys.setdefault(_spelling(key), key)) != key:
            raise InputError(f"{other} and {key} are the same symbol: keep one of them")
    return keys


def _spelling(name: str) -> Spelling:
    """Of `R_hat`, or of the LaTeX for one name. Only its letters and digits ever reach a page."""
    spelling = None if set(name) & set("\\{") else spelling_of(name)
    if spelling is None:
        try:
            parser = Parser(_CURLY_SUBSCRIPT.sub(r"_{\\mathrm{cal\1\2}}", name), Scope(open=True))
            spelling = parser.declared()
            parser.expect("end")
        except ParseError:
            spelling = None
    if spelling is None or len(name) > _LONGEST_NAME or spelling_of(spelling.name) != spelling:
        raise InputError(
            f"{name[:_LONGEST_NAME]} is not a name: write a letter, with a font, an accent, a subscript or "
            r"primes, as in n, L_S, \mathcal{H}, \hat{L}_S or \mathrm{err}" + _advice(name)
        )
    return spelling


def _target(key: str, name: str) -> Spelling:
    spelling = _spelling(name)
    if spelling in CONSTANTS or spelling.base in KEYWORDS:
        raise InputError(f"{key} cannot be written {name}, which has a meaning of its own")
    return spelling


def _check_distinct(names: dict[Spelling, Spelling]) -> None:
    olds: dict[Spelling, Spelling] = {}
    for old, new in names.items():
        if (other := olds.setdefault(new, old)) != old:
            raise InputError(
                f"the notation merges two symbols: {other.name} and {old.name} are both written {new.latex()}"
            )


def _sign(key: str, value: str) -> str:
    if key not in OPERATORS:
        raise InputError(f"there is no operator {key!r}; the operators are {', '.join(OPERATORS)}")
    for sign in OPERATORS[key]:
        if re.sub(r"[\s{}\\]", "", sign) == re.sub(r"[\s{}\\]", "", value):
            return sign
    raise InputError(
        f"{key} cannot be written {value[:_LONGEST_NAME]}: choose from {'  '.join(OPERATORS[key])}"
        + _advice(value)
    )


def _advice(latex: str) -> str:
    return f". {_MACROS}" if re.search(r"\\(?!math)", latex) else ""
