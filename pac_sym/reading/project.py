"""How files belong together: which to check, and where a chapter's macros are kept."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from pac_sym.errors import InputError
from pac_sym.reading.collector import Collector
from pac_sym.reading.definitions import DEFINITION_PATTERN
from pac_sym.reading.expander import Expander
from pac_sym.reading.files import MARKDOWN_SUFFIXES, Files, enclosing_folders, find_included, identity
from pac_sym.reading.limits import MAX_CHARACTERS, MAX_INCLUDE_DEPTH
from pac_sym.reading.markdown import scan_markdown
from pac_sym.reading.site_macros import learn_site_macros
from pac_sym.reading.sources import Source, is_regular_file, load, unsaved_text

LATEX_SUFFIXES = (".tex", ".ltx", ".sty", ".cls")
DOCUMENT_SUFFIXES = (".tex", ".ltx", ".ipynb", ".txt", *MARKDOWN_SUFFIXES)
_GENERATED_FOLDERS = ("node_modules", "_build", "_site", "_book", "_freeze", "site-packages", "__pycache__")
_SITE_SETTINGS = ("_config.yml", "_quarto.yml", "myst.yml")
_NAMED_FOR_MACROS = re.compile(r"macro|preamble|header|def(?:s|initions)|commands|notation|shortcuts", re.I)
_MACRO_FOLDERS = ("macro", "macros", "preamble", "preambles", "sty", "style", "styles")
_COMMENT = re.compile(r"(?<!\\)%.*")
_INCLUSION = re.compile(
    r"\\(?:input|include|subfile)\s*\{([^{}\n]+)\}|\\input[ \t]+([^\s{}\\]+)"
    r"|\\(?:sub)?(?:import|inputfrom|includefrom)\{([^{}\n]*)\}\{([^{}\n]+)\}"
)
_QUARTO_INCLUSION = re.compile(r"^\{\{< *include +[\"'/]*([^\s>\"']+)", re.MULTILINE)
_NAMED_PARENT = re.compile(
    r"%[ \t]*![ \t]*TEX[ \t]+root[ \t]*=[ \t]*(.+)|\\documentclass\[([^\[\]\n]+)\]\{subfiles\}", re.IGNORECASE
)
_SET_UP = re.compile(DEFINITION_PATTERN + r"|\\usepackage")
_OWN_PREAMBLE = re.compile(r"^[^%\n]*\\documentclass", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class _Outline:
    included_names: tuple[str, ...] = ()
    has_preamble: bool = False
    may_be_macro_file: bool = False


def _outline(path: Path, encoding: str) -> _Outline:
    """A neighbour that cannot be read says nothing about the document."""
    if (text := unsaved_text(path)) is not None:
        return _outline_of_text(identity(path), text) if len(text) <= MAX_CHARACTERS else _Outline()
    try:
        status = path.stat()
        if status.st_size > MAX_CHARACTERS:
            return _Outline()
        return _outline_of_version(identity(path), encoding, status.st_mtime_ns, status.st_size)
    except (OSError, InputError):
        return _Outline()


@lru_cache(maxsize=4096)
def _outline_of_version(path: str, encoding: str, modified: int, size: int) -> _Outline:
    return _outline_of_text(path, load(Path(path), encoding).text)


def _outline_of_text(path: str, text: str) -> _Outline:
    if not path.lower().endswith(LATEX_SUFFIXES):
        return _Outline(tuple(_QUARTO_INCLUSION.findall(text)))
    text = _COMMENT.sub("", text)
    names = (os.path.join(*filter(None, groups)).strip() for groups in _INCLUSION.findall(text))
    return _Outline(
        tuple(names),
        "\\documentclass" in text,
        "\\begin{document}" not in text and bool(_SET_UP.search(text)),
    )


def _included(path: Path, encoding: str, stem: str = "") -> set[str]:
    names = (name for name in _outline(path, encoding).included_names if stem in name)
    found = (find_included(name, ".tex", enclosing_folders(path)) for name in names)
    return {identity(file) for file in found if file} - {identity(path)}


def _holds_only_macros(path: Path, encoding: str) -> bool:
    if not _outline(path, encoding).may_be_macro_file:
        return False
    files = Files(path, encoding)
    try:
        tokens = Expander(files).expand_file(files.load(path))
    except InputError:
        return False
    return not any(token.kind in ("dollar", "begin") or token.text in ("\\[", "\\(") for token in tokens)


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []


def _latex_files(folder: Path) -> list[Path]:
    return [
        path for path in _entries(folder) if path.suffix.lower() in LATEX_SUFFIXES and is_regular_file(path)
    ]


def _parent(path: Path, encoding: str) -> Path | None:
    """The outermost file nearby that pulls this one in, perhaps through others."""
    lineage = [path]
    while len(lineage) < MAX_INCLUDE_DEPTH and not (
        lineage[1:] and _outline(lineage[-1], encoding).has_preamble
    ):
        child, known = lineage[-1], set(map(identity, lineage))
        parents = (
            file
            for folder in enclosing_folders(child)
            for file in _latex_files(folder)
            if identity(child) in _included(file, encoding, child.stem) and identity(file) not in known
        )
        if (parent := next(parents, None)) is None:
            break
        lineage.append(parent)
    return lineage[-1] if lineage[1:] else None


def _macro_files(path: Path, encoding: str) -> Iterator[Path]:
    """Those of the nearest folder that has any. Away from the document, a file's name must say what it is."""
    for distance, folder in enumerate(enclosing_folders(path)):
        candidates = [
            file
            for file in _latex_files(folder)
            if distance == 0 or file.suffix == ".sty" or _NAMED_FOR_MACROS.search(file.stem)
        ]
        for entry in _entries(folder):
            if entry.name.lower() in _MACRO_FOLDERS:
                candidates += _latex_files(entry)
        others = (file for file in candidates if identity(file) != identity(path))
        found = [file for file in others if not _outline(file, encoding).has_preamble]
        if found := [file for file in found if _holds_only_macros(file, encoding)]:
            yield from sorted(found, key=lambda file: file.suffix == ".tex")
            return


def inherit_latex_macros(source: Source, expander: Expander, *, may_guess: bool) -> None:
    """Gives a chapter the macros of its parent file or, if it has none, of the macro files near it."""
    path, files = Path(source.path), expander.files
    named = _NAMED_PARENT.search(source.text)
    parent = find_included((named[1] or named[2]).strip(), ".tex", [path.parent]) if named else None
    if parent is None or identity(parent) == identity(path):
        if _OWN_PREAMBLE.search(source.text):
            return
        parent = _parent(path, files.encoding)
    if parent:
        files.start_folders.append(parent.parent)
        expander.learn_macros(files.load(parent), up_to=path)
    elif may_guess:
        for file in _macro_files(path, files.encoding):
            expander.learn_macros(files.load(file), up_to=path)


def inherit_markdown_macros(path: Path, expander: Expander) -> None:
    files = expander.files
    if path.suffix.lower() in (".rmd", ".qmd"):
        for file in _latex_files(path.parent):
            if _NAMED_FOR_MACROS.search(file.stem) and _holds_only_macros(file, files.encoding):
                expander.learn_macros(files.load(file))
    index = path.parent / "index.Rmd"  # bookdown joins the chapters, and this one comes first
    if path.suffix.lower() == ".rmd" and is_regular_file(index) and identity(index) != identity(path):
        with expander.quietly():
            scan_markdown(files.load(index), Collector(expander), "pandoc")
    for folder in enclosing_folders(path):
        if settings := [folder / name for name in _SITE_SETTINGS if is_regular_file(folder / name)]:
            for file in settings:
                learn_site_macros(files.load(file).text, expander)
            return


def _documents_under(folder: Path) -> Iterator[Path]:
    for root, subfolders, names in os.walk(folder):
        subfolders[:] = sorted(
            name for name in subfolders if name[0] != "." and name not in _GENERATED_FOLDERS
        )
        paths = (Path(root, name) for name in sorted(names) if name[0] != ".")
        yield from (
            path for path in paths if path.suffix.lower() in DOCUMENT_SUFFIXES and is_regular_file(path)
        )


def documents_in(paths: Iterable[Path | str], encoding: str = "utf-8") -> list[Path]:
    """The files to check, each once. Left out are those that another pulls in, and a folder's macro files."""
    documents: dict[str, Path] = {}
    for path in map(Path, paths):
        if os.path.isdir(path):
            found = [file for file in _documents_under(path) if not _holds_only_macros(file, encoding)]
        elif os.path.exists(path):
            found = [path]
        else:
            raise InputError(f"{path} does not exist.")
        for file in found:
            documents.setdefault(identity(file), file)
    reach = {key: _reach(path, encoding) for key, path in documents.items()}
    pulled_in = {
        other
        for key, reached in reach.items()
        for other in reached
        if key not in reach.get(other, ())  # files in a cycle stay, so that it is reported
    }
    return [path for key, path in documents.items() if key not in pulled_in]


def _reach(main: Path, encoding: str) -> set[str]:
    """Every file that `main` pulls in, directly or not."""
    reached: set[str] = set()
    waiting = [main]
    while waiting:
        current = waiting.pop()
        for name in _outline(current, encoding).included_names:
            file = find_included(name, ".tex", [main.parent, current.parent, *enclosing_folders(main)])
            if file and identity(file) not in reached:
                reached.add(identity(file))
                waiting.append(file)
    return reached
