"""Prose in each language that has a lexicon, and in some that have none."""

import tomllib
import unicodedata
from importlib.resources import files

import pytest
from judged_texts import findings, is_established

from pac_sym.elaborate.lexicon import Lexicon, languages, lexicon_of
from pac_sym.reading import read_document

STEPS = {
    "hypothesis": r"\[ u^2 > 3u \]",
    "case": r"\[ u^2 > 3u \]",
    "positive": r"\[ u + u^3 > 0 \]",
    "independent": r"\[ \mathbb{E}[XY] = \mathbb{E}[X]\mathbb{E}[Y] \]",
    "mean": r"\[ \mathbb{E}[3X+1] = 3c+1 \]",
    "commuting": r"\[ (X+Y)^2 = X^2+2XY+Y^2 \]",
}
UNDERSTOOD = {
    "de": [
        ("hypothesis", "Sei $u>3$. Dann gilt"),
        ("hypothesis", "Wir nehmen an, dass $u>3$ ist. Daraus folgt"),
        ("case", "Falls $u>3$, so ist"),
        ("positive", "Sei $u$ eine positive reelle Zahl. Dann ist"),
        ("independent", "Seien $X$ und $Y$ unabhängige Zufallsvariablen. Dann gilt"),
        ("mean", "Sei $X$ eine Zufallsvariable mit Erwartungswert $c$. Dann ist"),
        ("commuting", "Seien $X$ und $Y$ reelle Zahlen. Dann gilt"),
    ],
    "es": [
        ("hypothesis", "Supongamos que $u>3$. Entonces"),
        ("case", "Si $u>3$, entonces"),
        ("positive", "Sea $u$ un número real positivo. Entonces"),
        ("independent", "Sean $X$ y $Y$ variables aleatorias independientes. Se tiene que"),
        ("mean", "Sea $X$ una variable aleatoria con media $c$. Entonces"),
        ("commuting", "Sean $X$ y $Y$ números reales. Entonces"),
    ],
    "fr": [
        ("hypothesis", "Supposons que $u>3$. On a alors"),
        ("case", "Si $u>3$, alors"),
        ("positive", "Soit $u$ un réel strictement positif. Alors"),
        ("independent", "Soient $X$ et $Y$ deux variables aléatoires indépendantes. Alors"),
        ("mean", "Soit $X$ une variable aléatoire d’espérance $c$. Alors"),
        ("commuting", "Soient $X$ et $Y$ des nombres réels. Alors"),
    ],
    "ru": [
        ("hypothesis", "Пусть $u>3$. Тогда"),
        ("hypothesis", "Предположим, что $u>3$. Отсюда получаем"),
        ("case", "Если $u>3$, то"),
        ("positive", "Пусть $u$ — положительное число. Тогда"),
        ("independent", "Пусть $X$ и $Y$ — независимые случайные величины. Тогда"),
        ("mean", "Пусть $X$ — случайная величина со средним $c$. Тогда"),
        ("commuting", "Пусть $X$ и $Y$ — вещественные числа. Тогда"),
    ],
    "th": [
        ("hypothesis", "สมมติว่า $u>3$ จะได้ว่า"),
        ("case", "ถ้า $u>3$ แล้ว"),
        ("positive", "ให้ $u$ เป็นจำนวนจริงบวก จะได้"),
        ("independent", "ให้ $X$ และ $Y$ เป็นตัวแปรสุ่มที่เป็นอิสระต่อกัน ดังนั้น"),
        ("mean", "ให้ $X$ เป็นตัวแปรสุ่มที่มีค่าเฉลี่ย $c$ จะได้ว่า"),
        ("commuting", "ให้ $X$ และ $Y$ เป็นจำนวนจริง จะได้"),
    ],
    "zh": [
        ("hypothesis", "设 $u>3$，则"),
        ("hypothesis", "假設 $u>3$。於是"),
        ("case", "若 $u>3$，则"),
        ("case", "当 $u>3$ 时，有"),
        ("positive", "设 $u$ 为正实数，则"),
        ("independent", "设 $X$ 和 $Y$ 是相互独立的随机变量，则"),
        ("mean", "设 $X$ 是均值为 $c$ 的随机变量，则"),
        ("commuting", "设 $X$ 和 $Y$ 为实数，则"),
    ],
}
NOT_IMPLIED = {
    "de": [
        ("hypothesis", "Wir setzen nicht voraus, dass $u>3$. Dann gilt"),
        ("positive", "Sei $u$ eine nichtnegative Zahl. Dann ist"),
        ("positive", "Sei $u$ der Logarithmus einer positiven Zahl. Dann ist"),
        ("independent", "Seien $X$ und $Y$ linear unabhängige Zufallsvariablen. Dann gilt"),
        ("independent", "Seien $X$ und $Y$ keine unabhängigen Zufallsvariablen. Dann gilt"),
        ("commuting", "Seien $X$ und $Y$ reelle Dreiecksmatrizen. Dann gilt"),
        ("commuting", "Seien $X$ und $Y$ zwei Scherungen. Dann gilt"),
    ],
    "es": [
        ("hypothesis", "No suponemos que $u>3$. Entonces"),
        ("positive", "Sea $u$ un número no negativo. Entonces"),
        ("positive", "Sea $u$ el logaritmo de un número positivo. Entonces"),
        ("independent", "Sean $X$ y $Y$ variables aleatorias independientes dado $Z$. Entonces"),
        ("independent", "Las variables aleatorias $X$ y $Y$ no son independientes. Entonces"),
        ("commuting", "Sean $X$ y $Y$ matrices reales. Entonces"),
        ("commuting", "Sean $X$ y $Y$ matrices ortogonales de números reales. Entonces"),
    ],
    "fr": [
        ("hypothesis", "On n'a pas forcément $u>3$. Alors"),
        ("hypothesis", "On a soit $u<0$, soit $u>3$. Alors"),
        ("positive", "Soit $u$ un réel positif. Alors"),
        ("independent", "Soient $X$ et $Y$ des variables aléatoires indépendantes sachant $Z$. Alors"),
        ("independent", "Les variables aléatoires $X$ et $Y$ ne sont pas indépendantes. Alors"),
        ("commuting", "Soient $X$ et $Y$ des matrices triangulaires à coefficients réels. Alors"),
    ],
    "ru": [
        ("hypothesis", "Мы не предполагаем, что $u>3$. Тогда"),
        ("positive", "Пусть $u$ — неотрицательное число. Тогда"),
        ("positive", "Пусть $u$ — логарифм положительного числа. Тогда"),
        ("independent", "Пусть $X$ и $Y$ — условно независимые случайные величины. Тогда"),
        ("independent", "Случайные величины $X$ и $Y$ не являются независимыми. Тогда"),
        ("commuting", "Пусть $X$ и $Y$ — вещественные матрицы. Тогда"),
        ("commuting", "Пусть $X$ и $Y$ — матрицы вероятностей. Тогда"),
    ],
    "th": [
        ("hypothesis", "เราไม่ได้สมมติว่า $u>3$ จะได้ว่า"),
        ("positive", "ให้ $u$ เป็นจำนวนจริงที่ไม่เป็นลบ จะได้"),
        ("positive", "ให้ $u$ เป็นลอการิทึมของจำนวนจริงบวก จะได้"),
        ("independent", "ให้ $X$ และ $Y$ เป็นตัวแปรสุ่มที่ไม่เป็นอิสระต่อกัน ดังนั้น"),
        ("independent", "ให้ $X$ และ $Y$ เป็นตัวแปรสุ่มที่เป็นอิสระต่อกันเมื่อกำหนด $Z$ ดังนั้น"),
        ("commuting", "ให้ $X$ และ $Y$ เป็นเมทริกซ์ความน่าจะเป็น จะได้"),
    ],
    "zh": [
        ("hypothesis", "我们不假设 $u>3$，则"),
        ("positive", "设 $u$ 为非负实数，则"),
        ("positive", "设 $u$ 为正数的相反数，则"),
        ("positive", "设 $u$ 为正数的误差，则"),
        ("independent", "设随机变量 $X$ 和 $Y$ 不独立，则"),
        ("independent", "设随机变量 $X$ 和 $Y$ 条件独立，则"),
        ("independent", "设随机变量 $X$、$Y$ 与 $Z$ 独立，则"),
        ("independent", "给定 $Z$ 时，随机变量 $X$ 和 $Y$ 独立。于是"),
        ("commuting", "设 $X$ 和 $Y$ 为正交矩阵，则"),
    ],
}
# Technical prose, most of which is no declaration.
PROSE = {
    "en": [
        "A deeper network overfits less than one would expect.",
        "Hence the die is fair.",
        "Use Łojasiewicz.",
    ],
    "de": [
        "Ein tieferes Netz passt sich den Trainingsdaten besser an, verallgemeinert aber schlechter.",
        "Die Laufzeit des Verfahrens wächst polynomiell in der Dimension.",
    ],
    "es": [
        "Una red más profunda se ajusta mejor a los datos, pero generaliza peor.",
        "El tiempo de ejecución del método crece polinómicamente con la dimensión.",
    ],
    "fr": [
        "Un réseau plus profond s'ajuste mieux aux données, mais généralise moins bien.",
        "Le temps d'exécution de l'algorithme croît polynomialement avec la dimension.",
    ],
    "ru": [
        "Глубокая сеть лучше запоминает примеры, но хуже обобщает.",
        "Время работы растёт полиномиально.",
    ],
    "th": ["โครงข่ายที่ลึกกว่าจดจำข้อมูลได้ดีกว่า", "เวลาทำงานของ algorithm เติบโตแบบพหุนาม"],
    "zh": ["更深的网络更容易记住训练数据，泛化却更差。", "演算法的執行時間隨維度呈多項式增長。"],
}
NO_LEXICON = {
    "Italian": "Sia $u$ un numero reale positivo. Allora si ha",
    "Italian, a case": "Se $u>0$, la tesi segue e si ha che",
    "Portuguese": "Seja $u$ um número real positivo. Então",
    "Portuguese, a case": "Para todo $u$ positivo, temos que",
    "Catalan": "Sigui $u$ un nombre real positiu. Aleshores",
    "Dutch": "Zij $u$ een positief getal. Dan is",
    "Polish": "Niech $u$ będzie liczbą dodatnią. Wtedy",
    "Ukrainian": "Нехай $u$ — додатне число. Тоді",
    "Bulgarian": "Нека $u$ е положително число. Тогава",
    "Japanese": "$u$ を正の実数とする。このとき",
    "Korean": "$u$ 를 양의 실수라고 하자. 그러면",
}


def document(text):
    return read_document("note.tex", text=text.encode())


def last_step(words, step):
    return findings(f"{words} {STEPS[step]}").steps[-1]


def table(language):
    return tomllib.loads(
        (files("pac_sym.elaborate.lexicon") / f"{language}.toml").read_text(encoding="utf-8")
    )


def rows(texts):
    return [row for each in texts.values() for row in each]


@pytest.mark.parametrize(("step", "words"), rows(UNDERSTOOD))
def test_words_that_are_understood_prove_the_step(step, words):
    assert is_established(last_step(words, step))


@pytest.mark.parametrize(("step", "words"), rows(NOT_IMPLIED))
def test_words_that_do_not_imply_the_step_do_not_prove_it(step, words):
    assert not is_established(last_step(words, step))


@pytest.mark.parametrize(("language", "text"), [(key, text) for key in PROSE for text in PROSE[key]])
def test_prose_is_read_in_its_own_language(language, text):
    lexicon, is_known = lexicon_of(document(text))
    assert is_known
    assert lexicon.languages[0] == language


@pytest.mark.parametrize("language", NO_LEXICON)
def test_a_language_with_no_lexicon_proves_nothing_from_prose(language):
    assert not lexicon_of(document(NO_LEXICON[language]))[1]
    assert last_step(NO_LEXICON[language], "positive").status != "proved"


def test_every_lexicon_is_tried_here():
    assert set(languages()) == set(PROSE) == {"en", *UNDERSTOOD} == {"en", *NOT_IMPLIED}


@pytest.mark.parametrize("language", languages())
def test_a_lexicon_has_the_english_classes_and_once_each(language):
    keys = [(group, name) for group, classes in table(language).items() for name in classes]
    assert set(keys) == {(group, name) for group, classes in table("en").items() for name in classes}
    assert all(table(language)["opening"].values())
    assert len({name for _, name in keys}) == len(keys)


@pytest.mark.parametrize("language", languages())
def test_every_phrase_can_be_matched(language):
    lexicon = Lexicon(language)
    lost = [
        (name, phrase)
        for classes in table(language).values()
        for name, phrases in classes.items()
        for phrase in map(str.strip, phrases.split(","))
        if phrase and [name in word for word in lexicon.words(phrase.replace("*", "zz"))] != [True]
    ]
    assert not lost


@pytest.mark.parametrize(
    ("language", "text", "name"),
    [
        ("fr", "N’est", "negation"),
        ("fr", unicodedata.normalize("NFD", "indépendantes"), "independent"),
        ("ru", "Возьмём", "define"),
        ("ru", "такое, что", "where"),
        ("zh", "不等式", "procedure"),
        ("zh", "非负", "nonnegative"),
        ("th", "แต่ละ", "arbitrary"),
    ],
)
def test_a_phrase_is_found_however_it_is_spelt(language, text, name):
    assert name in Lexicon(language).words(text)[0]
