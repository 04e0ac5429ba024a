"""An author's words as LaTeX that prints them as typed."""

import re
import unicodedata

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi "
    "chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
_SIGNS = (
    "le ge ne approx in notin subseteq cup cap forall exists infty to Rightarrow Leftrightarrow times cdot "
    "pm sum prod surd wedge vee neg sim epsilon ell gg ll equiv subset supseteq emptyset phi perp "
    "propto circ partial nabla setminus langle rangle lfloor rfloor lceil rceil mapsto "
    "leftarrow Leftarrow int mu"
)
MATHEMATICS = {
    **{c: f"\\{name}" for c, name in zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ", _GREEK.split(), strict=True)},
    **{
        c: f"\\{name}"
        for c, name in zip("≤≥≠≈∈∉⊆∪∩∀∃∞→⇒⇔×·±∑∏√∧∨¬∼ϵℓ≫≪≡⊂⊇∅ϕ⊥∝∘∂∇∖⟨⟩⌊⌋⌈⌉↦←⇐∫µ", _SIGNS.split(), strict=True)
    },
    "−": "-",
    "′": "'",
    **{c: f"^{{{plain}}}" for c, plain in zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿˣ", "0123456789+-nx", strict=True)},
    **{c: f"_{plain}" for c, plain in zip("₀₁₂₃₄₅₆₇₈₉ᵢₘₙₜ", "0123456789imnt", strict=True)},
    **{c: f"\\mathbb{{{plain}}}" for c, plain in zip("ℕℤℚℝℙ𝔼", "NZQRPE", strict=True)},
    "<": "<",
    ">": ">",
    "|": "|",
    "$": r"\$",
    "\\": r"\backslash",
    "{": r"\{",
    "}": r"\}",
}
_TABLE = {
    **{character: f"${formula}$" for character, formula in MATHEMATICS.items()},
    **{character: f"\\{character}" for character in "#%&_"},
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    '"': r"\texttt{\char34}",
    "`": r"\`{}",
    "‘": "`",
    "’": "'",
    "“": "``",
    "”": "''",
    "–": "--",
    "—": "---",
    "…": r"\dots{}",
    "[": "{[}",
    "]": "{]}",
}
_ACCENTS = {"\N{COMBINING CIRCUMFLEX ACCENT}": "^", "\N{COMBINING MACRON}": "=", "\N{COMBINING TILDE}": "~"}
_GREEK_WORD = re.compile("[\u0370-\u03ff\u1f00-\u1fff]{4}")
_LONGEST_WORD = 30


def escape(words: str) -> str:
    """Letters of other scripts are left as they are, for `fonts` to deal with."""
    pieces: list[str] = []
    is_greek, length = bool(_GREEK_WORD.search(words)), 0
    text = unicodedata.normalize("NFC", words)
    for character, following in zip(text, [*text[1:], ""], strict=False):
        length = length + 1 if character.isascii() and not character.isspace() else 0
        if length > _LONGEST_WORD and length % 10 == 1:  # an address, say, which would run off the page
            pieces.append(r"\allowbreak{}")
        if is_greek and _GREEK_WORD.match(character * 4):
            pieces.append(character)
        elif character.isspace():
            pieces.append("~" if character == "\N{NO-BREAK SPACE}" else " ")
        elif character in _ACCENTS and pieces:
            pieces.append(f"\\{_ACCENTS[character]}{{{pieces.pop()}}}")
        elif unicodedata.category(character)[0] != "C":
            is_ligature = character in "-'" and following == character
            pieces.append(_TABLE.get(character, character) + "{}" * is_ligature)
    return "".join(pieces)
