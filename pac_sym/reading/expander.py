"""Expands macros, conditionals and included files, leaving the tokens that a reader would see typeset."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from pac_sym.errors import InputError
from pac_sym.reading.blocks import HIDDEN_ENVIRONMENTS, commands, names
from pac_sym.reading.conditionals import resolve_conditional
from pac_sym.reading.definitions import DEFINERS, DEFINITION_PATTERN
from pac_sym.reading.document import Notice
from pac_sym.reading.files import Files, identity
from pac_sym.reading.limits import MAX_MACRO_DEPTH, MAX_TOKENS_PER_CALL, STEPS_PER_CHARACTER
from pac_sym.reading.macros import Macro, MacroTable, Parameter, Runaway, macro_of
from pac_sym.reading.sources import Source
from pac_sym.reading.stream import Stream
from pac_sym.reading.tokens import Token, braced, text_of, tokenize, tokens_of

_INPUTS = commands("input include subfile import subimport inputfrom subinputfrom includefrom")
_PACKAGE_SUFFIXES = {
    "\\usepackage": ".sty",
    "\\RequirePackage": ".sty",
    "\\documentclass": ".cls",
    "\\LoadClass": ".cls",
}
_PART_OF_TEX = names("glyphtounicode epsf xy xypic amssym amssym.def pdfcolor")
_SILENT = commands("relax protect noexpand global long xspace makeatletter makeatother ignorespaces unskip")
# These take their arguments before expansion, so a macro given without braces is one argument.
_ARGUMENT_COUNTS = {
    **dict.fromkeys(commands("frac dfrac tfrac binom"), 2),
    **dict.fromkeys(commands("sqrt hat widehat bar overline tilde widetilde"), 1),
}
_MAY_DEFINE = re.compile(DEFINITION_PATTERN + r"|\\(?:input|include|subfile|import|subimport)\b")
_OF_PACKAGES = {
    "\\mleft": macro_of("\\left"),
    "\\mright": macro_of("\\right"),
    "\\texorpdfstring": Macro(tokens_of("#1"), [Parameter()] * 2),
}
_MAX_EXPANDAFTERS = 20


class _ChapterReached(Exception):
    """A parent file has been read up to where it pulls in the document."""


class Expander:
    def __init__(self, files: Files) -> None:
        self.files = files
        self.table = MacroTable(dict(_OF_PACKAGES))
        self.notices: list[Notice] = []
        self._packages: set[str] = set()
        self._chapter: str | None = None
        self._produced = 0

    def expand_file(self, source: Source, use: Token | None = None) -> list[Token]:
        with self.files.reading(source, use.position if use else None):
            return self.expand(tokenize(source))

    def learn_macros(self, source: Source, *, up_to: Path | None = None) -> None:
        """Takes the definitions from a file that is not itself being checked."""
        self._chapter = identity(up_to) if up_to else None
        with self.quietly(), suppress(_ChapterReached):
            self.expand_file(source)
        self._chapter = None

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Drops the notices about text that is not being checked."""
        notice_count = len(self.notices)
        yield
        del self.notices[notice_count:]

    def expand(self, tokens: Sequence[Token]) -> list[Token]:
        stream = Stream(tokens, self.files.budget)
        output: list[Token] = []
        start = kept = 0
        while True:
            if not stream.pending:
                start, kept, self._produced = stream.index, len(output), 0
            if (token := stream.next()) is None:
                return output
            if not token.is_command:
                output.append(token)
                continue
            try:
                self._obey(token, stream, output)
                # A long argument may hold many macros.
                if self._produced > MAX_TOKENS_PER_CALL + STEPS_PER_CHARACTER * (stream.index - start):
                    raise Runaway(token)
            except Runaway as runaway:
                self._give_up_macro(runaway.use)
                stream.index, stream.pending = start, []
                del output[kept:]

    def _give_up_macro(self, use: Token) -> None:
        """Forgets the macro at fault, so that the text can be read again without it."""
        chain, call = [use.text], use.call
        while call:
            chain.append(call.name)
            call = call.caller
        counts = Counter(name for name in reversed(chain) if name in self.table.macros)
        self.files.budget.spend(MAX_MACRO_DEPTH)
        for name, count in counts.most_common(1):
            del self.table.macros[name]
            fault = "is recursive" if count > 1 else f"expands to more than {MAX_TOKENS_PER_CALL:,} tokens"
            shown = name if name.startswith("\\") else "\\{}{{{}}}".format(*name.split(" ", 1))
            message = f"the macro {shown} {fault}, so it is left unexpanded"
            self.notices.append(Notice(use.position, "macro-limit", message))

    def _obey(self, use: Token, stream: Stream, output: list[Token]) -> None:
        name = use.text
        if self._expand_once(use, stream) or name in _SILENT:
            return
        if name in DEFINERS:
            DEFINERS[name](use, stream, self.table)
        elif name == "\\begin":
            self._begin(use, stream, output)
        elif name == "\\end":
            self._end(use, stream, output)
        elif name in _INPUTS:
            output += self._input(use, stream)
        elif name == "\\IfFileExists":
            exists = self.files.find(self._file_name(stream), ".tex") is not None
            if_present, if_absent = stream.argument(), stream.argument()
            stream.push(if_present if exists else if_absent)
        elif name in _PACKAGE_SUFFIXES:
            self._use_packages(use, stream)
        elif name == "\\endinput":
            stream.index, stream.pending = len(stream.tokens), []
        else:
            output.append(use)
            if name in _ARGUMENT_COUNTS:
                self._brace_bare_macros(stream, _ARGUMENT_COUNTS[name])

    def _expand_once(self, use: Token, stream: Stream, depth: int = 0) -> bool:
        if use.kind == "command" and use.text in self.table.macros:
            self._call(self.table.macros[use.text], use, stream)
        elif use.text == "\\csname":
            parts = stream.until(["\\endcsname"]) or []
            macros = self.table.macros
            name = "".join(text_of(macros[t.text].body if t.text in macros else [t]) for t in parts)
            stream.push([use.stand_in("command", "\\" + name[:100])])
        elif use.text == "\\expandafter":
            held, following = stream.take(1), stream.peek()
            if following and following.is_command and depth < _MAX_EXPANDAFTERS:
                stream.next()
                if not self._expand_once(following, stream, depth + 1):
                    stream.push([following])
            stream.push(held)
        else:
            return resolve_conditional(use, stream, self.table)
        return True

    def _call(self, macro: Macro, use: Token, stream: Stream) -> None:
        if use.call and use.call.depth >= MAX_MACRO_DEPTH:
            raise Runaway(use)
        expansion = macro.expand(use, stream)
        self._produced += len(expansion) + 1
        stream.push(expansion)

    def _brace_bare_macros(self, stream: Stream, count: int) -> None:
        ahead = 0
        for _ in range(count):
            ahead = stream.after_spaces(ahead)
            token = stream.peek(ahead)
            if token is None or (token.kind == "word" and len(token.text) > 1):
                return
            macro = self.table.macros.get(token.text) if token.kind == "command" else None
            if macro and not macro.parameters:
                stream.push([*stream.take(ahead + 1)[:-1], *braced([token], token)])
            ahead = stream.end_of_group(ahead)

    def _begin(self, use: Token, stream: Stream, output: list[Token]) -> None:
        name = text_of(stream.group())
        if name in HIDDEN_ENVIRONMENTS or name in self.table.hidden_environments:
            self._skip_environment(name, stream)
        elif macro := self.table.macros.get(f"begin {name}"):
            self._call(macro, use._replace(text=f"begin {name}"), stream)
        elif name == "document":
            output[:] = [token for token in output if token.kind == "directive"]
            output.append(use.stand_in("begin", name))
        else:
            self.table.enter_environment()
            output.append(use._replace(kind="begin", text=name))

    def _end(self, use: Token, stream: Stream, output: list[Token]) -> None:
        name = text_of(stream.group())
        if macro := self.table.macros.get(f"end {name}"):
            self._call(macro, use._replace(text=f"end {name}"), stream)
        elif name == "document":
            stream.index, stream.pending = len(stream.tokens), []
        else:
            self.table.leave_environment()
            output.append(use._replace(kind="end", text=name))

    def _skip_environment(self, name: str, stream: Stream) -> None:
        """Nothing is skipped if the environment never ends."""
        ahead = 0
        while token := stream.peek(ahead):
            ahead += 1
            if token.text == "\\end":
                end = stream.end_of_group(ahead)
                if text_of(filter(None, map(stream.peek, range(ahead + 1, end - 1)))) == name:
                    stream.take(end)
                    break
        stream.budget.spend(ahead)

    def _file_name(self, stream: Stream) -> str:
        tokens = stream.group()
        if tokens is None:
            stream.take(stream.after_spaces())
            tokens = []
            while (token := stream.peek()) and token.kind in ("word", "sign"):
                tokens += stream.take(1)
        macros = self.table.macros
        parts = (part for t in tokens for part in (macros[t.text].body if t.text in macros else [t]))
        return text_of(parts).strip('"')

    def _input(self, use: Token, stream: Stream) -> list[Token]:
        name = self._file_name(stream)
        if use.text.endswith(("import", "from")):
            name = str(Path(name, self._file_name(stream)))
        path = self.files.find(name, ".tex")
        if path and identity(path) == self._chapter:
            raise _ChapterReached
        source = self._load(path, use) if path else None
        if path is None and name not in _PART_OF_TEX:
            message = f"{use.text}{{{name}}} names no LaTeX file that can be found, so it is left out"
            self.notices.append(Notice(use.position, "missing-file", message))
        if source is None or (self._chapter and not _MAY_DEFINE.search(source.text)):
            return []
        produced = self._produced
        tokens = self.expand_file(source, use)
        self._produced = produced
        return tokens

    def _use_packages(self, use: Token, stream: Stream) -> None:
        stream.optional()
        for name in text_of(stream.group()).split(","):
            suffix = _PACKAGE_SUFFIXES[use.text]
            path = self.files.find(name.strip().removesuffix(suffix) + suffix, "")
            if path and identity(path) not in self._packages and not self.files.is_open(path):
                self._packages.add(identity(path))
                if source := self._load(path, use):
                    self.expand_file(source, use)

    def _load(self, path: Path, use: Token) -> Source | None:
        try:
            return self.files.load(path)
        except InputError as error:
            self.files.budget.admit(0)  # passing the limit on the whole document still ends the reading
            self.notices.append(Notice(use.position, "missing-file", str(error)))
            return None
