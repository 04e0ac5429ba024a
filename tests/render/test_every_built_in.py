"""Every shipped derivation, in every format and language. All go into one document, to keep this quick."""

import html
import re
from xml.etree import ElementTree

import pytest
from derivation_files import NAMES
from markdown_it import MarkdownIt
from typesetting import compiled, document, handout, hosted, needs_tex

from pac_sym.render import symbols as symbols_module
from pac_sym.render.language import Language, catalogue
from pac_sym.render.options import EXERCISES, LANGUAGES

DETAILS = dict(zip(LANGUAGES, ["full", "normal", "brief"], strict=True))

pytestmark = pytest.mark.thorough


def has_all_theorems(text, lang):
    # pdftotext reorders Thai marks, so for Thai only the consonants are compared.
    word = re.escape(re.sub("[\u0e30-\u0e4e]", "", Language(lang).word("theorem")))
    numbers = re.findall(rf"{word}\s?(\d+)", re.sub("[\u0e30-\u0e4e]", "", text))
    return set(map(int, numbers)) == set(range(1, len(NAMES) + 1))


@needs_tex
@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("layout", ["latex", "beamer"])
def test_pages_and_slides(tmp_path, layout, lang):
    source = document(NAMES, layout, lang=lang)
    assert has_all_theorems(compiled(tmp_path, handout(source)), lang)
    if (layout, lang) == ("beamer", "en"):
        statements = re.findall(r"\[shrink\]\{Theorem (\d+)(?!.*\{Proof)", source)
        assert statements == [str(k + 1) for k in range(len(NAMES))]  # each is on one slide


@needs_tex
@pytest.mark.parametrize("lang", LANGUAGES)
def test_fragments_at_each_level_of_detail(tmp_path, lang):
    text = compiled(tmp_path, hosted(document(NAMES, "fragment", lang=lang, detail=DETAILS[lang])))
    assert f"{len(NAMES)} (" in text


def test_each_theorem_that_is_used_comes_earlier_and_is_cited_by_number():
    text = " ".join(document(NAMES, "text").split())
    assert "By Theorem" in text and "By the theorem" not in text
    assert text.index("(Hoeffding’s inequality).") < text.index("(The empirical risk concentrates).")


def test_the_glossary_is_translated():
    meanings = {words for symbols in symbols_module._glossary().values() for words in symbols.values()}
    assert all(meanings <= catalogue(lang)["prose"].keys() for lang in LANGUAGES if lang != "en")


@needs_tex
def test_exercises(tmp_path):
    assert has_all_theorems(compiled(tmp_path, document(NAMES, "latex", sheets=(EXERCISES,))), "en")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_markdown_leaves_every_formula_as_it_is(lang):
    source = document(NAMES, "markdown", lang=lang, detail=DETAILS[lang])
    page = html.unescape(MarkdownIt().enable(["table", "strikethrough"]).render(source))
    formula = re.compile(r"\$\$.*?\$\$|\$.*?\$", re.DOTALL)
    assert formula.findall(page) == formula.findall(source) != []
    assert has_all_theorems(source, lang) and r"\operatorname" not in source  # which GitHub forbids
    assert set(re.findall(r'href="#(.*?)"', page)) <= set(re.findall(r'id="(.*?)"', page))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_web_page_is_typeset_and_needs_nothing(lang):
    page = document(NAMES, "html", lang=lang, detail=DETAILS[lang])
    body = ElementTree.fromstring(page[page.index("<body>") : page.index("</html>")].replace("<wbr>", ""))
    assert has_all_theorems("".join(body.itertext()), lang) and "\\" not in "".join(body.itertext())
    assert body.find(".//mfrac") is not None and not re.search(r"<script|<link|src=|url\(|@import", page)
    assert {link.get("href")[1:] for link in body.iter("a")} <= {part.get("id") for part in body.iter()}
