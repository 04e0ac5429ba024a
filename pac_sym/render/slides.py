"""Beamer slides. The steps of a proof are uncovered one by one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pac_sym.render import fonts
from pac_sym.render.blocks import (
    Article,
    Block,
    Equation,
    Figure,
    Heading,
    Items,
    Line,
    Paragraph,
    Rows,
    Sheet,
    Titled,
)
from pac_sym.render.latex import Latex, complete, environment
from pac_sym.render.paging import FIGURE_HEIGHT, Page, Pager, gaps

_FOR_XELATEX = "\\suppressfontnotfounderror=1 % hyperref loads a font that is unused, and may be absent\n"
_HEAD = r"""\PassOptionsToPackage{bookmarks=false,pdfpagelabels=false}{hyperref}
\documentclass[10pt,aspectratio=169,fleqn,t]{beamer}
\usepackage{amsmath,amssymb}
"""
_STYLE = r"""% With the class option "handout", each slide is one page with all of its steps.
\usefonttheme{professionalfonts}\usefonttheme[onlymath]{serif}
\setbeamersize{text margin left=8mm,text margin right=8mm}
\setbeamertemplate{navigation symbols}{}
\setbeamertemplate{footline}{\hfill\color{gray}\scriptsize\insertframenumber\hspace*{4mm}\vskip2mm}
\setbeamertemplate{frametitle}{\vskip3mm\large\bfseries\insertframetitle\par\small\mdseries\insertframesubtitle\par}
\setbeamercolor{block title}{bg=structure.fg!14}\setbeamercolor{block body}{bg=structure.fg!5}
\setbeamerfont{block title}{size={}}
\setlength{\mathindent}{1.5em}
\newcommand{\aside}{\small\color{structure.fg!70!black}}
% The argument is the room between paragraphs and around displays, which grows on a slide that is not full.
\def\slidetext#1{\sloppy\emergencystretch=12em \parskip=#1 \jot=\dimexpr1pt+#1/2\relax
  \abovedisplayskip=#1 \belowdisplayskip=#1 \abovedisplayshortskip=#1 \belowdisplayshortskip=#1\relax}
"""
_HEIGHT = 20.0  # em below a title and a subtitle
_TITLE_SCALE, _TITLE_LINE = 1.25, 1.45
_GAP, _WIDEST_GAP = 4.0, 11.0  # pt
_ABOVE_THEOREM = 0.35  # of the room that a short one leaves
_SPARE_USED = 0.8  # the heights are estimates
_BESIDE_FIGURE, _CAPTION = 0.34, 5.0  # a share of the width, and em
_SIZES = {  # in the smallest, a reason must not be larger than the text
    1.2: r"\large",
    1.1: r"\fontsize{10.95}{13.2}\selectfont",
    1.0: "",
    0.91: r"\small",
    0.8: r"\footnotesize\let\small\relax",
    0.71: r"\scriptsize\let\small\relax",
}


_FOR_TEXT = (1.1, 1.0)
_Part = Article | list[Block]


@dataclass(frozen=True)
class _Layout:
    scale: float
    pages: list[Page]


class Slides(Latex):
    room = 39.0
    aside = r"\aside "
    step = 0  # of the slide, from 1; or 0 if all of it is shown at once
    spread = 1.0
    figure_height = FIGURE_HEIGHT

    def whole(self) -> str:
        sheets = self.document.sheets()
        self.spread = fonts.SPREAD if fonts.has_tall_script(repr(sheets)) else 1.0
        frames = [frame for sheet in sheets for frame in self._sheet(sheet)]
        source = _STYLE + environment("document", "\n" + "\n\n".join(frames) + "\n") + "\n"
        return complete(_FOR_XELATEX * fonts.needs_xelatex(source) + _HEAD, source)

    def shown(self, latex: str) -> str:
        return rf"\uncover<{self.step}->{{{{}}{latex}}}" if self.step > 1 and latex else latex

    def row_is_done(self) -> None:
        self.step += self.step > 0

    def titled(self, block: Titled, room: float) -> str:
        body = rf"\slidetext{{{_GAP:g}pt}}" + "\n" + self._body(block.blocks, room)
        return environment("block", body, f"{{{self.line(self.lead(block))}}}")

    def figure(self, figure: Figure, height: str = "") -> str:
        return super().figure(figure, f"{self.figure_height:.1f}em")

    def _sheet(self, sheet: Sheet) -> Iterator[str]:
        if sheet.title:
            yield self._title_page(sheet.title, [*sheet.byline, *filter(any, [(sheet.preface,)])])
        headings: list[Heading] = []
        for heading, parts, is_parted in _sections(sheet):
            if heading:
                headings = [*(above for above in headings if above.level < heading.level), heading]
            if parts:
                yield from self._section([above.words for above in headings[-2:]], parts, sheet.title)
            elif heading and not is_parted:
                yield self._title_page(heading.words, [])
        for appendix in sheet.appendices:
            titles = [(appendix.heading,)]
            layout = self._layout(
                titles, appendix.blocks, (0.8, 0.71) if appendix.is_small_print else (1.0, 0.91)
            )
            yield from self._frames(titles, layout)

    def _section(self, headings: list[Line], parts: list[_Part], title: Line) -> Iterator[str]:
        """Text with no heading over it goes by the title of the document, or of the nearest theorem."""
        waiting: list[Block] = []
        titles, is_continued = headings or [title], False
        for part in parts:
            if not isinstance(part, Article):
                waiting = part
                continue
            titles = headings or [title or self.title(part.title)]
            together = self._layout(titles, [*waiting, self._boxed(part)], _FOR_TEXT) if waiting else None
            if together and len(together.pages) == 1 and together.pages[0].spare >= 0:
                yield from self._frames(titles, together, is_continued and bool(headings))
            else:
                if headings and not (waiting or is_continued):
                    yield self._title_page(headings[-1], [])
                yield from self._text(titles, waiting, is_continued and bool(headings))
                yield from self._statement(part)
            yield from self._proof(part)
            waiting, is_continued = [], True
        yield from self._text(titles, waiting, is_continued and bool(headings))

    def _title_page(self, title: Line, lines: Sequence[Line]) -> str:
        heading = rf"\centering{{\usebeamercolor[fg]{{title}}\LARGE\bfseries {self.line(title)}\par}}\bigskip"
        return environment(
            "frame", "\n".join([heading, *(rf"{self.line(words)}\par" for words in lines)]), "[c,plain]"
        )

    def _text(self, titles: Sequence[Line], blocks: Sequence[Block], is_continued: bool) -> Iterator[str]:
        return self._frames(titles, self._layout(titles, blocks, _FOR_TEXT), is_continued)

    def _boxed(self, article: Article) -> Titled:
        number = article.number * self.document.numbers_theorems
        return Titled("theorem", self.title(article.title), article.statement, number)

    def _name(self, article: Article) -> Line:
        return self.language.say("labelled", self.theorem_name(article), self.title(article.title))

    def _statement(self, article: Article) -> Iterator[str]:
        """In the largest type in which it is seen whole."""
        titles = [self._name(article), self.language.say("statement")]
        layout = self._layout(titles, article.statement, tuple(_SIZES))
        if layout.scale < 1 or layout.pages[1:]:  # the subtitle gives way before the type does
            layout = self._layout(titles := titles[:1], article.statement, tuple(_SIZES))
        if layout.pages[1:]:
            return self._frames(titles, layout)
        (page,) = layout.pages
        drop = _ABOVE_THEOREM * max(page.spare - gaps(page.blocks) * (_WIDEST_GAP - _GAP) / 10, 0)
        return iter([self._frame(titles, replace(page, spare=page.spare - drop), layout.scale, drop=drop)])

    def _proof(self, article: Article) -> Iterator[str]:
        """A section that starts a slide has its heading in the subtitle, and any other has it in the text."""
        say, name = self.language.say, self._name(article)
        sections = [self.title(b.heading) for b in article.proof if isinstance(b, Paragraph) and b.heading]
        longest = say("continued", say("labelled", say("proof"), max(sections, key=self.width, default=())))
        layouts = (self._layout([name, longest], article.proof, (scale,)) for scale in (1.0, 0.91))
        layout = min(
            layouts, key=lambda layout: len(layout.pages) / layout.scale**3
        )  # if it saves one in four
        heading = ""
        for page in layout.pages:
            first, *rest = page.blocks
            starts = isinstance(first, Paragraph) and first.heading
            if isinstance(first, Paragraph) and starts:
                heading, blocks = first.heading, [replace(first, heading="")] * bool(first.words) + rest
            else:
                blocks = page.blocks
            subtitle = say("labelled", say("proof"), self.title(heading)) if heading else say("proof")
            subtitle = subtitle if starts or page is layout.pages[0] else say("continued", subtitle)
            self.step = 1
            yield self._frame(
                [name, subtitle], replace(page, blocks=blocks), layout.scale, page is layout.pages[-1]
            )
            heading = [heading, *(b.heading for b in rest if isinstance(b, Paragraph) and b.heading)][-1]
        self.step = 0

    def _layout(self, titles: Sequence[Line], blocks: Sequence[Block], scales: Sequence[float]) -> _Layout:
        """At the first of the scales that takes the fewest slides."""
        lines = sum(
            1 + _TITLE_SCALE ** (k == 0) * self.width(title) // self.room for k, title in enumerate(titles)
        )
        height = _HEIGHT - _TITLE_LINE * (lines - 2) * self.spread - 3 * (self.spread - 1)
        layouts = (
            _Layout(scale, Pager(self, self.room / scale, self.spread).pages(blocks, height / scale))
            for scale in scales
        )
        return min(layouts, key=lambda layout: sum(1 + (page.spare < 0) for page in layout.pages))

    def _frames(self, titles: Sequence[Line], layout: _Layout, is_continued: bool = False) -> Iterator[str]:
        for position, page in enumerate(layout.pages):
            last = self.language.say("continued", titles[-1]) if position or is_continued else titles[-1]
            yield self._frame([*titles[:-1], last], page, layout.scale)

    def _frame(
        self, titles: Sequence[Line], page: Page, scale: float, ends_proof: bool = False, drop: float = 0
    ) -> str:
        """The room that is left goes to the figures, or else between the parts."""
        spare = _SPARE_USED * max(page.spare, 0)
        figures = sum(isinstance(block, Figure) for block in page.blocks)
        self.figure_height = FIGURE_HEIGHT + spare / max(figures, 1)
        gap = _GAP if figures else min(_GAP + 10 * scale * spare / gaps(page.blocks), _WIDEST_GAP)
        room = self.room / scale
        body = rf"{_SIZES[scale]}\slidetext{{{gap:.1f}pt}}" + "\n"
        body += f"\\vspace*{{{drop:.1f}em}}\n" * bool(drop)
        body += self._side_by_side(page, room) or self._body(page.blocks, room)
        body += self.shown(r"\nobreak\hfill$\square$") * ends_proof
        # Should an estimate be too low, beamer scales that slide down.
        return environment("frame", body, "[shrink]" + "".join(f"{{{self.line(title)}}}" for title in titles))

    def _side_by_side(self, page: Page, room: float) -> str:
        """A figure is larger beside a short text than below it."""
        figures = [block for block in page.blocks if isinstance(block, Figure)]
        text = [block for block in page.blocks if isinstance(block, Paragraph) and not self.step]
        if len(figures) != 1 or not text or len(text) + 1 < len(page.blocks):
            return ""
        height = Pager(self, room, self.spread).height(page.blocks) + page.spare
        if Pager(self, _BESIDE_FIGURE * room, self.spread).height(text) > _SPARE_USED * height:
            return ""
        self.figure_height = height - _CAPTION
        words = rf"\column{{{_BESIDE_FIGURE}\linewidth}}\raggedright\parskip=8pt {self.blocks(text, room)}"
        figure = rf"\column{{{0.96 - _BESIDE_FIGURE:g}\linewidth}}{self.figure(replace(figures[0], share=1))}"
        return environment("columns", f"{words}\n{figure}", "[c,onlytextwidth]")

    def _body(self, blocks: Sequence[Block], room: float) -> str:
        first = blocks[0] if blocks else None
        lift = r"\vskip-\parskip" * isinstance(first, Paragraph | Rows | Equation | Items)
        lift += r"\vskip-\baselineskip" * isinstance(first, Rows | Equation)  # TeX puts an empty line first
        return f"{lift}\n" * bool(lift) + self.blocks(blocks, room)


def _sections(sheet: Sheet) -> Iterator[tuple[Heading | None, list[_Part], bool]]:
    """Each heading, what stands below it, and whether a lower heading follows."""
    heading: Heading | None = None
    parts: list[_Part] = []
    for part in sheet.passages:
        if isinstance(part, Heading):
            yield heading, parts, heading is not None and heading.level < part.level
            heading, parts = part, []
        else:
            parts.append(part)
    yield heading, parts, False
