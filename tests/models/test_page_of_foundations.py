import runpy
from pathlib import Path

import pytest

from pac_sym.catalogue import built_in_files
from pac_sym.kernel import AXIOMS

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "reference/foundations.md").read_text(encoding="utf-8")


@pytest.mark.thorough
def test_the_page_is_current():
    generator = runpy.run_path(str(DOCS / "make_foundations.py"))
    assert PAGE == generator["page"](), "run `python docs/make_foundations.py`"


def test_it_names_every_axiom_and_theorem():
    assert [name for name in AXIOMS if f"\n| `{name}` |" not in PAGE] == []
    assert [name for name in built_in_files() if f"\n| `{name}` " not in PAGE] == []
