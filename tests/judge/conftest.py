import pytest

from pac_sym.reading.formulas.lexed import _tokens_and_notes


@pytest.fixture(autouse=True)
def unlexed_formulas():
    """A fault planted in the lexer must be met, whichever tests ran before."""
    _tokens_and_notes.cache_clear()
