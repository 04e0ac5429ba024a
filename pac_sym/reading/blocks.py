"""What the names of environments, fences and sectioning commands mean."""

import re
from typing import Literal

BlockKind = Literal["theorem", "proof", "definition", "other"]


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


def commands(text: str) -> frozenset[str]:
    return frozenset("\\" + name for name in text.split())


_DISPLAYS = names(
    "equation align alignat flalign xalignat xxalignat gather multline eqnarray displaymath IEEEeqnarray "
    "dmath empheq"
)
DISPLAY_ENVIRONMENTS = _DISPLAYS | {name + "*" for name in _DISPLAYS}
# These belong inside a formula, but MathJax takes them bare.
INNER_ENVIRONMENTS = names("aligned alignedat gathered split multlined")
MATH_ENVIRONMENTS = DISPLAY_ENVIRONMENTS | INNER_ENVIRONMENTS | {"math"}
ENVIRONMENTS_WITH_COLUMNS = names("alignat alignedat xalignat xxalignat IEEEeqnarray empheq")
HIDDEN_ENVIRONMENTS = names(
    "comment verbatim verbatim* Verbatim lstlisting minted tikzpicture tikzcd pgfpicture picture pspicture "
    "thebibliography"
)
SECTION_LEVELS = {
    "\\part": 1,
    "\\chapter": 1,
    "\\section": 2,
    "\\subsection": 3,
    "\\subsubsection": 4,
}

_WORDS: dict[BlockKind, str] = {
    "proof": """proof proofof proofsketch pf prf solution soln sol answer beweis lösung preuve démonstration
        demostración demostracion prueba solución demonstração prova dimostrazione bewijs dowód доказательство
        решение 证明 證明 証明 증명 พิสูจน์ บทพิสูจน์""",
    "theorem": """theorem thm theo lemma lem corollary cor coro corol proposition prop prp claim clm fact
        observation obs conjecture conj cnj property criterion satz korollar folgerung behauptung hilfssatz
        théorème theoreme lemme corollaire teorema lema corolario corolário corollario proposición proposicion
        proposição proposizione stelling twierdzenie теорема лемма следствие утверждение предложение 定理 引理
        推论 推論 命题 命題 補題 정리 ทฤษฎีบท บทตั้ง""",
    "definition": """definition defn def defi dfn notation assumption assump asm axiom hypothesis condition
        définition definición definicion definição definizione definitie definicja annahme определение 定义
        定義 假设 정의 นิยาม บทนิยาม""",
    "other": """example exm ex exa remark rem rmk exercise exr problem question algorithm alg beispiel
        bemerkung aufgabe exemple remarque exercice ejemplo ejercicio observación exemplo esempio пример
        замечание задача 例 例子 ตัวอย่าง""",
}
_KIND_OF_WORD = {word: kind for kind, words in _WORDS.items() for word in words.split()}
_DECORATION = re.compile(r"^(?:prf:|my|named|unnumbered)|(?:env|box)$")


def block_kind(name: str) -> BlockKind | None:
    """The kind of block that a name or a title stands for, as in `lemma*`, `prf:proof` or `Main Theorem`."""
    for word in re.split(r"[\s\d*._()-]+", name.lower()):
        if kind := _KIND_OF_WORD.get(word) or _KIND_OF_WORD.get(_DECORATION.sub("", word)):
            return kind
    return None


_ABBREVIATIONS = {
    short: name
    for name, shorts in {
        "Theorem": "thm theo", "Lemma": "lem", "Corollary": "cor coro corol", "Proposition": "prop prp",
        "Claim": "clm", "Observation": "obs", "Conjecture": "conj cnj", "Definition": "defn def defi dfn",
        "Assumption": "assump asm", "Example": "exm ex exa", "Remark": "rem rmk", "Exercise": "exr",
        "Algorithm": "alg", "Proof": "pf prf proofof", "Proof sketch": "proofsketch", "Solution": "sol soln",
    }.items()
    for short in shorts.split()
}  # fmt: skip


def block_name(name: str, declared: str = "") -> str:
    """What stands at the head of a block: the name that `\\newtheorem` declared, or a word of its own."""
    words = (_DECORATION.sub("", word) for word in re.split(r"[\s\d*._()-]+", name.lower()))
    word = next((word for word in words if word in _KIND_OF_WORD), name.rstrip("*"))
    declared = " ".join(re.sub(r"\\[A-Za-z]+|\\.|[{}~]", "", declared).split())
    return (declared or _ABBREVIATIONS.get(word, word.capitalize())) + "*" * name.endswith("*")


_OF_RESULTS = re.compile(
    r"\b(?:proofs?|prov\w+|show\w*|why|that|claim|goal|step|lemma|theorem|bound\w*|inequality|identity)\b"
    r"|\b(?:beweis|preuve|demostraci|доказ)|证明|พิสูจน์|\?",
    re.IGNORECASE,
)


def names_a_result(title: str) -> bool:
    """Whether a formula in this title may be what is to be shown, rather than the case at hand."""
    return bool(_OF_RESULTS.search(title))
