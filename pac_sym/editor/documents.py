"""Reading an editor's text as `check` would read it once saved."""

import os
from collections.abc import Mapping
from pathlib import Path

from pac_sym.api.check_settings import Project, project_of
from pac_sym.elaborate.settings import Settings
from pac_sym.reading import read_document
from pac_sym.reading.document import Document
from pac_sym.reading.sources import with_unsaved


def file_of(path: str) -> str:
    """One name for each file. A text that has never had a file has a name that is no absolute path."""
    return os.path.realpath(path) if os.path.isabs(path) else path


def read_unsaved(file: str, texts: Mapping[str, str]) -> tuple[Document, Settings]:
    has_place = os.path.isabs(file)
    project = project_of(Path(file)) if has_place else Project()
    text = None if has_place else texts[file].encode(errors="replace")
    with with_unsaved(texts):
        return read_document(file, text=text, preambles=project.preambles), project.settings
