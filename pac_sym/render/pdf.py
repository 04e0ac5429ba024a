"""PDF, through the user's own TeX, with shell escape off and in a folder of its own."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from pac_sym.errors import InputError
from pac_sym.render.blocks import Figure
from pac_sym.render.figures import FOR_TEX, copy_name, file_for
from pac_sym.render.fonts import MAGIC_COMMENT

_SECONDS = 600
_WITHOUT_TEX = "--format html needs nothing, and --format latex writes the source"
_PACKAGES = {
    "pdflatex": "texlive-latex-base, and texlive-latex-recommended and texlive-pictures for slides",
    "xelatex": "texlive-xetex, with fonts-tlwg-garuda-otf for Thai and fonts-wqy-microhei for Chinese",
}


def engine_for(source: str) -> str:
    return "xelatex" if source.startswith(MAGIC_COMMENT) else "pdflatex"


def compiled(source: str, figures: Sequence[Figure] = ()) -> bytes:
    engine = engine_for(source)
    if (program := shutil.which(engine)) is None:
        raise InputError(f"a PDF needs {engine}, which was not found. {_advice(engine)}")
    command = [program, "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error"]
    with tempfile.TemporaryDirectory() as folder:
        tex = Path(folder) / "notes.tex"
        tex.write_text(source, encoding="utf-8")
        for figure in figures:
            shutil.copyfile(file := file_for(figure, FOR_TEX), tex.with_name(copy_name(file)))
        try:
            done = subprocess.run(
                [*command, tex.name],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_SECONDS,
            )
        except (subprocess.TimeoutExpired, OSError) as error:
            raise InputError(f"{engine} did not finish: {error}") from None
        log = tex.with_suffix(".log")
        told = (log.read_bytes() if log.exists() else done.stdout + done.stderr).decode(errors="replace")
        if done.returncode or not tex.with_suffix(".pdf").exists():
            found = re.search(r"^! (.*(?:\n\(.*)*)", told, re.MULTILINE)
            cause = re.sub(r"\s*\n\(\w+\)\s*", " ", found[1]) if found else told[-300:].strip()
            raise InputError(
                f"{engine} failed: {cause}\nIf a package or a font is missing: {_advice(engine)}"
            )
        if missing := dict.fromkeys(re.findall(r"Missing character: There is no (\S+)", told)):
            raise InputError(f"the fonts for a PDF have no {' '.join(list(missing)[:10])}; {_WITHOUT_TEX}")
        return tex.with_suffix(".pdf").read_bytes()


def _advice(engine: str) -> str:
    return f"Install TeX Live, MacTeX or MiKTeX (on Debian or Ubuntu: {_PACKAGES[engine]}). {_WITHOUT_TEX}."
