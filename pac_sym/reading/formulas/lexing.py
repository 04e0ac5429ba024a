"""A document's formula → tokens. Adds layout, words and decoration to the tokens of the strict parser."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from pac_sym.latex.cursor import MAX_NESTING
from pac_sym.latex.names import ACCENT_MARKS, GREEK
from pac_sym.latex.spellings import (
    COLOURING,
    DROPPED,
    FENCING,
    GLUED_FUNCTION,
    LAYOUT,
    SYNONYMS,
    TEXT,
    TRANSPARENT,
    UPRIGHT,
    customary,
    of_character,
)
from pac_sym.latex.tokens import LEXEME, MAX_LENGTH, ParseError, Token, tokens_of
from pac_sym.reading.formulas.signs import ARROWS, RELATIONS

_OPERATOR_WORDS = {word: "\\" + word for word in ("log", "ln", "exp", "min", "max", "sup", "inf", "lim")}
_OPERATOR_WORDS |= {"argmin": r"\argmin", "argmax": r"\argmax", "arg": r"\arg", "Exp": "word"}
_OPERATOR_WORDS |= dict.fromkeys(("sin", "cos", "tan"), "function")
_OPERATOR_WORDS |= dict.fromkeys(("Pr", "Prob", "prob"), r"\Pr") | dict.fromkeys(("Var", "var"), r"\Var")
_NAMED_FUNCTIONS: tuple[str, ...] = (
    "sin",
    "cos",
    "tan",
    "cot",
    "arcsin",
    "arccos",
    "arctan",
    "det",
    "dim",
    "deg",
    "gcd",
)
_NAMED_FUNCTIONS += ("sec", "csc", "coth")
_SHORT_FUNCTIONS = ("Tr", "tr", "KL", "TV", "VC", "kl", "sd", "sgn", "Cov", "cov")
_BRACKET = re.compile(r"(?:\\left)?[(\[]")
_EXTRA = re.compile(
    r"""
      (?P<row>\\\\\*?(?:\[\s*-?[\d.]+\s*[a-z]{2}\s*\])? | \\(?:cr|newline)\b)
    | (?P<gap>\\q?quad(?![A-Za-z]) | (?:(?:\\[ ;]|~)\s*){3,} | \\hspace\*?\{[^{}]*\} | \\hfill\b)
    | \\(?:rm|sf)\s+(?P<upright>[A-Za-z]{2,})(?=\s*(?:\}|$))
    | (?P<negated>\\not\s*(?:[<>]|\\(?:[lg]e|su[bp]|equiv|sim)[a-z]*))
    | (?P<skip>\\(?:"""
    + "|".join(sorted(LAYOUT))
    + r"""|IEEE(?:no|yes)(?:sub)?number)(?![A-Za-z])
        | \\(?:m?kern|[hm]skip)\s*-?[\d.]+\s*[a-z]{2} | \\l?eqno\b.* | \\[>/] | [\u200b\ufeff])
    | \\(?P<size>m?left|m?right|middle|[bB]igg?[lrm]?)(?![A-Za-z])\s*
        (?P<fence>[.<>]|\{\s*(?:[()\[\]|]|\\[{}|])\s*\})?
    | \\begin\s*\{(?P<begin>[A-Za-z]+)\*?\} | \\end\s*\{(?P<end>[A-Za-z]+)\*?\}
    | (?P<abridged>(?:w\.\s?(?:h\.)?p|s\.t|i\.e|a\.s|i\.i\.d)\b\.?)
    | \#(?P<typed>[A-Za-z0-9+*/().-]+)\#
    | (?P<defines>:\s*&?\s*=|=:) | (?P<dots>\.{2,}|(?:\\cdot\s*){3})
    | \\(?P<command>[A-Za-z]+)(?:(?<=name)\s*\*|(?<=tag)\*)? | (?P<letters>[A-Za-z]+)
    """,
    re.VERBOSE,
)
_ARGUMENT = re.compile(r"\s*(\\[A-Za-z]+|\\.|.)?", re.DOTALL)
_BRACES = re.compile(r"\\.|[{}]", re.DOTALL)
_SCRIPT = re.compile(r"\s*(?:\\limits\s*)?[_^]")
_SPACING = re.compile(r"\\[,;:! ]|~|\\q?quad|\\(?:rm|it|bf|sf)\b")
_DEFINING = re.compile(r"def|\\Delta|\\triangle", re.IGNORECASE)
_TRANSPARENT = TRANSPARENT | {"substack", "cancel", "bcancel", "xcancel", "bbox"}
_OPTION = re.compile(r"\s*\[[^\[\]]*\]")
_NOTES = {"intertext", "shortintertext", "tag", "eqref", "ref", "footnote", "cref", "Cref", "autoref", "cite"}
_ROWS = {"aligned", "split", "gathered", "multlined", "align", "eqnarray", "equation", "gather", "array"}
_ROWS |= {"alignedat", "alignat", "subarray", "multline"}
_BRACE = re.compile(r"\*?\s*\{")
_ACCENT_OF_MARK = {mark: "\\" + accent for accent, mark in ACCENT_MARKS.items()}


@dataclass(frozen=True, slots=True)
class Note:
    """Words that belong to the step around index `at`."""

    at: int
    text: str
    tokens: tuple[Token, ...] = ()  # of what it may state
    is_of_a_side: bool = False  # it stands under a brace, and so also belongs to the step that follows


class Lexer:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise ParseError(f"the formula is longer than {MAX_LENGTH} characters", text, 0, False)
        self.text = text
        self.tokens: list[Token] = []
        self.notes: list[Note] = []
        self.has_blank_fence = False  # \left. or \right., whose partner stands alone
        self._blocks: list[bool] = []  # for each open environment, whether it is a matrix or cases
        self._nesting = 0
        self._scan(0, len(text))

    def _emit(self, kind: str, start: int, end: int, value: str = "") -> None:
        self.tokens.append(Token(kind, value, start, end))

    def _stand_in(self, latex: str, start: int, end: int) -> None:
        self.tokens += [replace(token, start=start, end=end) for token in Lexer(latex).tokens]

    def _scan(self, index: int, end: int) -> None:
        self._nesting += 1
        if self._nesting > MAX_NESTING:
            raise ParseError(f"the formula is nested more than {MAX_NESTING} deep", self.text, index, False)
        while index < end:
            extra = _EXTRA.match(self.text, index, end)
            index = (extra and self._extra(extra, end)) or self._ordinary(index, end)
        self._nesting -= 1

    def _ordinary(self, index: int, end: int) -> int:
        lexeme = LEXEME.match(self.text, index, end)
        if lexeme is None:
            return end
        source = lexeme[0]
        if source in ("_", "^") and self.tokens and self.tokens[-1].kind in ("=", r"\le", r"\ge"):
            first, last, after = self._argument(lexeme.end(), end)
            if self.text[first : first + 1] == "(" or self.text.startswith(r"\text", first):  # ≤_{(a)}
                self.notes.append(Note(index, self.text[first:last]))
                return after
        if source == "&" and self.tokens and self.tokens[-1].kind in (r"\Pr", r"\mathbb{E}"):
            return lexeme.end()  # it aligns the rows, between an operator and its bracket
        if source in ("<", ">") and self.text.startswith(source, lexeme.end(), end):
            self._stand_in(r"\ll" if source == "<" else r"\gg", index, lexeme.end() + 1)
            return lexeme.end() + 1
        if source == "&" or source in SYNONYMS:
            self._emit(SYNONYMS.get(source, source), *lexeme.span(), source)
        elif lexeme["empty"]:
            self._emit("empty", *lexeme.span())
        elif source in _ACCENT_OF_MARK and self.tokens and self.tokens[-1].kind == "letter":
            self.tokens.insert(-1, replace(self.tokens[-1], kind=_ACCENT_OF_MARK[source]))
        elif not lexeme["space"]:
            for token in tokens_of(lexeme):
                if (
                    token.kind == source == source[0]
                    and not source.isascii()
                    and (latex := of_character(source))
                ):
                    self._stand_in(latex, *lexeme.span())
                    continue
                is_prose = len(token.kind) == 1 and unicodedata.category(token.kind) in ("Lo", "Mn", "Ll")
                self.tokens.append(replace(token, kind="phrase") if is_prose else token)
        return lexeme.end()

    def _extra(self, found: re.Match[str], end: int) -> int | None:
        """The index after what was taken, or None to leave it to the strict tokens."""
        start, after = found.span()
        if found["command"]:
            return self._command(found["command"], start, after, end)
        if found["letters"]:
            return self._letters(found["letters"], start, after)
        if found["upright"]:
            self._words(False, start, *found.span("upright"), after)
            return after
        if found["typed"]:  # TeX refuses a bare #, so a preprocessor sets what stands between two
            if len(found["typed"]) > 1 and found["typed"].isalpha():
                self._emit("word", start, after, found["typed"])
            else:
                self._scan(*found.span("typed"))
            return after
        if found["size"]:
            return self._fence(found, end)
        if found["begin"]:
            return self._begin(found["begin"], start, after, end)
        if found["end"]:
            if self._blocks and self._blocks.pop():
                self._emit("}", start, after)
        elif found["abridged"]:
            self._emit("phrase", start, after, found[0])
        elif found["negated"] and "equiv" in found[0] and "mod" in self.text:
            self._emit(r"\ne", start, after, r"\not\equiv")
        elif found["negated"]:
            self._emit(r"\approx", start, after, found[0])
        elif found["defines"]:
            self._emit("=:" if found[0] == "=:" else ":=", start, after)
        elif not found["skip"]:
            self._emit("row" if found["row"] else "gap" if found["gap"] else r"\dots", start, after)
        return after

    def _fence(self, found: re.Match[str], end: int) -> int:
        fence, side = found["fence"], found["size"].removeprefix("m")
        if fence == ".":
            self.has_blank_fence = True
        elif fence in ("<", ">"):
            self._emit(r"\langle" if fence == "<" else r"\rangle", *found.span())
        elif fence:
            self._scan(found.start("fence") + 1, found.end() - 1)
        elif side in ("left", "right") and (
            bar := re.compile(r"\||\\vert\b").match(self.text, found.end(), end)
        ):
            self._emit("|", found.start(), bar.end(), side)
            return bar.end()
        return found.end()

    def _begin(self, name: str, start: int, after: int, end: int) -> int:
        is_fenced = bool(self.tokens) and self.tokens[-1].kind in ("(", "[", r"\{", "|")
        self._blocks.append(name not in _ROWS or (name == "array" and is_fenced))
        if self._blocks[-1]:
            self._emit("block", start, after, name)
            self._emit("{", start, after)
        if name in ("array", "subarray", "alignedat", "alignat"):
            return self._argument(after, end)[2]
        return after

    def _letters(self, run: str, start: int, after: int) -> int | None:
        if run == "abs" and not _BRACKET.match(self.text, after):
            self._emit("word", start, after, run)
        elif run in _OPERATOR_WORDS:
            self._emit(_OPERATOR_WORDS[run], start, after, run)
        elif glued := GLUED_FUNCTION.fullmatch(run):
            for part in (1, 2, 3):
                if glued[part]:
                    kind = _OPERATOR_WORDS.get(glued[part], "letter")
                    self._emit(kind, start + glued.start(part), start + glued.end(part), glued[part])
        elif len(run) > 1 and self.tokens and self.tokens[-1].kind in ("_", "^", r"\frac"):
            self._emit("letter", start, start + 1, run[0])  # TeX takes one letter
            return start + 1
        elif run in ("mu", "nu", "xi"):
            self._emit("letter", start, start + 1, run[0])
            return start + 1
        elif self._is_word(run, after):
            self._emit("word", start, after, run)
        else:
            return None
        return after

    def _is_word(self, run: str, after: int) -> bool:
        """`err(h)` and `\\hat{err}` hold a name, where `snt` is a product."""
        if run in _SHORT_FUNCTIONS and _BRACKET.match(self.text, after):
            return True
        if len(run) < 3 or run in GREEK:
            return False
        is_applied = self.text[after : after + 1] == "(" or self.text.startswith(r"\left(", after)
        is_pronounced = bool(re.search("[aeiou]", run[1:])) or run.isupper()
        return run not in ("and", "not") and (len(set(run)) < len(run) or (is_applied and is_pronounced))

    def _argument(self, index: int, end: int) -> tuple[int, int, int]:
        """Where the argument at `index` starts and ends, without braces, and the index after it."""
        first = _ARGUMENT.match(self.text, index, end)
        if first is None or not first[1]:
            return end, end, end
        if first[1] != "{":
            return first.start(1), first.end(), first.end()
        depth = 0
        for brace in _BRACES.finditer(self.text, first.start(1), end):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if not depth:
                return first.end(), brace.start(), brace.end()
        return first.start(1), end, end

    def _command(self, name: str, start: int, after: int, end: int) -> int | None:
        if name in _NAMED_FUNCTIONS or name in ("Re", "Im", "lg"):
            self._emit("function", start, after, name)
            return after
        if name in FENCING and (brace := _BRACE.match(self.text, after, end)):
            first, last, after = self._argument(brace.end() - 1, end)
            self._emit(FENCING[name][0], start, first, "left" * (name == "abs"))
            self._scan(first, last)
            self._emit(FENCING[name][1], last, after, "right" * (name == "abs"))
            return after
        if name == "because":
            self._emit("phrase", start, after, name)
            return after
        if name in ("ket", "bra", "braket"):
            self._emit("block", start, after, name)
            self._group(start, *(argument := self._argument(after, end)))
            return argument[2]
        if name in ("dd", "dif", "diff", "checkmark"):
            self._stand_in("" if name == "checkmark" else "d", start, after)
            return after
        if name in ("color", "textcolor", "bbox") and (option := _OPTION.match(self.text, after, end)):
            after = option.end()
        if name in ("fbox", "colorbox"):
            first, last, after = self._argument(
                self._argument(after, end)[2] if name != "fbox" else after, end
            )
            self._words(True, start, first, last, after)
            return after
        if name == "cancelto":
            self._group(start, *(argument := self._argument(self._argument(after, end)[2], end)))
            return argument[2]
        if name == "xlongequal":
            first, last, after = self._argument(after, end)
            self._emit("=", start, after)
            self.notes.append(Note(start, self.text[first:last]))
            return after
        if latex := customary(name):
            self._stand_in(latex, start, after)
            return after
        if name in ("mathbbm", "mathds"):
            first, last, after = self._argument(after, end)
            letter = self.text[first:last].strip()
            kinds = {"1": r"\mathbf{1}", "I": r"\mathbf{1}", "P": r"\Pr"}
            self._emit(kinds.get(letter, rf"\mathbb{{{letter[:1] or '?'}}}"), start, after, letter)
            return after
        if name.startswith("var") and name[3:] in GREEK:
            self._emit("letter", start, after, "sigma_var" if name == "varsigma" else name[3:])
            return after
        if name in _TRANSPARENT or name in DROPPED or name in _NOTES or name in COLOURING:
            first, last, after = self._argument(after, end)
            if name in COLOURING:
                first, last, after = self._argument(after, end)
            elif name in _NOTES:
                is_reason = name == "tag" and "$" in self.text[first:last]
                said = self._apart(partial(self._words, True, first, first, last, last)) if is_reason else ()
                self.notes.append(Note(start, self.text[first:last], said))
            if name == "mathop" and re.fullmatch("[A-Za-z]{2,}", self.text[first:last]):
                self._words(False, start, first, last, after)
            elif name in _TRANSPARENT or name in COLOURING:
                self._scan(first, last)
            return after
        if name in TEXT or name in UPRIGHT:
            first, last, after = self._argument(after, end)
            self._words(name in TEXT, start, first, last, after)
            return after
        if name in ("overset", "stackrel", "underset"):
            return self._stacked("_" if name == "underset" else "^", start, after, end)
        if name in ("underbrace", "overbrace", "underbracket", "overbracket"):
            first, last, after = self._argument(after, end)
            count = len(self.tokens)
            self._group(start, first, last, after)
            if script := _SCRIPT.match(self.text, after, end):
                first, last, after = self._argument(script.end(), end)
                if self.text[first + 1 : last] in (*TEXT, *UPRIGHT):  # typed without braces
                    first, last, after = self._argument(after, end)
                label = self._apart(partial(self._scan, first, last))
                said = (*self.tokens[count:], *label) if label and label[0].kind in RELATIONS else ()
                self.notes.append(Note(start, self.text[first:last], said, is_of_a_side=True))
            return after
        if name in ("xrightarrow", "xRightarrow"):
            self._emit(r"\to" if name == "xrightarrow" else r"\implies", start, after)
            after = option.end() if (option := _OPTION.match(self.text, after, end)) else after
            return self._argument(after, end)[2]
        return None

    def _apart(self, scan: Callable[[], None]) -> tuple[Token, ...]:
        """The tokens of a note, which are no part of the formula."""
        own, notes, blocks = self.tokens, self.notes, self._blocks
        self.tokens, self.notes, self._blocks = [], [], []
        scan()
        found, self.tokens, self.notes, self._blocks = tuple(self.tokens), own, notes, blocks
        return found

    def _group(self, start: int, first: int, last: int, after: int) -> None:
        self._emit("{", start, first)
        self._scan(first, last)
        self._emit("}", last, after)

    def _stacked(self, mark: str, start: int, after: int, end: int) -> int:
        first, last, after = self._argument(after, end)
        base_first, base_last, after = self._argument(after, end)
        if self.text[base_first + 1 : base_last] in (*UPRIGHT, "mathbb", "mathop"):  # typed without braces
            base_last = after = self._argument(after + self.text.startswith("*", after), end)[2]
        count, label = len(self.tokens), self.text[first:last]
        self._scan(base_first, base_last)
        if len(self.tokens) == count + 1 and (kind := self.tokens[-1].kind) in (*RELATIONS, *ARROWS):
            plain = re.sub(r"\\(?:text|math[a-z]+|rm)|[\s{}.]", "", label)
            if kind == "=" and plain in ("d", "D", "law", "dist"):
                kind = r"\sim"
            elif kind == "=" and _DEFINING.fullmatch(plain):
                kind = ":="
            elif plain == "?":
                kind = r"\approx"
            spelling = self.tokens[-1].value if kind == r"\approx" and plain != "?" else ""
            self.tokens[-1] = Token(kind, spelling, start, after)
            self.notes.append(Note(start, label, self._apart(partial(self._scan, first, last))))
        else:
            self._emit(mark, start, first)
            self._group(start, first, last, after)
        return after

    def _words(self, is_text: bool, start: int, first: int, last: int, after: int) -> None:
        content = self.text[first:last]
        if (nested := re.fullmatch(r"\\([a-z]+)\{([^{}]*)\}", content)) and nested[1] in TEXT:
            is_text, content, first, last = True, nested[2], first + nested.start(2), last - 1
        plain = _SPACING.sub(" ", content)
        squeezed = "".join(plain.split())
        if not is_text and re.fullmatch(r"\s*(?:[A-Za-z]\s+)+[A-Za-z]\s*", content):
            plain = squeezed  # spaces in mathematics print as nothing
        if squeezed in _OPERATOR_WORDS:
            self._emit(_OPERATOR_WORDS[squeezed], start, after, squeezed)
        elif re.fullmatch(r"[A-Za-z][A-Za-z0-9]*", plain if is_text else plain.strip()):
            self._emit("letter" if len(squeezed) == 1 else "word", start, after, squeezed)
        elif squeezed in ("", ".", ",", ";"):
            self._emit(squeezed or "empty", start, after)
        elif not is_text and not re.fullmatch(r"[\w\s.'-]*[^\W\d_]{2}[\w\s.'-]*|(\w\.)+\w?", plain):
            self._scan(first, last)
        else:
            for count, piece in enumerate(re.split(r"\$|\\[()]", content) if "$" in content else [content]):
                end = first + len(piece)
                if count % 2:
                    self._scan(first, min(end, last))
                elif piece.strip():
                    words = " ".join(_SPACING.sub(" ", piece).split())
                    self._emit("phrase", first if count else start, end if end < last else after, words)
                first = end + 1
