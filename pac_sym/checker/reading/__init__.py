"""Reads LaTeX, Markdown, notebooks and plain text into documents."""

from pac_sym.checker.reading.project import documents_in
from pac_sym.checker.reading.reader import read_document

__all__ = ["documents_in", "read_document"]
