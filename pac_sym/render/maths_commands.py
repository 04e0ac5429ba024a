"""The commands that an author's formula may use. Each is in amsmath or amssymb, and becomes MathML."""

from pac_sym.reading.blocks import commands

_LETTERS = """
    alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi varpi rho
    varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon
    Phi Psi Omega ell hbar imath jmath aleph Re Im wp partial nabla infty emptyset varnothing top bot forall
    exists nexists neg lnot prime angle triangle square blacksquare Box dagger ddagger sharp flat natural
    checkmark complement surd clubsuit diamondsuit heartsuit spadesuit dots ldots cdots vdots ddots
"""
_SIGNS = """
    pm mp times div cdot ast star circ bullet oplus ominus otimes odot cap cup uplus sqcap sqcup wedge vee
    land lor setminus smallsetminus diamond bigtriangleup le leq ge geq leqslant geqslant ne neq ll gg lesssim
    gtrsim lessapprox gtrapprox prec preceq succ succeq preccurlyeq succcurlyeq sim simeq approx cong equiv
    asymp propto doteq triangleq in notin ni subset subseteq subsetneq supset supseteq supsetneq nsubseteq
    nleq ngeq nless ngtr nsim nmid sqsubseteq sqsupseteq mid parallel perp models vdash dashv not colon to
    gets mapsto longmapsto rightarrow leftarrow leftrightarrow longrightarrow longleftarrow longleftrightarrow
    Rightarrow Leftarrow Leftrightarrow Longrightarrow Longleftarrow Longleftrightarrow implies impliedby iff
    nearrow searrow hookrightarrow rightsquigarrow rightleftharpoons therefore because
"""
_OPERATORS = """
    sum prod coprod int iint iiint oint bigcup bigcap bigsqcup bigvee bigwedge bigoplus bigotimes arg arccos
    arcsin arctan cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf limsup ln log max min Pr
    sec sin sinh sup tan tanh bmod
"""
BRACKETS = commands(
    "{ } | langle rangle lceil rceil lfloor rfloor lbrace rbrace lbrack rbrack vert Vert lvert rvert lVert "
    "rVert backslash uparrow downarrow Uparrow Downarrow"
) | set("()[]|./<>")
SIZES = commands(
    "left middle right big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr bigm Bigm biggm Biggm"
)
PLAIN = commands(
    f"{_LETTERS} {_SIGNS} {_OPERATORS} , ; : ! % # & _ $ quad qquad displaystyle textstyle scriptstyle"
) | {*BRACKETS, "\\ "}
ARGUMENTS = {
    **dict.fromkeys(commands("frac dfrac tfrac cfrac binom dbinom tbinom overset underset stackrel"), 2),
    **dict.fromkeys(
        commands(
            "sqrt hat widehat tilde widetilde bar overline underline vec dot ddot check breve acute grave "
            "overrightarrow overbrace underbrace xrightarrow xleftarrow boxed phantom pmod mathrm mathbf "
            "mathit mathsf mathtt mathbb mathcal mathfrak boldsymbol mathop mathrel mathbin mathord "
            "operatorname"
        ),
        1,
    ),
}
WITH_OPTION = commands("sqrt xrightarrow xleftarrow")
TEXT = {name: name for name in commands("text textbf textit texttt textsf")}
TEXT |= {**dict.fromkeys(commands("textrm textnormal textup mbox"), r"\text"), r"\emph": r"\textit"}
# From other packages, from MathJax, or of no account in print.
SYNONYMS = {
    **dict.fromkeys(commands("mathbbm mathds Bbb"), r"\mathbb"),
    **dict.fromkeys(commands("dotsc dotsb dotsm"), r"\dots"),
    **dict.fromkeys(commands("nonumber notag allowbreak ensuremath"), ""),
    r"\bm": r"\boldsymbol",
    r"\mathscr": r"\mathcal",
    r"\coloneqq": ":=",
    r"\eqqcolon": "=:",
    r"\lt": "<",
    r"\gt": ">",
    r"\thinspace": r"\,",
    r"\argmin": r"\operatorname*{arg\,min}",
    r"\argmax": r"\operatorname*{arg\,max}",
}
OLD_FONTS = {r"\rm": r"\mathrm", r"\bf": r"\mathbf", r"\it": r"\mathit", r"\cal": r"\mathcal"}
INFIX = {r"\over": r"\frac", r"\choose": r"\binom"}
# As a whole display, these give it their rows. Within a formula they are `aligned`.
ALIGNMENTS = {"equation", "displaymath", "align", "aligned", "split", "eqnarray", "gather", "gathered"}
ALIGNMENTS |= {"multline"}
GRIDS = {"cases", "array", "matrix", "pmatrix", "bmatrix", "Bmatrix", "vmatrix", "Vmatrix", "smallmatrix"}
