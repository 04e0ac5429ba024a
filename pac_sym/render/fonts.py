"""Fonts for the scripts that pdfLaTeX cannot set. A document that has any is for XeLaTeX."""

import re
import unicodedata
from dataclasses import dataclass

MAGIC_COMMENT = "% !TeX program = xelatex\n"  # editors read this line
SPREAD = 1.15  # of the lines, where the script is tall


@dataclass(frozen=True)
class Script:
    command: str
    letters: str  # as in a regular expression's [...]
    fonts: tuple[str, ...]  # the first that is installed is used: for Linux, TeX Live, macOS, Windows
    options: str = ""
    is_right_to_left: bool = False


_WIDE_FONTS = ("WenQuanYi Micro Hei", "Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei")
_MANY_SCRIPTS = ("DejaVu Sans", "Arial")
_SCRIPTS = (
    Script(
        "thaifont", "\u0e00-\u0e7f", ("Garuda", "Garuda.otf", "Thonburi", "Tahoma"), "Script=Thai,Scale=0.95"
    ),
    Script(
        "cjkfont",
        "\u1100-\u11ff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff",
        _WIDE_FONTS,
        "AutoFakeBold=2,AutoFakeSlant=0.2,Scale=0.95",
    ),
    Script("arabicfont", "\u0600-\u06ff", _MANY_SCRIPTS, "Script=Arabic,Scale=0.9", True),
    Script("hebrewfont", "\u0590-\u05ff", _MANY_SCRIPTS, "Script=Hebrew,Scale=0.9", True),
    Script("europeanfont", "\u0370-\u052f\u1f00-\u1fff", ("DejaVu Serif", "Times New Roman"), "Scale=0.85"),
    Script("otherfont", "\u0250-\u02ff\u0530-\u1dff\u2070-\U0001ffff", _MANY_SCRIPTS, "Scale=0.9"),
)
_RUN = (  # not compiled here: that is slow, and English never needs it
    "|".join(
        f"(?P<{s.command}>[{s.letters}]+(?:[ ,.:]+[{s.letters}]+)*)"
        if s.is_right_to_left
        else f"(?P<{s.command}>[{s.letters}]{'+' * (s is not _SCRIPTS[-1])})"
        for s in _SCRIPTS
    )
)
_FILE_NAME = re.compile(r"(\\includegraphics\[[^\]]*\]\{[^}]*\})")
_PDFLATEX_LETTERS = "ßæÆœŒøØłŁı¡¿§¶£"
_PDFLATEX_ACCENTED = re.compile("[A-Za-z][\u0300-\u0303\u0308]|[cC]\u0327|[aA]\u030a|[CcSsZzRrNnEe]\u030c")


def needs_xelatex(latex: str) -> bool:
    return not all(
        char in _PDFLATEX_LETTERS or _PDFLATEX_ACCENTED.fullmatch(unicodedata.normalize("NFD", char))
        for char in set(latex)
        if not char.isascii()
    )


def has_tall_script(text: str) -> bool:
    return any(run.lastgroup in ("thaifont", "cjkfont") for run in re.finditer(_RUN, text))


def with_fonts(latex: str) -> tuple[str, str]:
    """The definitions of the fonts that the LaTeX needs, and the LaTeX with each script in its font."""
    used = {script.command: script for script in _SCRIPTS}
    needed: set[str] = set()

    def in_font(run: re.Match[str]) -> str:
        command = run.lastgroup or ""
        needed.add(command)
        words = rf"\leavevmode\beginR {run[0]}\endR" if used[command].is_right_to_left else run[0]
        # XeTeX finds breaks within a run, and none between a run and a formula.
        return rf"{{\{command} {words}}}" + r"\allowbreak{}" * (run[0][-1] in "。，；：、")

    parts = _FILE_NAME.split(latex)
    latex = "".join(part if k % 2 else re.sub(_RUN, in_font, part) for k, part in enumerate(parts))
    lines = [_definition(script) for command, script in used.items() if command in needed]
    if needed & {"thaifont", "cjkfont"}:
        lines.append(r'\XeTeXlinebreaklocale "th" \XeTeXlinebreakskip=0pt plus 0.1em\relax')
    if any(used[command].is_right_to_left for command in needed):
        lines.append(r"\TeXXeTstate=1\relax")
    return "".join(f"{line}\n" for line in lines), latex


def _definition(script: Script) -> str:
    *choices, last = script.fonts
    define = rf"\newfontfamily\{script.command}[{script.options}]"
    # With none of them installed, the error names the one that is free.
    lines = [rf"\IfFontExistsTF{{{font}}}{{{define}{{{font}}}}}{{" for font in (*choices, last)]
    fallback = f"{define}{{{choices[0]}}}" + "}" * len(lines)
    return "%\n  ".join([rf"\ifdefined\{script.command}\else", *lines, rf"{fallback}\fi"])
