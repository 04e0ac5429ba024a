"""The many ways to type one sign."""

import re
import unicodedata

SYNONYMS = {
    synonym: row.split()[0]
    for row in r"""
        := \coloneqq \coloneq \triangleq \doteq \defeq \eqdef ≔ ≜ \Coloneqq
        =: \eqqcolon
        = ＝ \equiv ≡
        \approx \simeq \cong \asymp \lesssim \gtrsim \ll \gg \propto \lessapprox \gtrapprox ≈ ≲ ≳ ≪ ≫ ∝ ≃
        \approx \preceq \succeq \prec \succ \nleq \ngeq \preccurlyeq \succcurlyeq
        \sim \backsim \thicksim ∼
        \to \rightarrow \longrightarrow →
        \implies \therefore
        \iff \leftrightarrow \longleftrightarrow ↔
        \impliedby \Leftarrow \Longleftarrow ⇐
        \subseteq \subset ⊂
        \supseteq \supset ⊃ ⊇
        | \mid ∣
        \| \Vert \lVert \rVert \parallel ‖ ∥
        \cup ∪
        \cap ∩
        \bigcup \bigvee ⋃
        \bigcap \bigwedge ⋂
        \setminus \backslash \smallsetminus
        \langle ⟨
        \rangle ⟩
        \land \&
        \dots \dotsb \dotsm \dotso \hdots \vdots ⋯ ⋮
        \int ∫ \iint \iiint \oint
        \mathcal \mathscr \cal
        \mathbf \vec \bf \pmb \mathbold \bold \overrightarrow
        \true \intercal ⊤
        \pm \mp ± ∓
        \nabla ∇
        \partial ∂
        \circ ∘
        \otimes ⊗
        \odot ⊙
        \triangle \bigtriangleup △
        \leftarrow \gets \longleftarrow ←
        \mapsto \longmapsto ↦
        \to \uparrow \downarrow \nearrow \searrow \rightsquigarrow ⟶
        \mathbf{1} \1
        ( （
        ) ）
        , ， 、
        ; ；
        . 。
        : ： \vcentcolon
        \frac \nicefrac \sfrac
        < ＜
        > ＞
        [ \llbracket
        ] \rrbracket
    """.strip().splitlines()
    for synonym in row.split()
}

# Macros that most authors define alike. They are read so only where the document's own are not found.
_CUSTOMARY = {
    name: row.split()[0]
    for row in r"""
        \mathbb{E} E EE Ex Exp Expect bbE
        \Pr P PP Prob prob bbP
        \mathbb{R} R RR Reals reals bbR
        \mathbb{N} N NN natnums bbN
        \mathbb{Z} Z ZZ bbZ
        \mathbf{1} ind Ind indic indicator one
        \epsilon eps
        \varepsilon veps
    """.strip().splitlines()
    for name in row.split()[1:]
}
_OPERATORS = ("tr", "Tr", "sign", "sgn", "KL", "Cov", "diag", "rank", "var")
_CUSTOMARY |= {word: rf"\operatorname{{{word}}}" for word in _OPERATORS}
_FONTS = {"DOUBLE-STRUCK": r"\mathbb", "SCRIPT": r"\mathcal", "FRAKTUR": r"\mathfrak", "BOLD": r"\mathbf"}
_CALLIGRAPHIC = re.compile(r"(?:c|cal|mc)([A-Z])|([A-Z])cal")


def customary(command: str) -> str | None:
    """The LaTeX that a macro of this name usually stands for."""
    if found := _CALLIGRAPHIC.fullmatch(command):
        return rf"\mathcal{{{found[1] or found[2]}}}"
    return _CUSTOMARY.get(command)


def of_character(character: str) -> str | None:
    """The LaTeX for a letter in a mathematical font, a raised or lowered one, or a fraction such as ½."""
    form, plain = (
        unicodedata.decomposition(character).partition(" ")[0],
        unicodedata.normalize("NFKC", character),
    )
    if form == "<font>":
        name = unicodedata.name(character)
        font = next((command for word, command in _FONTS.items() if word in name), "")
        return f"{font}{{{plain}}}" if font else plain
    if form == "<fraction>":
        return r"\frac{{{}}}{{{}}}".format(*plain.split("⁄"))
    return {"<sub>": f"_{{{plain}}}", "<super>": f"^{{{plain}}}"}.get(form)
