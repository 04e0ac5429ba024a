"""What is kept from one reading of a document for the next."""

from dataclasses import dataclass

from pac_sym.editor.documents import read_unsaved
from pac_sym.elaborate.shapes import shown
from pac_sym.judge.judging import elaborated
from pac_sym.reuse import updated
from pac_sym.terms import Symbol

FILE = "untitled.tex"


def passages(text):
    return elaborated(*read_unsaved(FILE, {FILE: text})).notation.text


def test_only_the_edited_sentence_is_parsed_again():
    before = passages("Let $x > 0.5$ be real.\nThen $x + 1 > 1$.\nSo $y = 2$.")
    after = passages("Let $x > 0.5$ be real.\nThen $x + 1.5 > 1$.\nSo $y = 2$.")
    assert [old is new for old, new in zip(before, after, strict=True)][:2] == [True, False]


def test_equal_terms_keep_their_own_spelling():
    x = Symbol("x")()
    assert [shown(x > 0, ""), shown((x > 0).styled(""), "")] == ["x > 0", "0 < x"]


def test_a_record_is_copied_only_if_a_field_is_another_object():
    @dataclass
    class Record:
        parts: tuple | None

    record = Record((part := [],))
    assert updated(record, parts=(part,)) is record
    assert updated(record, parts=([],)).parts[0] is not part
    assert updated(Record(None), parts=()).parts == ()
