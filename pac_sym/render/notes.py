"""LaTeX: a complete document, or a fragment to \\input. Both compile in one pass."""

from pac_sym.render import fonts
from pac_sym.render.blocks import Appendix, Article, Citation, Sheet
from pac_sym.render.escaping import escape
from pac_sym.render.latex import EQUATIONS, Hosted, Latex, complete, environment

_LOOSE = r"\sloppy\emergencystretch=12em \allowdisplaybreaks"
_PAGE = r"""\setlength{\textwidth}{6.3in}\setlength{\oddsidemargin}{0.05in}
\setlength{\textheight}{9in}\setlength{\topmargin}{-0.5in}
\setlength{\mathindent}{2em}
\setlength{\parindent}{0pt}\setlength{\parskip}{0.5\baselineskip}
"""
_REFERENCES = r"""% A theorem refers only to earlier ones, so these work in one pass, unlike \label and \ref.
\providecommand{\theoremlabel}[1]{\expandafter\xdef\csname pacsym:#1\endcsname{\thetheorem}\ignorespaces}
\providecommand{\theoremref}[1]{\csname pacsym:#1\endcsname}
"""


class Notes(Latex):
    def whole(self) -> str:
        name = escape(self.language.word("theorem"))
        stop = "{" + self.language.word("heading_stop") + "}"
        style = rf"\newtheoremstyle{{notes}}{{2em}}{{\topsep}}{{}}{{}}{{\bfseries}}{stop}{{.5em}}{{}}"
        source = (
            f"{_PAGE}{_LOOSE}\n{style}\n\\theoremstyle{{notes}}\n\\newtheorem{{theorem}}{{{name}}}\n"
            f"{self._references()}\\begin{{document}}\n\n{self._body()}\n\n\\end{{document}}\n"
        )
        head = f"\\documentclass[11pt,fleqn]{{article}}\n\\usepackage{{{_packages(source)}}}\n"
        return complete(head, source)

    def reference(self, number: int) -> str:
        return rf"\theoremref{{{number}}}"

    def _references(self) -> str:
        return _REFERENCES * (len(self.document.records) > 1)

    def _body(self) -> str:
        count = len(self.document.records)
        between = f"\n\n\\clearpage\\addtocounter{{theorem}}{{-{count}}}\n"
        return between.join(map(self._sheet, self.document.sheets()))

    def _sheet(self, sheet: Sheet) -> str:
        parts = [rf"{{\centering\LARGE\bfseries {self.line(sheet.title)}\par}}"] * bool(sheet.title)
        parts += [rf"{{\centering {self.line(words)}\par}}" for words in sheet.byline]
        parts += [r"\medskip"] * bool(parts) + [escape(sheet.preface)] * bool(sheet.preface)
        for part in sheet.passages:
            if isinstance(part, Article):
                parts += self._article(part)
            else:
                parts.append(self.blocks(part if isinstance(part, list) else [part], self.room))
        if sheet.is_to_fill_in:
            parts = [r"\begingroup\jot=14pt % room to write", *parts, r"\endgroup"]
        return "\n\n".join([*parts, *map(self._appendix, sheet.appendices)])

    def _article(self, article: Article) -> list[str]:
        label = f"\\theoremlabel{{{article.number}}}\n" * bool(self._references())
        statement = label + self.blocks(article.statement, self.room)
        name = self.language.word("proof")
        heading = rf"[\upshape\bfseries {self.run_in(name)}\nopunct]" * (self.language.code != "en")
        return [
            environment("theorem", statement, f"[{{{self.line(self.title(article.title))}}}]"),
            environment("proof", self.blocks(article.proof, self.room), heading),
        ]

    def _appendix(self, appendix: Appendix) -> str:
        body = self.blocks(appendix.blocks, self.room)
        if not appendix.is_small_print:
            return f"\\subsection*{{{escape(appendix.heading)}}}\n{body}"
        heading = self.run_in(appendix.heading)
        return f"\\medskip\\begingroup\\small\n\\noindent\\textbf{{{heading}}}\n{body}\n\\par\\endgroup"


class Fragment(Hosted, Notes):
    room = 32.0  # it has to fit the narrowest of the standard one-column classes

    def citation(self, citation: Citation) -> str:
        return Latex.citation(self, citation)  # it has its own list of references

    def whole(self) -> str:
        name = escape(self.language.word("theorem"))
        source = (
            f"\\ifcsname theorem\\endcsname\\else\\newtheorem{{theorem}}{{{name}}}\\fi\n{self._references()}"
            f"{EQUATIONS}\\begingroup\n{_LOOSE}\n\n{self._body()}\n\n\\endgroup\n"
        )
        if not fonts.needs_xelatex(source):
            return f"% Needs \\usepackage{{{_packages(source)}}}.\n{source}"
        needs = f"% Needs XeLaTeX, and \\usepackage{{{_packages(source)},fontspec}}.\n"
        return needs + "".join(fonts.with_fonts(source))


def _packages(source: str) -> str:
    return "amsmath,amssymb,amsthm" + ",graphicx" * (r"\includegraphics" in source or r"\resizebox" in source)
