"""The orders in which known words say just what their classes do.

"A positive variable with mean μ" and "a variable with positive mean" have the same words. So a phrase is
spelled with one letter for each token, and only a spelling that a pattern here matches states anything.
"""

import re
from collections.abc import Collection, Sequence
from itertools import takewhile

from pac_sym.elaborate.clauses import CONDITIONS, Clause, is_neutral
from pac_sym.elaborate.lexicon import COMMA, Word
from pac_sym.elaborate.sentences import COMPARING, Slot, Token, is_word

_MOMENTS = ("centred", "integrable", "square_integrable", "unit_variance", "surely", "closed_unit")
_ADJECTIVES = ("real", "integer", "random", "fixed", "signs")  # nouns that may also qualify another
# The letter of a word is that of the first of these classes that it has.
_LETTERS = (
    ("b", ("be",)),
    (",", (COMMA,)),
    ("o", ("of",)),
    ("c", COMPARING),
    ("z", _MOMENTS),
    ("v", ("values",)),
    ("h", ("having", "where")),
    ("e", ("few",)),
    ("p", ("pointing",)),
    ("a", ("article",)),
)
# Besides: n a noun, q a quality, m either, f a filler, x a neutral word, t an attribute or its formula,
# S a subject, $ any other formula, and ? a word that is not known.
# The repetitions give nothing back, so that a long sentence fails quickly.
_AFTER_NOUN = r"(?:[qmzt,f]|c(?=,|$)|hf*+(?:t|z|[qm]++v))*+"
_NOUN = r"(?<![qmzt],)[nv]{1,2}"  # in "u is real, error positive" the noun is a new subject
_PHRASE = rf"[,fp]*+[ae]*+[qmzt,f]*+(?:{_NOUN}|c(?=,|$))?{_AFTER_NOUN}"
_DESCRIPTION = re.compile(rf"f*+o?{_PHRASE}(?:b{_PHRASE})?")
_PREDICATE = re.compile(rf"f*+b?{_PHRASE}")
_AFTER_RELATION = re.compile(r"[fpx,]*+(?:[ot]ax[fx,]*+)?|[qmz,f]*+n?,?|,?b.*")
_QUANTIFIER = re.compile(r"f*+[aeqm,]*+n?\$(?:,\$)*+(?:[qm]|t\$)?[fx,]*+")


def as_letters(
    tokens: Sequence[Token], subjects: Collection[Slot] = (), attributes: Collection[int] = ()
) -> str:
    """`attributes` are the places of the words and the formulas that make up such a phrase."""
    return "".join(
        "t" if place in attributes else "S" if token in subjects else _letter(token)
        for place, token in enumerate(tokens)
    )


def _letter(token: Token) -> str:
    if isinstance(token, Slot):
        return "$"
    if letter := next((letter for letter, names in _LETTERS if is_word(token, *names)), ""):
        return letter
    if token.among("noun"):
        return "m" if is_word(token, *_ADJECTIVES) else "n"
    if token.among("quality"):
        return "q"
    return "f" if "filler" in token else "x" if is_neutral(token) else "t" if "within" in token else "?"


def is_description(spelling: str) -> bool:
    """One noun with its qualities and attributes, on either side of at most one verb."""
    return _DESCRIPTION.fullmatch(re.sub(r"S(?:,S)*", "", spelling)) is not None


def read_of_predicate(spelling: str) -> int:
    """How many of its first tokens describe the subject. A word that is left over may limit a quality."""
    read = found[0] if (found := _PREDICATE.match(spelling)) else ""
    return len(read if read == spelling else read.rstrip("qzcfbpae"))


def is_qualified(after: Sequence[Token]) -> bool:
    """Whether these words after a relation may weaken it, as "up to constants" and "on A" do.

    After a verb they only say what its subject is.
    """
    is_vague = any(is_word(token, "vague") for token in after[:1])
    return is_vague or _AFTER_RELATION.fullmatch(as_letters(after)) is None


def is_quantifier_read(clause: Clause) -> bool:
    """Whether a "for all …" names its variables and their ranges, and nothing else."""
    is_of_data = clause.has("variable") and not clause.has("random")  # "for all data points x"
    return not is_of_data and (
        not clause.slots or _QUANTIFIER.fullmatch(as_letters(clause.tokens)) is not None
    )


def is_mentioned(clauses: Sequence[Clause], clause: Clause) -> bool:
    """Whether its relation is spoken of, and not supposed: "the probability that X > 2 and Y > 2"."""
    place = clauses.index(clause)
    listed = [clause]
    for each in reversed(clauses[:place]):
        if listed[0].joint not in ("and", COMMA) or listed[0].opener or not each.relations:
            break
        listed.insert(0, each)
    listed += takewhile(lambda each: each.joint and not each.opener and each.relations, clauses[place + 1 :])
    first, last = listed[0], listed[-1]
    is_going_on = first.mode in CONDITIONS and not first.joint
    is_going_on |= any(is_word(token, "of") for token in first.tokens[:1]) and not first.opener  # ", dass …"
    before = clauses[clauses.index(first) - 1].tokens if is_going_on and first is not clauses[0] else []
    if any(is_word(token, "chance") for token in before[-2:]):
        return True
    before = before if any(is_word(token, "of") for token in before) else []
    at = first.tokens.index(first.relations[0])
    if (
        first.mode == "let"
        and as_letters(first.tokens) == "a$"
        and not re.search(r"[_(]", first.slots[0].formula.text)
    ):
        return False  # "fix some ε > 0"
    predicate = last.tokens[last.tokens.index(last.relations[0]) + 1 :]
    is_of_events = any(is_word(t, "event", "disjoint", "independent") for t in predicate) and not any(
        sign in slot.formula.text for each in listed for slot in each.relations for sign in (r"\in", r"\sim")
    )
    return is_of_events or _is_complement(
        [*before, *first.tokens[:at]], first.relations[0], first.tokens[at + 1 :]
    )


def _is_complement(leading: Sequence[Token], relation: Slot, after: Sequence[Token]) -> bool:
    """As in "the number of i with aᵢ > 2" and "the event X > 2", and not in "a set of n ≥ 2 points"."""
    phrase = list(takewhile(lambda token: not is_word(token, "be", COMMA), reversed(leading)))[::-1]
    is_named = len(leading) > 1 and isinstance(leading[-2], Slot) and is_word(leading[-1], "be")
    if is_named and "=" not in relation.formula.text:  # "let A denote X > 2"
        return True
    has_subject = any(isinstance(token, Slot) for token in leading)  # "пусть p — вероятность X > 2"
    if any(is_word(word, "event", "particular", *["owned"] * has_subject) for word in phrase[-1:]):
        return True
    if any(is_word(word, "function") for word in phrase[-1:]) and not re.search(
        r"\(|\\in|_", relation.formula.text.partition("=")[0]
    ):
        return True  # "the hypothesis μ = 0"
    is_of_a_noun = any(
        isinstance(noun, Word)
        and (noun.among("noun") or is_word(noun, "binary", "few", "indefinite"))
        and any(is_word(t, "of") for t in phrase[k : k + 2])
        for k, noun in enumerate(phrase)
    )
    is_an_amount = any(isinstance(t, Word) and t.among("noun") for t in (*phrase[-1:], *after))
    return is_of_a_noun and (not is_an_amount or any(is_word(token, "be") for token in after))
