"""An author's own LaTeX, parsed and written anew from known commands.

What comes out is balanced, stays in mathematics and runs nothing, so it can go into a .tex file.
"""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from pac_sym.errors import InputError
from pac_sym.reading.blocks import HIDDEN_ENVIRONMENTS
from pac_sym.reading.document import Position
from pac_sym.reading.expander import Expander
from pac_sym.reading.files import Files
from pac_sym.reading.sources import Excerpt
from pac_sym.reading.tokens import Token, tokenize
from pac_sym.render import maths_commands as known
from pac_sym.render.blocks import Equation, Maths
from pac_sym.render.escaping import MATHEMATICS

_DEEPEST, _LONGEST, _MOST_COLUMNS = 40, 5_000, 10  # amsmath's matrices have no more columns
_SKIPPED = re.compile(  # by the reader, so that they would vanish without a word
    r"\\(?:verb|url|href|nolinkurl|lstinline)(?![A-Za-z])"
    rf"|\\begin\s*\{{(?:{'|'.join(sorted(HIDDEN_ENVIRONMENTS))}|filecontents|luacode|[BL]Verbatim)\*?\}}"
)
_PERCENT = re.compile(r"(?<!\\)%(?:(?<=\d%)|(?![^\n]*\n))")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.")
_ROW_END, _END = "\\\\", "\\end"
_STOPS = ("", "}", "&", _ROW_END, _END, r"\right", "$")
_Rows = list[list[str]]


class _NoFiles(Files):
    def find(self, name: str, suffix: str) -> Path | None:
        raise _Fault("a file cannot be read from here: define the macros in the text itself")


class _Fault(Exception):
    pass


class Formulas:
    """Of one text, with the macros that it has defined so far."""

    def __init__(self, path: str) -> None:
        self.expander = Expander(_NoFiles(Path(path), "utf-8"))

    def inline(self, latex: Excerpt, at: Position) -> Maths | None:
        """None if it only defines macros."""
        rows, _ = self._parsed(latex, at, is_display=False)
        return Maths(rows[0][0]) if rows else None

    def display(self, latex: Excerpt, at: Position) -> Equation | None:
        rows, tags = self._parsed(latex, at, is_display=True)
        lines = []
        for position, cells in enumerate(rows):
            left, right, *rest = cells if cells[1:] else ["", *cells]
            right += "".join(r"\qquad " * (k % 2 == 0) + cell for k, cell in enumerate(rest))
            lines.append((left, right, tags.get(position, "")))
        return Equation(tuple(lines)) if lines else None

    def _parsed(self, latex: Excerpt, at: Position, is_display: bool) -> tuple[_Rows, dict[int, str]]:
        self.expander.files.budget.admit(len(latex.text))
        try:
            if found := _SKIPPED.search(latex.text):
                raise _Fault(f"{found[0]} cannot be used in a formula")
            if _PERCENT.search(latex.text):
                raise _Fault(r"% would hide the rest of the formula: write \% for the sign")
            tokens = self.expander.expand(tokenize(latex))
            if self.expander.notices:
                raise _Fault(self.expander.notices[0].message)
            parser = _Parser(tokens)
            return parser.whole(is_display), parser.tags
        except _Fault as fault:
            raise InputError(f"{at.path}:{at.line}: {fault}") from None


class _Parser:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.pending = [part for token in tokens for part in _parts(token)][::-1]
        self.depth = self.row = 0
        self.tags: dict[int, str] = {}
        if len(self.pending) > _LONGEST:
            raise _Fault(f"a formula can have at most {_LONGEST:,} signs")

    def whole(self, is_display: bool) -> _Rows:
        if not is_display:
            rows = [[self._run()]]
        else:
            self._peek()
            self._unwrap()
            rows = self._rows(is_outermost=True)
        self._expect("")
        return [row for row in rows if any(row)]

    def _unwrap(self) -> None:
        """Of the environments that are all of the display, but for a mark or a tag after them."""
        while self._peek() == r"\begin" and self.pending[-2].rstrip("*") in known.ALIGNMENTS:
            name = self.pending[-2]
            ends = [k for k in range(len(self.pending) - 1) if self.pending[k : k + 2] == [name, _END]]
            after = "".join(reversed(self.pending[: ends[-1]])) if ends else "?"
            if not re.fullmatch(r"(?:[ .,;]|\\(?:tag|label)\{[^{}]*\})*", after):
                return
            del self.pending[-2:], self.pending[ends[-1] : ends[-1] + 2]
            if name.startswith("eqnarray"):  # a &=& b has one column too many
                marks = [k for k, token in enumerate(self.pending) if token == "&"]
                for k in marks[::-1]:
                    if k + 2 in marks or k + 4 in marks:
                        self.pending[k] = " "

    def _rows(self, is_outermost: bool = False) -> _Rows:
        rows = [[self._run()]]
        while self._peek() in ("&", _ROW_END):
            if self.pending.pop() == _ROW_END:
                if self.pending[-1:] == ["["]:  # more space, as in \\[2pt]
                    self._words("]")
                rows.append([])
                self.row += is_outermost
            rows[-1].append(self._run())
        return rows

    def _run(self, closer: str = "") -> str:
        """Up to the end of a group, a cell or the formula."""
        self.depth += 1
        if self.depth > _DEEPEST:
            raise _Fault(f"a formula can be nested at most {_DEEPEST} deep")
        latex, scripts = "", ""
        while (token := self._peek()) not in (*_STOPS, closer):
            self.pending.pop()
            if token in ("^", "_"):
                if token in scripts:
                    raise _Fault(f"two {token} in a row need braces, as in {{a{token}b}}{token}c")
                scripts += token
                latex = (latex or "{}") + token + self._argument(token)
            elif token == "'" and "^" in scripts:
                raise _Fault("a prime after a power needs braces, as in {a^b}'")
            elif token == r"\middle" and closer != r"\right":
                raise _Fault(r"\middle needs \left and \right around it")
            elif token in known.OLD_FONTS:
                latex += f"{known.OLD_FONTS[token]}{{{self._run(closer)}}}"
            elif token in known.INFIX:
                latex = f"{known.INFIX[token]}{{{latex}}}{{{self._run(closer)}}}"
            elif token not in (r"\limits", r"\nolimits"):
                atom, scripts = self._atom(token), ""
                latex += " " * bool(atom[:1].isalnum() and re.search(r"\\[A-Za-z]+\Z", latex[-30:])) + atom
        self.depth -= 1
        return latex

    def _atom(self, token: str) -> str:
        if token in known.SYNONYMS or (not token.isascii() and token in MATHEMATICS):
            self.pending += _TOKEN.findall(known.SYNONYMS.get(token, MATHEMATICS.get(token, "")))[::-1]
            return ""
        if token == "{":
            return f"{{{self._up_to('}')}}}"
        if token in known.TEXT:
            self._expect("{")
            return self._text(known.TEXT[token])
        if token in known.ARGUMENTS:
            return self._command(token)
        if token in known.SIZES:
            return self._sized(token)
        if token == r"\begin":
            return self._environment(self.pending.pop())
        if token == r"\substack":
            self._expect("{")
            rows = self._rows()
            self._expect("}")
            return rf"\substack{{{_joined(rows, 1)}}}"
        if token in (r"\tag", r"\label", r"\hspace"):
            self._accept("*")
            self._expect("{")
            words = self._words("}")
            if token == r"\tag":
                self.tags[self.row] = f"({words.replace('$', '').replace(chr(92) + 'star', '*')})"
            return r"\quad" * (token == r"\hspace")
        if token.startswith("\\") and token not in known.PLAIN:
            raise _Fault(f"{token} is not a known command of mathematics: define your own with \\newcommand")
        if token in ("#", "`", '"'):
            raise _Fault(f"{token} cannot be used in a formula")
        return "\\ " if token == "~" else token if token.isascii() else rf"\text{{{token}}}"

    def _argument(self, owner: str) -> str:
        if self._peek() in (*_STOPS, "^", "_"):
            raise _Fault(f"{owner} lacks an argument")
        if self._accept("{"):
            return f"{{{self._up_to('}')}}}"
        self.depth += 1
        if self.depth > _DEEPEST:
            raise _Fault(f"a formula can be nested at most {_DEEPEST} deep")
        atom = self._atom(self.pending.pop())
        self.depth -= 1
        return f"{{{atom}}}" if atom else self._argument(owner)

    def _command(self, name: str) -> str:
        star = "*" * (name == r"\operatorname" and self._accept("*"))
        option = f"[{{{self._up_to(']')}}}]" if name in known.WITH_OPTION and self._accept("[") else ""
        latex = name + star + option + "".join(self._argument(name) for _ in range(known.ARGUMENTS[name]))
        return r"\mathbf{1}" if latex == r"\mathbb{1}" else latex  # amssymb has no such digit

    def _sized(self, size: str) -> str:
        bracket = self.pending.pop() if self._peek() else ""
        bracket = {"<": r"\langle", ">": r"\rangle"}.get(bracket, bracket)
        if bracket not in known.BRACKETS:
            raise _Fault(f"{size} needs a bracket after it")
        latex = size + bracket + " " * bracket[-1].isalpha()
        return latex + self._up_to(r"\right") + self._sized(r"\right") if size == r"\left" else latex

    def _environment(self, name: str) -> str:
        own = "aligned" if name.rstrip("*") in known.ALIGNMENTS else "cases" if name == "dcases" else name
        if own not in {"aligned", *known.GRIDS}:
            raise _Fault(f"{name} is not a known environment of mathematics")
        columns = ""
        if own == "array":
            self._expect("{")
            if not re.fullmatch("[lcr|]+", columns := self._words("}").replace(" ", "")):
                raise _Fault("the columns of an array can be l, c and r, with | between them")
        most = len(columns.replace("|", "")) or (2 if own == "cases" else _MOST_COLUMNS)
        body = _joined(self._rows(), most)
        if not self._accept(_END) or self.pending.pop() != name:
            raise _Fault(rf"\begin{{{name}}} lacks its \end{{{name}}}")
        return rf"\begin{{{own}}}" + f"{{{columns}}}" * bool(columns) + rf"{body}\end{{{own}}}"

    def _text(self, command: str) -> str:
        """Only letters and plain marks stay in the text. Any other sign is set between two pieces of it."""
        latex, words, groups = "", "", 1
        while groups:
            token = self.pending.pop() if self.pending else self._refuse("", "}")
            groups += (token == "{") - (token == "}")
            if token in (" ", "~", "\\ ") or (
                len(token) == 1 and token not in MATHEMATICS and token not in '#%&_^*`"[]'
            ):
                words += token if len(token) == 1 and token != "~" else " "
            elif token not in "{}" or not groups:
                latex, words = latex + f"{command}{{{words}}}" * bool(words), ""
                if token == "$":
                    latex += f"{{{self._up_to('$')}}}"
                elif token in ("^", "_", "&"):
                    raise _Fault(f"{token} cannot be used in {command}")
                elif groups:
                    self.pending.append(token)
                    latex += self._argument(command)
        return latex or "{}"

    def _words(self, closer: str) -> str:
        words = ""
        while (token := self.pending.pop() if self.pending else self._refuse("", closer)) != closer:
            words += token
        return words

    def _up_to(self, closer: str) -> str:
        latex = self._run(closer)
        self._expect(closer)
        return latex

    def _peek(self) -> str:
        while self.pending[-1:] == [" "]:
            self.pending.pop()
        return self.pending[-1] if self.pending else ""

    def _accept(self, token: str) -> bool:
        if found := self._peek() == token:
            del self.pending[-1:]
        return found

    def _expect(self, token: str) -> None:
        if not self._accept(token):
            self._refuse(self._peek(), token)

    def _refuse(self, found: str, wanted: str) -> NoReturn:
        if wanted:
            raise _Fault(f"the formula lacks a {wanted}" + f" before {found}" * bool(found))
        hint = ": rows and columns need a display, between $$ and $$" * (found in ("&", _ROW_END))
        raise _Fault(f"the formula has a stray {found}{hint}")


def _parts(token: Token) -> list[str]:
    if token.kind in ("space", "paragraph", "directive"):
        return [" "]
    if token.kind in ("begin", "end"):
        return [f"\\{token.kind}", token.text]
    if token.is_command:
        return ["\\ " if token.text == "\\" or token.text[1:].isspace() else token.text]
    return [char for char in token.text if unicodedata.category(char)[0] != "C"]


def _joined(rows: _Rows, most: int) -> str:
    if any(len(row) > most for row in rows):
        raise _Fault(f"a row has more than the {most} columns that there is room for")
    # After \\ or \begin{aligned}, TeX would take [ or * for an option.
    lines = (" & ".join(row) for row in rows if any(row))
    return r" \\ ".join("{}" * line.startswith(("[", "*")) + line for line in lines)
