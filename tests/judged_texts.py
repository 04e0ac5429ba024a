"""Judging a text that stands for a LaTeX file."""

from pac_sym.elaborate.settings import Settings
from pac_sym.judge.judging import judge
from pac_sym.reading import read_document


def findings(text):
    return judge(read_document("note.tex", text=text.encode()), Settings())


def status(words, step):
    return findings(rf"{words} Then \[ {step} \]").steps[-1].status
