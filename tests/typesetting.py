"""Making documents as the command does, and compiling them with a check of TeX's log."""

import os
import re
import shutil
import subprocess

import pytest

from pac_sym.api.load import records_of
from pac_sym.render.formats import render
from pac_sym.render.options import Options

needs_tex = pytest.mark.skipif(
    not all(map(shutil.which, ["pdflatex", "xelatex", "pdftotext"])) and not os.environ.get("CI"),
    reason="needs pdflatex, xelatex and pdftotext",
)
SIX = [
    *("agnostic-finite", "conjunctions", "consistent-finite"),
    *("hoeffding-risk", "noisy-labels", "single-hypothesis"),
]
_MOST_SHRINKING = 10  # per cent, of a slide


def document(sources, layout, **options):
    return render(records_of(list(map(str, sources))), layout, Options(**options))


def hosted(fragment):
    """In the narrowest standard class."""
    packages = "amsmath,amssymb,amsthm" + ",fontspec" * ("XeLaTeX" in fragment)
    head = f"\\documentclass[12pt]{{article}}\\usepackage{{{packages}}}"
    return f"{head}\\begin{{document}}\n{fragment}\\end{{document}}"


def handout(slides):
    """The same slides with one page each, which compile several times faster."""
    return slides.replace("]{beamer}", ",handout]{beamer}", 1)


def compiled(folder, source):
    """The text of the PDF, after one pass with no overfull line, missing glyph or undefined reference."""
    (folder / "page.tex").write_text(source, encoding="utf-8")
    engine = "xelatex" if "fontspec" in source else "pdflatex"
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "page.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    log = (folder / "page.log").read_text(errors="replace")
    faults = re.findall(r"(?:Overfull|Missing character|LaTeX Warning).*", log)
    faults += [x for x in re.findall(r"shrunk by a factor of ([\d.]+)", log) if float(x) > _MOST_SHRINKING]
    assert not faults, faults
    return subprocess.check_output(["pdftotext", "page.pdf", "-"], cwd=folder, encoding="utf-8")
