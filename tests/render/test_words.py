"""A user's words stay words in every format, and the catalogues are whole."""

import html
import re
from html.parser import HTMLParser

import pytest
from derivation_files import write
from markdown_it import MarkdownIt
from typesetting import SIX, compiled, document, handout, needs_tex

from pac_sym.api.load import records_of
from pac_sym.reading.notation_file import read_notation
from pac_sym.record import Assumption, Definition, Prose, Section
from pac_sym.render.language import Language, catalogue
from pac_sym.search import ideas
from pac_sym.search.table import table_without

WORDS = r"50% & <b> #1 {x} $y$ \input{z} [a](b) *c* a--b &lt; {0} café"
PLACES = 9  # the two titles, a meaning, a heading, prose, a source (twice), a reason, the table
OTHER_LANGUAGES = ["th", "zh"]


def with_words(folder, words, layout, more=""):
    body = f"""
        words = {words!r}
        proof._title = words
        proof.assume(a > 0, meaning=words)
        proof.section(words)
        proof.say(words, {more!r})
        proof.cite(Function("f")(a) > 0, words)
        proof.conclude(proof.have(a + 1 > 1, words))
        """
    (folder / "own.toml").write_text(f"[meanings]\na = '{words}'", encoding="utf-8")
    return document([write(folder, body)], layout, title=words, notation=read_notation(folder / "own.toml"))


def squeezed(text):
    return "".join(text.split())


def visible(page):
    """The text of a page's body, and its tags."""
    text, tags = [], set()

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.add(tag)

        def handle_data(self, data):
            text.append(data)

    Reader().feed(page.split("<body>")[-1])
    return "".join(text), tags


@needs_tex
@pytest.mark.parametrize("layout", ["latex", "beamer"])
def test_words_in_latex(tmp_path, layout):
    source = with_words(tmp_path, WORDS, layout, "ε ≤ δ ~ ^ _ ` R̂ x₁ ∈ ℝ ≫ e⁻¹ ∅")
    assert "fontspec" not in source
    count = squeezed(compiled(tmp_path, handout(source))).count(squeezed(WORDS)[:-4])
    assert count == PLACES if layout == "latex" else count > PLACES  # a title is on several slides


@pytest.mark.parametrize("layout", ["html", "markdown"])
def test_words_in_a_browser(tmp_path, layout):
    source = with_words(tmp_path, WORDS, layout)
    page = MarkdownIt().enable("table").render(source) if layout == "markdown" else source
    text, tags = visible(page)
    assert text.count(WORDS) == PLACES and not tags & {"b", "a", "em"}
    assert layout == "html" or "$y$" not in html.unescape(page)  # MathJax would typeset it


@pytest.mark.parametrize("start", ["1. One", "- two", "# three", "> four", "    five", "===", "<!-- six"])
def test_prose_does_not_start_a_block_of_markdown(tmp_path, start):
    path = write(tmp_path, f"proof.say({start!r})\nproof.conclude(a < exp(a))")
    assert f"<p>{html.escape(start.strip())}</p>" in MarkdownIt().render(document([path], "markdown"))


@needs_tex
def test_a_users_own_scripts_compile(tmp_path):
    words = "ทดลอง 试验 テスト 시험 Проверка δοκιμή thử nghiệm «þorn» 50% & <b>"
    source = with_words(tmp_path, words, "latex", "בדיקה שנייה تجربة ثانية")
    assert source.startswith("% !TeX program = xelatex")
    text = squeezed(compiled(tmp_path, source))
    assert all(text.count(word) == PLACES for word in ("ทดลอง", "试验", "Проверка", "δοκιμή", "50%&<b>"))


@pytest.mark.parametrize("lang", OTHER_LANGUAGES)
def test_a_catalogue_has_every_message_with_its_places(lang):
    english, own = catalogue("en"), catalogue(lang)
    assert own["words"].keys() == english["words"].keys()
    assert own["phrases"].keys() == english["phrases"].keys()
    named = [rule.idea for rule in table_without().rules if rule.idea and not rule.is_theorem]
    assert [title for title in (*ideas.TITLES, *named) if title not in own["facts"]] == []
    pairs = [(english["words"][key], words) for key, words in own["words"].items()] + list(
        own["prose"].items()
    )
    pairs += [(english["phrases"][key], words) for key, words in own["phrases"].items()]
    assert [
        pair for pair in pairs if len({frozenset(re.findall(r"\{\d\}", words)) for words in pair}) > 1
    ] == []


@pytest.mark.parametrize("lang", OTHER_LANGUAGES)
def test_no_prose_of_the_six_theorems_has_lost_its_translation(lang):
    language, english = Language(lang), Language("en")
    for record in records_of(SIX):
        lines = [(record.title,), *((step.reason.note,) for step in record.steps)]
        for entry in (*record.setting, *record.entries):
            lines += [entry.pieces] if isinstance(entry, Prose) else []
            lines += [(entry.title,)] if isinstance(entry, Section) else []
            lines += [(entry.meaning,)] if isinstance(entry, Assumption | Definition) else []
        assert [line for line in lines if line != ("",) and language.prose(line) == english.prose(line)] == []


@pytest.mark.parametrize("lang", OTHER_LANGUAGES)
def test_reasons_lemmas_and_the_table_have_no_english_left(lang):
    text = document(SIX, "text", lang=lang, detail="full").split(Language(lang).word("foundations"))[0]
    assert set(re.findall(r"\b[a-z]{3,}", text)) <= {"exp", "min", "max", "cosh", "sinh"}


def test_prose_with_no_translation_stays_english(tmp_path):
    path = write(tmp_path, "proof.say('Look at', a, 'first.')\nproof.conclude(a < exp(a))")
    text = document([path], "text", lang="zh")
    assert "定理 (A test)" in text and "Look at a first. 我们有" in text
