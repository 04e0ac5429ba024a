"""Judging a text that stands for a LaTeX file."""

import re

from pac_sym.elaborate.settings import Settings
from pac_sym.judge.judging import judge
from pac_sym.reading import read_document
from pac_sym.reading.failures import INTERNAL_ERROR


def findings(text):
    """A step on which the checker fails is `unknown`, which would pass for caution."""
    found = judge(read_document("note.tex", text=text.encode()), Settings())
    assert not [notice for notice in found.notices if notice.code == INTERNAL_ERROR]
    return found


def step_after(words, step):
    return findings(rf"{words} \[ {step} \]").steps[-1]


def status(words, step):
    return step_after(f"{words} Then", step).status


def is_established(step):
    """A step about means is at best conditional on their existence."""
    is_existence = step.status == "conditional" and all(
        re.fullmatch(r"E\[.*\] exists", n) for n in step.needs
    )
    return step.status == "proved" or is_existence
