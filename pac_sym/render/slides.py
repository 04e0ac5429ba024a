"""Beamer slides. The steps of a proof are uncovered one by one."""

from collections.abc import Sequence
from dataclasses import replace

from pac_sym.render import fonts
from pac_sym.render.blocks import Block, Paragraph, Rows, Sheet
from pac_sym.render.escaping import escape
from pac_sym.render.latex import Latex, complete, environment
from pac_sym.render.paging import Pager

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
\setlength{\mathindent}{1.5em}
\newcommand{\aside}{\small\color{structure.fg!70!black}}
\newcommand{\slidetext}{\parskip=4pt \sloppy\emergencystretch=12em
  \abovedisplayskip=4pt \belowdisplayskip=4pt \abovedisplayshortskip=4pt \belowdisplayshortskip=4pt}
"""
_HEIGHT = 19.5  # em below a title and a subtitle
_TITLE_SCALE, _TITLE_LINE = 1.25, 1.45
_Size = tuple[str, float]
_NORMAL, _SMALL, _TINY = ("", 1.0), (r"\small", 0.91), (r"\footnotesize", 0.8)


class Slides(Latex):
    room = 39.0
    aside = r"\aside "
    step = 0  # of the slide, from 1; or 0 if all of it is shown at once
    spread = 1.0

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

    def _sheet(self, sheet: Sheet) -> list[str]:
        frames = [self._title_page(sheet)] if sheet.title else []
        proof = self.language.word("proof")
        for article in sheet.articles:
            title = self._labelled(self.theorem_name(article), article.title)
            frames += self._frames(title, self.language.word("statement"), article.statement, size=None)
            sections = _sections(article.proof)
            for heading, blocks in sections:
                subtitle = self._labelled(proof, heading) if heading else proof
                ends = blocks is sections[-1][1]
                frames += self._frames(title, subtitle, blocks, in_steps=True, ends_proof=ends)
        for appendix in sheet.appendices:
            frames += self._frames(
                appendix.heading, "", appendix.blocks, size=_TINY if appendix.is_small_print else _NORMAL
            )
        return frames

    def _labelled(self, label: str, words: str) -> str:
        return "".join(map(str, self.language.say("labelled", label, words)))

    def _title_page(self, sheet: Sheet) -> str:
        title = rf"{{\usebeamercolor[fg]{{title}}\LARGE\bfseries {escape(sheet.title)}\par}}"
        return environment(
            "frame", f"\\centering{title}\\bigskip\n{escape(sheet.preface)}".rstrip(), "[c,plain]"
        )

    def _frames(
        self,
        title: str,
        subtitle: str,
        blocks: Sequence[Block],
        in_steps: bool = False,
        ends_proof: bool = False,
        size: _Size | None = _NORMAL,
    ) -> list[str]:
        """With no size, the type is smaller if that saves a slide: a theorem should be seen whole."""
        spread = self.spread
        more_lines = _TITLE_SCALE * self.width((title,)) // self.room + self.width((subtitle,)) // self.room
        height = _HEIGHT - _TITLE_LINE * (more_lines - (not subtitle)) * spread - 3 * (spread - 1)
        frames: list[str] = []
        choices = (
            (Pager(self, self.room / scale, spread).pages(blocks, height / scale), command, scale)
            for command, scale in ([size] if size else [_NORMAL, _SMALL])
        )
        pages, command, scale = min(choices, key=lambda choice: len(choice[0]))
        for page in pages:
            self.step = int(in_steps)
            body = "\\vspace{-\\baselineskip}\n" * isinstance(page[0], Rows)  # TeX puts an empty line first
            body += self.blocks(page, self.room / scale)
            if ends_proof and page is pages[-1]:
                body += self.shown(r"\nobreak\hfill$\square$")
            name = subtitle or title
            name = self.line(self.language.say("continued", name)) if frames else escape(name)
            titles = f"{{{escape(title)}}}{{{name}}}" if subtitle else f"{{{name}}}"
            # The heights are estimates. Should one be too low, beamer scales that slide down.
            frames.append(environment("frame", f"{command}\\slidetext\n{body}", f"[shrink]{titles}"))
        return frames


def _sections(blocks: Sequence[Block]) -> list[tuple[str, list[Block]]]:
    """A section starts a new slide, and its heading goes into the subtitle."""
    sections: list[tuple[str, list[Block]]] = [("", [])]
    for block in blocks:
        if isinstance(block, Paragraph) and block.heading:
            sections.append((block.heading, [replace(block, heading="")] if block.words else []))
        else:
            sections[-1][1].append(block)
    (_, opening), *rest = sections
    if rest and all(isinstance(block, Paragraph) for block in opening):  # too little for a slide
        return [(rest[0][0], [*opening, *rest[0][1]]), *rest[1:]]
    return sections
