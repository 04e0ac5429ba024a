"""Walks Markdown or plain text, and sorts it into formulas, prose and structure."""

import html
import re
from contextlib import nullcontext
from typing import Literal

from pac_sym.reading.blocks import MATH_ENVIRONMENTS, BlockKind, block_kind, block_name, names_a_result
from pac_sym.reading.collector import Collector
from pac_sym.reading.definitions import DEFINITION_PATTERN
from pac_sym.reading.document import LIST_ITEM, MarkupKind
from pac_sym.reading.files import MARKDOWN_SUFFIXES
from pac_sym.reading.latex import scan_latex
from pac_sym.reading.markdown_blocks import Block, describe_fence, fence_labels, find_blocks
from pac_sym.reading.markdown_formulas import LITERAL_DOLLAR, Closers, latex_between
from pac_sym.reading.markdown_layout import MarkdownLayout, front_matter_title
from pac_sym.reading.references import LATEX_REFERENCE, MARKDOWN_REFERENCE
from pac_sym.reading.site_macros import learn_site_macros
from pac_sym.reading.sources import Excerpt, Source
from pac_sym.reading.tokens import tokenize

# In `jekyll`, `$$` within a line of text is inline. In `text`, indented lines are not code.
Dialect = Literal["jekyll", "pandoc", "text"]

FRONT_MATTER = re.compile(r"\s*+---[ \t]*+\n(?=[\w\"'].*:|#|---)((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_MARK = re.compile(
    rf"""
      (?P<colons>^[ \t>]*+:{{3,}}+(?P<info>.*)(?:\n[ \t>]*+:[\w-]+:.*)*)
    | (?P<quoted_math>(?:\{{math\}}|\$)`(?P<quoted>[^`]{{1,5000}})`(?:(?<=`)\$(?!\S*\$\s))?)
    | (?P<literal_dollar>{LITERAL_DOLLAR})
    | (?P<liquid>\{{%-?[ ]*(?P<liquid_name>math|mathjax|katex|latex|m)(?P<options>[ ][^%\n]{{0,200}})?-?%\}})
    | (?P<script><script[ ]+type=["']math/tex(?P<mode>[^<>\n]{{0,100}})>)
    | (?P<opener>\$\$?|\\{{1,3}}[(\[])
    | (?P<environment>\\(?P<side>begin|end)[ ]?\{{(?P<name>[\w*]+)\}}(?:\[(?P<title>[^\]\n]{{0,200}})\])?)
    | (?P<definition>{DEFINITION_PATTERN}|\\(?:input|include|usepackage)(?=\{{))
    | (?P<escape>\\[\\$`*_%<#])
    | (?P<ticks>`+)
    | (?P<hidden><!--|(?<!~)~~(?=[^\s~][^\n]{{0,500}}?(?<![\s~])~~)
        | <(?P<tag>pre|code|script|style|del)\b|\{{%[ ]*(?:highlight|comment)\b)
    | (?P<directive>%[ \t]*+pac-sym:.*)
    | (?P<include>\{{\{{<[ ]*include[ ]+(?P<file>[^\s>]+)[ ]*>\}}\}})
    | (?P<reference>{LATEX_REFERENCE}|{MARKDOWN_REFERENCE})
    | (?P<label>\\label\{{(?P<label_name>[^{{}}\n]{{0,200}})\}})
    | (?P<link>\]\([^\s()$]{{1,2000}}+(?:\([^\s()]{{0,200}}\))?(?:[ ]"[^"\n]{{0,500}}")?\)
        | https?://[!#-\[\]-~]+
        | \\cite[pt]?(?:\[[^\[\]\n]{{0,200}}\])?\{{[^{{}}\n]{{0,200}}\}})
    """,
    re.VERBOSE | re.MULTILINE,
)
_MARKUP = re.compile(
    r"(?<=\n)[ \t>]*+|\A>|\*+|(?<!\w)_+|(?<!_)_++(?!\w)"
    r"|</?[a-zA-Z][^<>\n]{0,300}>|\{[%#:][^{}\n]{0,300}\}|!?\[(?:[\^@][^\[\]\n]{0,200}\])?|\]"
    r"|\{[a-z:]{1,20}\}\Z"
)
_LIST_MARKER = re.compile(r"^[ \t>]*+(?:(?:[-*+]|\d{1,3}[.)])[ \t]|(?=\(?[a-h]\)[ \t]))", re.MULTILINE)
_LABEL = re.compile(
    r"[ \t]*(?:\((?P<myst>[\w:.-]+)\)[ \t]*$|\{#(?P<quarto>[\w:.-]+)[^{}\n]*\})", re.MULTILINE
)
_LINE_MARKERS = re.compile(r"(?:[ \t>]|[-*+][ \t]|\d{1,3}[.)][ \t]){0,100}")
_RUN_IN_HEAD = re.compile(r"\*\*[^\W\d_][^\n]{0,200}?\*\*")
_STARTS_LIKE_MATHS = re.compile(r"[^\s\d].{0,40}?[\\=<>^_]|\\")
_ENDS_LIKE_MATHS = re.compile(r"[\\=^_][^$\n]*(?<=\S)\Z")
_HAS_DELIMITER = re.compile(r"\s*+(?:\$|\\[(\[])")
_CDATA = re.compile(r"(?:\s*+%?\s*+<!\[CDATA\[)?")
_END_OF_LINE = re.compile(r"[ \t.,;]*(?:<!--.*|%.*|<br\s*/?>)?$", re.MULTILINE)


def scan_markdown(source: Source, collector: Collector, dialect: Dialect) -> None:
    _Scanner(source, collector, dialect).run()


class _Scanner:
    def __init__(self, source: Source, collector: Collector, dialect: Dialect) -> None:
        self.source = source
        self.text = source.text
        self.collector = collector
        self.expander = collector.expander
        self.dialect: Dialect = dialect
        self.closers = Closers(source.text, collector.budget)
        self.layout = MarkdownLayout(source, collector.layout)
        self.offset = 0
        self.fences: list[BlockKind | None] = []
        self.never_closed: set[str] = set()

    def run(self) -> None:
        if front_matter := FRONT_MATTER.match(self.text):
            learn_site_macros(front_matter[0], self.expander)
            self.offset = front_matter.end()
            self._read_title(0, front_matter_title(front_matter[0]), "heading")
        first_line = self.text.count("\n", 0, self.offset)
        blocks = [
            block
            for block in find_blocks(self.text[self.offset :], self.source.path, first_line)
            if block.role != "indented" or self.dialect != "text"
        ]
        for block, limit in zip([*blocks, None], self._limits(blocks), strict=True):
            start = self.source.start_of_line(block.start) if block else len(self.text)
            self._read_text(start, limit)
            if block and self.offset <= start:
                self._read_block(block, start)
        self.layout.end_blocks()

    def _limits(self, blocks: list[Block]) -> list[int]:
        """For the text before each block, and after the last, where a formula must end: at the next fence."""
        limits = [len(self.text)]
        for block in reversed(blocks):
            is_fence = block.role not in ("indented", "heading")
            limits.append(self.source.start_of_line(block.start) if is_fence else limits[-1])
        return limits[::-1]

    def _read_block(self, block: Block, start: int) -> None:
        self.offset = self.source.start_of_line(block.end)
        if block.role == "heading":
            title = " ".join(_MARKUP.sub("", block.title).split())
            self.layout.end_blocks()
            kind = self.collector.heading(self.source.position(start), title, block.level)
            bears = bool(re.search(r"\$|\\\(", title)) and not names_a_result(title)
            self._read_title(start, block.title, kind, block.level, bears=bears)
        elif block.role == "math":
            opener = max(start - 1, 0)
            self._formula(opener, opener, self.offset, is_display=True, label=next(iter(block.labels), None))
        elif block.role == "open":
            self._open_fence(block.kind, block.title, block.name, block.labels, start)
        elif block.role == "close":
            self._close_fence(start)
        elif block.code:
            self.collector.layout.mark("listing", block.code)

    def _read_title(
        self, start: int, title: str, kind: MarkupKind, level: int = 0, *, bears: bool = False
    ) -> None:
        """A title that names a case, as in "Small gaps, $T < 2$", bears on what follows."""
        if not title or not self.collector.is_checked:
            return
        after, self.offset = self.offset, max(self.text.find(title, start, self.offset), start)
        end = min(self.offset + len(title), after)
        outer = self.collector, self.layout, self.fences
        with self.collector.shown_as(kind, level, is_checked=bears) as inner, inner.title(""):
            self.collector, self.layout = inner, MarkdownLayout(self.source, inner.layout)
            self.fences = self.fences if bears else []
            self._read_text(end, end)
        self.collector, self.layout, self.fences = outer
        if bears:
            self.collector.prose("\n\n", self.source, start)
        self.offset = after

    def _open_fence(
        self, kind: BlockKind | None, title: str, name: str, labels: tuple[str, ...], offset: int
    ) -> None:
        self.fences.append(kind)
        if kind:
            self.collector.open_block("fence", kind, self.source.position(offset), title, labels, name)
        else:
            self.collector.layout.mark("paragraph")
        self._read_title(offset, title, "title" if kind else "strong")

    def _close_fence(self, offset: int) -> None:
        if self.fences and self.fences.pop():
            self.collector.close_block("fence", self.source.position(offset))

    def _read_text(self, end: int, limit: int) -> None:
        while self.offset < end:
            mark = _MARK.search(self.text, self.offset, end)
            self._prose(self.offset, mark.start() if mark else end)
            self.offset = mark.end() if mark else end
            if mark:
                self._read_mark(mark, limit)

    def _prose(self, start: int, end: int) -> None:
        self.layout.say(start, end)
        text = self.text[start:end]
        if "\ufffd" in text:
            bad = text.index("\ufffd")
            self._say(text[:bad], start)
            text, start = text[bad:], start + bad
        self._say(text, start)

    def _say(self, text: str, start: int) -> None:
        lead = "" if start == self.source.start_of_line_at(start) else "."  # no item begins within a line
        text = _LIST_MARKER.sub(LIST_ITEM, lead + text)[len(lead) :]
        words = html.unescape(re.sub(r"&#\w{9,}", "", _MARKUP.sub("", text)))
        self.collector.words(re.sub(r"\n[ \t]+(?=\n)", "\n", words), self.source, start)

    def _read_mark(self, mark: re.Match[str], limit: int) -> None:
        match mark.lastgroup:
            case "opener":
                head = _RUN_IN_HEAD.match(self.text, self._markers(mark.start()).end())
                with self.collector.title(head[0]) if head and head.end() > mark.start() else nullcontext():
                    self._delimited_formula(mark[0], mark.start(), limit)
            case "quoted_math":
                self._formula(mark.start(), *mark.span("quoted"), is_display=False)
            case "literal_dollar":
                self.collector.prose("$", self.source, mark.start())
            case "liquid":
                self._liquid_formula(mark, limit)
            case "script":
                self._script_formula(mark, limit)
            case "environment":
                self._environment(mark, limit)
            case "colons":
                self._colon_fence(mark, limit)
            case "definition":
                self._definition(mark.start(), limit)
            case "escape":
                self.collector.prose(mark[0][1], self.source, mark.start())
            case "ticks":
                end = min(self.closers.end_of_paragraph(self.offset), limit)
                closer = re.compile(f"(?<!`){mark[0]}(?!`)").search(self.text, self.offset, end)
                self.collector.budget.spend(0 if closer else (end - self.offset) // 10)
                if closer:
                    with self.collector.shown_as("code", is_checked=True):
                        self.collector.layout.words(
                            self.text[self.offset : closer.start()], self.source, self.offset
                        )
                    self.offset = closer.end()
            case "link" if mark[0].startswith("http"):
                self.collector.layout.words(mark[0], self.source, mark.start())
            case "link" if mark[0].startswith("\\cite"):
                self.collector.layout.mark("citation", mark[0].rpartition("{")[2][:-1])
            case "hidden":
                self._hidden(mark)
            case "directive":
                self.collector.directive(Excerpt.between(self.source, *mark.span()))
            case "reference":
                self.collector.reference(mark[0], self.source.position(mark.start()))
            case "label":
                self.collector.label(mark["label_name"])
            case "include":
                self._include(mark)

    def _delimited_formula(self, opener: str, at: int, limit: int) -> None:
        start = self.offset
        closer = self.closers.find(opener, start, limit)
        if closer is None:
            self._stray(opener, at)
            return
        self.offset = closer.end()
        is_display = opener == "$$" or opener.endswith("[")
        label = _LABEL.match(self.text, self.offset, limit) if opener == "$$" else None
        if label:
            self.offset = label.end()
        elif opener == "$$" and self.dialect == "jekyll":
            is_display = self._is_set_off(at, start, closer.start())
        name = label and (label["myst"] or label["quarto"])
        self._formula(
            at, start, closer.start(), is_display=is_display, is_escaped=len(opener) > 2, label=name
        )

    def _is_set_off(self, at: int, start: int, end: int) -> bool:
        """Whether the formula that was just passed is a display, where its delimiters do not say."""
        stands_alone = self._markers(at).end() >= at and _END_OF_LINE.match(self.text, self.offset)
        return bool(stands_alone or re.search(r"\n|\\\\|\\tag", self.text[start:end]))

    def _liquid_formula(self, mark: re.Match[str], limit: int) -> None:
        if _HAS_DELIMITER.match(self.text, self.offset):
            return
        name, options = mark["liquid_name"], mark["options"] or ""
        closing_name = "em" if name == "m" else f"end{name}"
        if closer := self._closing_tag(mark, rf"\{{%-?[ ]*{closing_name}[ ]*-?%\}}", limit):
            is_display = "display" in options or self._is_set_off(mark.start(), mark.end(), closer.start())
            self._formula(mark.start(), mark.end(), closer.start(), is_display=is_display)

    def _script_formula(self, mark: re.Match[str], limit: int) -> None:
        if closer := self._closing_tag(mark, r"(?:\]\]>\s{0,100})?</script>", limit):
            wrapper = _CDATA.match(self.text, mark.end())
            assert wrapper is not None
            self._formula(mark.start(), wrapper.end(), closer.start(), is_display="display" in mark["mode"])

    def _closing_tag(self, mark: re.Match[str], pattern: str, limit: int) -> re.Match[str] | None:
        """Moves past it. If the opening tag comes again first, this one has no partner."""
        found = re.compile(f"({pattern})|{re.escape(mark[0])}").search(self.text, self.offset, limit)
        self.collector.budget.spend(((found.end() if found else limit) - self.offset) // 10)
        if found and found[1]:
            self.offset = found.end()
            return found
        self.collector.unclosed(self.source.position(mark.start()), mark[0])
        return None

    def _stray(self, opener: str, at: int) -> None:
        """A price or an escaped bracket is ordinary Markdown, and no slip."""
        opens_maths = _STARTS_LIKE_MATHS.match(self.text, self.offset)
        closes_maths = opener == "$" and _ENDS_LIKE_MATHS.search(self.text[max(at - 40, 0) : at])
        if opener == "$$" or opens_maths or closes_maths:
            self.collector.unclosed(self.source.position(at), opener)
        self.collector.prose(opener[-1], self.source, at)

    def _markers(self, offset: int) -> re.Match[str]:
        markers = _LINE_MARKERS.match(self.text, self.source.start_of_line_at(offset))
        assert markers is not None
        return markers

    def _formula(
        self,
        opener_at: int,
        start: int,
        end: int,
        *,
        is_display: bool,
        is_escaped: bool = False,
        environment: str = "",
        label: str | None = None,
    ) -> None:
        depth = self._markers(opener_at)[0].count(">")
        latex = latex_between(self.source, start, end, quote_depth=depth, is_escaped=is_escaped)
        tokens = self.expander.expand(tokenize(latex))
        position = self.source.position(end)
        self.collector.formula(tokens, position, is_display=is_display, environment=environment, label=label)

    def _environment(self, mark: re.Match[str], limit: int) -> None:
        name, position = mark["name"], self.source.position(mark.start())
        if mark["side"] == "end":
            self.collector.close_block(name, position)
        elif name in MATH_ENVIRONMENTS:
            start, opener = mark.end("name") + 1, f"\\begin{{{name}}}"
            if closer := self.closers.find(opener, start, limit):
                self.offset = closer.end()
                self._formula(
                    mark.start(), start, closer.start(), is_display=name != "math", environment=name
                )
            else:
                self.collector.unclosed(position, opener)
        elif kind := block_kind(declared := self.expander.table.theorem_titles.get(name, "")) or block_kind(
            name
        ):
            self.collector.open_block(
                name, kind, position, mark["title"] or "", shown=block_name(name, declared)
            )
            self._read_title(mark.end("name"), mark["title"] or "", "title")

    def _colon_fence(self, mark: re.Match[str], limit: int) -> None:
        info = mark["info"].strip().rstrip(": ")
        if not info:
            self._close_fence(mark.start())
            return
        kind, title, name = describe_fence(info)
        labels = fence_labels(info, (line.lstrip(" \t>") for line in mark[0].split("\n")[1:]))
        self._open_fence(kind, title, name, labels, mark.start())
        if info == "{math}":
            end = self.text.find(":::", self.offset, limit)
            if end >= 0:
                self._formula(mark.start(), self.offset, end, is_display=True, label=next(iter(labels), None))
                self.offset = max(self.offset, self.source.start_of_line_at(end))

    def _definition(self, start: int, limit: int) -> None:
        """Raw LaTeX, as Pandoc allows."""
        end = self.closers.end_of_definition(start, limit)
        self.offset = max(end, self.offset)
        scan_latex(self.expander.expand(tokenize(Excerpt.between(self.source, start, end))), self.collector)

    def _hidden(self, mark: re.Match[str]) -> None:
        closer = f"</{mark['tag']}>" if mark["tag"] else {"<!--": "-->", "~~": "~~"}.get(mark[0], "{% end")
        end = -1 if closer in self.never_closed else self.text.find(closer, self.offset)
        if end < 0:
            self.never_closed.add(closer)
            return
        if mark["tag"] == "script":
            learn_site_macros(self.text[self.offset : end], self.expander)
        elif closer == "-->" and self.text[self.offset : end].lstrip("- \t\n").startswith("pac-sym:"):
            self.collector.directive(Excerpt.between(self.source, mark.start(), end))
        self.offset = end if closer == "{% end" else end + len(closer)

    def _include(self, mark: re.Match[str]) -> None:
        files, position = self.expander.files, self.source.position(mark.start())
        path = files.find(mark["file"].strip("\"'").lstrip("/"), "")
        if path is None:
            self.collector.notice(
                position, "missing-file", f"{mark['file']} cannot be found, so it is left out"
            )
        elif path.suffix.lower() in MARKDOWN_SUFFIXES:
            with files.reading(source := files.load(path), position):
                scan_markdown(source, self.collector, self.dialect)
        else:
            scan_latex(self.expander.expand_file(files.load(path)), self.collector)
