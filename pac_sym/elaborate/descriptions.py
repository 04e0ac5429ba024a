"""What a clause says of the names in it: "X and Y are independent", "a symmetric matrix A"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise, takewhile

from pac_sym.elaborate.clauses import Clause, is_grammar
from pac_sym.elaborate.lexicon import COMMA, Word
from pac_sym.elaborate.phrases import as_letters, is_description, read_of_predicate
from pac_sym.elaborate.sentences import COMPARING, Slot, Token, is_word
from pac_sym.elaborate.subjects import Subject, subjects_of

_DOMAIN = re.compile(r"(?::|\\colon)(.*)\\(?:to|rightarrow)(?![a-z])")
_SPACE = re.compile(r"\s*(?:\\math\w+\s*)?\{?R\}?(?:\^\S+)?\s*")
_OF_CHANCE = {
    "random",
    "independent",
    "identical",
    "centred",
    "signs",
    "standard",
    "integrable",
    "square_integrable",
    "unit_variance",
    "uncorrelated",
}
_ON_A_DOMAIN = (
    "convex",
    "concave",
    "increasing",
    "decreasing",
    "contraction",
    "lipschitz",
    "lipschitz_after",
)
_OPPOSED = (("positive", "negative"), ("increasing", "decreasing"), ("convex", "concave"))
_NO_NUMBERS = ("vector", "matrix", "other", "set", "function")
_VERB_REACH = 2  # words, as in "X also is …"
_COUNT = re.compile(r"[dkmnKMNT]|\w\s*\\times\s*\w")
_PARAMETERS = ("mean", "variance", "deviation", "bernoulli", "parameter", "poisson")
_GIVE_A_LAW = (*_PARAMETERS, "uniform", "copies", "drawn")
_OF_DRAWS = ("independent", "identical", "surely")  # these are never said of a mean or a bound
_NO_BITS = re.compile(r"\\\{(?!\s*0\s*,\s*1\s*\\\})")  # a set other than {0, 1}


@dataclass(frozen=True, slots=True)
class Description:
    clause: Clause
    subjects: tuple[Subject, ...]
    slots: tuple[Slot, ...]  # where they stand
    line: int
    sign: str  # of their first relation, if they stand in one
    noun: str = ""
    qualities: frozenset[str] = frozenset()
    attributes: tuple[tuple[str, Slot], ...] = ()
    is_whole: bool = False  # every word and formula of the clause has its place in it
    is_predicated: bool = False  # the clause says what they are, and does not just mention them
    is_random: bool = False
    is_subject: bool = True  # of the clause

    @property
    def kind(self) -> str:
        return "" if any(subject.is_listed for subject in self.subjects) else self.noun

    @property
    def is_cited(self) -> bool:
        """As in "with probability η": the name stands for a value, and nothing is done to it."""
        before = self.clause.tokens[: self.clause.tokens.index(self.slots[0])][-1:]
        return not self.is_predicated and any(is_word(word, "number", "sometimes") for word in before)

    @property
    def precedes_its_verb(self) -> bool:
        tokens = self.clause.tokens
        verbs = [place for place, token in enumerate(tokens) if is_word(token, "be")]
        return self.is_subject and bool(verbs) and tokens.index(self.slots[0]) < verbs[0]

    @property
    def is_left_free(self) -> bool:
        """As in "η may have either sign"."""
        tokens = self.clause.tokens
        return any(is_word(token, "possible") for token in tokens[tokens.index(self.slots[-1]) + 1 :][:1])

    @property
    def is_of_a_function(self) -> bool:
        return self.noun == "function" or self.clause.has(*_ON_A_DOMAIN)

    @property
    def is_equation(self) -> bool:
        return self.sign in ("=", ":=")

    @property
    def has_law(self) -> bool:
        return self.sign == "~"

    @property
    def is_particular(self) -> bool:
        mode = self.clause.mode
        is_single = not any(subject.is_family or subject.arguments for subject in self.subjects)
        return (
            is_single
            and mode != "every"
            and (self.is_predicated or mode in ("let", "define", "exists") or self.clause.has("particular"))
        )


def descriptions_of(clause: Clause) -> list[Description]:
    """The clause's own subjects first. Any other name in it is merely mentioned."""
    tokens = clause.tokens
    attributes = dict(_attributes(tokens))
    # A display says nothing of its names in words, but it may give them a law.
    free = [s for s in clause.slots if s not in attributes and (not s.formula.is_display or _sign(s) == "~")]
    verb = next((k for k, token in enumerate(tokens) if isinstance(token, Word) and "be" in token), None)
    before = [slot for slot in free if verb is not None and tokens.index(slot) < verb]
    own = _first_list(before or free, tokens)
    found = [_description(clause, own, attributes)] if own else []
    others = [slot for slot in free if slot not in own]
    found += [replace(_mention(clause, [slot]), is_subject=False) for slot in others]
    return [description for description in found if description.subjects]


def _first_list(slots: Sequence[Slot], tokens: Sequence[Token]) -> list[Slot]:
    """The first formula, and those that only commas and "and" part from it."""
    run = (
        takewhile(
            lambda t: t in slots or (isinstance(t, Word) and COMMA in t), tokens[tokens.index(slots[0]) :]
        )
        if slots
        else ()
    )
    return [token for token in run if isinstance(token, Slot)]


def _attributes(tokens: Sequence[Token]) -> Iterator[tuple[Slot, str]]:
    """The formulas that complete a phrase, as in "with mean μ". In "the mean μ" that is a subject."""
    for place, slot in enumerate(tokens):
        if isinstance(slot, Slot) and counts(tokens, place):
            yield slot, "size"
            continue
        if isinstance(slot, Slot) and _is_lipschitz_constant(tokens, place):
            yield slot, "lipschitz"
            continue
        words = [token for token in tokens[:place][::-1] if not is_word(token, COMMA, "article")]
        if (
            isinstance(slot, Slot)
            and words
            and isinstance(words[0], Word)
            and (kinds := words[0].among("attribute"))
        ):
            is_named = words[0].among("noun") and not any(isinstance(token, Slot) for token in tokens[:place])
            # In "with mean μ in [0, 1]" the range is that of μ.
            at = next(k for k, token in enumerate(tokens) if token is words[0])
            owner = tokens[at - 1 - isinstance(tokens[at - 1], Slot)] if at > 1 else words[0]
            is_of_another = "within" in kinds and is_word(owner, *_PARAMETERS)
            if not is_named and not is_of_another and slot.draft.statements:
                yield slot, min(kinds)


def _is_lipschitz_constant(tokens: Sequence[Token], place: int) -> bool:
    """As L is in "f is L-Lipschitz", and g is not in "seien f und g Lipschitz-stetig"."""
    if not any(is_word(token, "lipschitz_after") for token in tokens[place + 1 : place + 2]):
        return False
    is_listed = as_letters(tokens[:place]).endswith("$,")
    return not is_listed and as_letters(tokens).count("$") > 1


def _completed(tokens: Sequence[Token], place: int) -> int:
    """The place of the word to which the formula of an attribute belongs."""
    if _is_lipschitz_constant(tokens, place):
        return place + 1
    return next(k for k in reversed(range(place)) if not is_word(tokens[k], COMMA, "article"))


def counts(tokens: Sequence[Token], place: int) -> bool:
    """As n does in "n independent samples"."""
    slot, following = tokens[place], tokens[place + 1 : place + 2]
    is_named = place > 0 and isinstance(word := tokens[place - 1], Word) and bool(word.among("noun"))
    is_count = isinstance(slot, Slot) and bool(_COUNT.fullmatch(slot.formula.text.strip())) and not is_named
    return (
        is_count
        and any(
            isinstance(word, Word) and not (word.among("joining") or word.among("attribute") or COMMA in word)
            for word in following
        )
        and not any(is_word(token, "learned", "chancy") for token in tokens[place + 1 :])
    )


def _description(clause: Clause, own: Sequence[Slot], attributes: Mapping[Slot, str]) -> Description:
    tokens = clause.tokens
    first, last = tokens.index(own[0]), tokens.index(own[-1])
    after = tokens[last + 1 :]
    is_predicated = bool(after) and (
        clause.mode == "let"
        or is_word(after[0], "article")
        or any(is_word(t, "be") for t in after[:_VERB_REACH])
    )
    is_predicated = is_predicated or (first > 0 and is_word(tokens[first - 1], "be"))
    places = {tokens.index(slot) for slot in attributes}
    places |= {_completed(tokens, place) for place in places if not counts(tokens, place)}
    words = [word for place, word in enumerate(tokens) if isinstance(word, Word) and place not in places]
    spelling = as_letters(tokens, own, places)
    subjects = _subjects(own)
    is_family = len(subjects) > 1 or any(each.is_family or each.arguments for each in subjects)
    is_whole = (
        clause.is_understood
        and (is_family or not clause.has("several"))
        and is_description(spelling)
        and not any(word.among("attribute") and not _has_other_use(word) for word in words)
    )
    if _is_altered(clause) or not (is_whole or (is_predicated and after and not is_word(after[0], "of"))):
        return _mention(clause, own, is_predicated)
    if is_whole:
        read, head = words, [token for token in tokens if token not in own]
    else:
        head = _head(after, attributes)
        head = head[: next((k + 1 for k, word in enumerate(head) if is_word(word, "of")), len(head))]
        # In "let D differentiate a function", the noun is the object of a verb.
        objects = (
            k
            for k in range(1, len(head))
            if is_word(head[k], "article") and not is_word(head[k - 1], "be", "filler", COMMA)
        )
        head = head[: next(objects, len(head))]
        head = [word for word in head if not is_word(word, "loose")]  # the value of what?
        after = after[: read_of_predicate(spelling[last + 1 :])]
        read = [word for word in words if any(word is token for token in after)]
    qualities = _qualities(read, tokens)
    is_in_turn = len(subjects) > 1 and spelling[last + 1 :].count("a") > 1
    if is_in_turn or any(qualities.issuperset(pair) for pair in _OPPOSED):  # each is about one subject only
        return _mention(clause, own, is_predicated=True)
    qualities -= frozenset(() if is_whole else COMPARING)
    kept = tuple(
        (kind, slot)
        for slot, kind in attributes.items()
        if is_whole or (kind not in COMPARING and slot in after)
    )
    is_said_random = any(is_word(token, *_OF_CHANCE, "learned") for token in head) or clause.has("chancy")
    is_said_random = is_said_random and not clause.has("unseen") and not _sign(own[0])
    return Description(
        clause,
        subjects,
        tuple(own),
        own[0].formula.positions[0].line,
        _sign(own[0]),
        "other"
        if clause.has("unreal")
        else ""
        if clause.has("or")
        else _noun(head, is_family) or _noun_before(tokens[:first]),
        qualities,
        kept,
        is_whole,
        is_predicated or (is_whole and any(word.among("noun") for word in words)),
        is_said_random or bool(qualities & _OF_CHANCE) or any(kind in _GIVE_A_LAW for kind, _ in kept),
    )


def _qualities(read: Sequence[Word], tokens: Sequence[Token]) -> frozenset[str]:
    """A probability density is no probability, a mean count no integer, and the zero-one risk no bit."""
    nouns = [token for token in tokens if isinstance(token, Word) and token.among("noun")]
    of_nouns = {"chance"} if nouns and not is_word(nouns[-1], "chance") else set()
    of_nouns |= {"count"} if len(nouns) > 1 and not any(is_word(noun, "integer") for noun in nouns) else set()
    is_drawn = all(is_word(noun, "variable", "signs") for noun in nouns[-1:])
    of_nouns |= set() if is_drawn else {"binary", "signs"}
    return frozenset[str]().union(*(word.among("quality") for word in read)) - of_nouns


def _mention(clause: Clause, slots: Sequence[Slot], is_predicated: bool = False) -> Description:
    """A name among words that were not understood. Only the noun just before it is read."""
    tokens = clause.tokens
    first, last = tokens.index(slots[0]), tokens.index(slots[-1])
    beside = [*tokens[max(first - 1, 0) : first], *tokens[last + 1 : last + 2]]
    is_untouched = slots[0].has_relation and not any(
        isinstance(t, Word) and not is_grammar(t) for t in beside
    )
    noun = _noun_before(tokens[:first])
    is_silent = (
        not noun and not is_predicated and _sign(slots[0]) != "~" and (clause.is_neutral or is_untouched)
    )
    return Description(
        clause,
        () if is_silent else _subjects(slots),
        tuple(slots),
        slots[0].formula.positions[0].line,
        _sign(slots[0]),
        noun,
        is_predicated=is_predicated,
        is_random=bool(noun) and any(is_word(token, "random") for token in tokens[max(first - 2, 0) : first]),
    )


def _sign(slot: Slot) -> str:
    return next((link.sign for statement in slot.draft.statements for link in statement.links), "")


def _has_other_use(word: Word) -> bool:
    return bool(word.among("noun") or word.among("quality"))


def _is_altered(clause: Clause) -> bool:
    """Whether one word limits another, as in "centred Bernoulli" and "increasing integers"."""
    domains = (found[1] for slot in clause.slots if (found := _DOMAIN.search(slot.formula.text)))
    has_domain = clause.has(*_ON_A_DOMAIN) and (
        clause.has_proviso or any(not _SPACE.fullmatch(each) for each in domains)
    )
    is_inside = clause.has("within", "closed_unit", "open_unit") and not clause.has("valued")
    is_ordered = clause.has("increasing", "decreasing") and not clause.has("function")
    nouns = [word for word in clause.words if word.among("noun") and not word.among("attribute")]
    return (
        has_domain
        or (is_inside and clause.has("function", *_ON_A_DOMAIN))  # "continuous in [0, 1]"
        or (is_ordered and clause.has("real", "integer", "variable"))
        or _has_other_values(clause)
        or _qualifies_another(clause)
        or any(  # "the sample mean"
            is_word(a, "variable") and is_word(b, "number") and not is_word(b, "real", "integer", "values")
            for a, b in (*combinations(nouns, 2), *pairwise(clause.tokens))
        )
    )


def _has_other_values(clause: Clause) -> bool:
    """Whether a Bernoulli variable or a success goes with other values than 0 and 1."""
    is_elsewhere = clause.has("within") and any(_NO_BITS.search(s.formula.text) for s in clause.slots)
    return clause.has("binary", "bernoulli") and (
        is_elsewhere
        or clause.has("centred", "plain", "symmetric", "signs")
        or (not clause.has("binary") and clause.has("count", "integer", "positive"))
    )


def _qualifies_another(clause: Clause) -> bool:
    """As the last word does in "with mean μ positive", and in "设 X 均值非负", which is about X's mean."""
    tokens = [t for t in clause.tokens if isinstance(t, Slot) or as_letters([t]) not in "fa"]
    has_verb = clause.opener is not None and "be" in clause.opener  # as "sean u y v números positivos" has
    for first, second, word in zip(tokens, tokens[1:], tokens[2:], strict=False):
        letter = as_letters([word])
        if is_word(first, "owned") and second is clause.slots[0] and not clause.relations:
            return True  # "дисперсия X положительна"
        if isinstance(first, Word) and is_word(second, COMMA) and is_word(word, "variable"):
            return True  # "centred, noise variance one"
        if isinstance(second, Slot):
            is_completing = is_word(first, *_PARAMETERS, *COMPARING, "lipschitz", "apart", "copies")
            is_adjective = letter in "qzc" or (letter == "m" and not is_word(word, "variable"))
            if is_completing and is_adjective and not is_word(word, *_OF_DRAWS):
                return True
        elif isinstance(first, Slot) and not has_verb and letter in "qzcmb":
            is_adjacent = clause.tokens[clause.tokens.index(first) + 1] is second
            if is_adjacent and "number" in second and as_letters([second]) in "nv":
                return True
    return False


def _head(after: Sequence[Token], attributes: Mapping[Slot, str]) -> list[Token]:
    """The words up to the next formula, unless a noun follows that, as in "real 2 × 2 matrices"."""
    head: list[Token] = []
    for token, following in pairwise([*after, None]):
        is_modifier = isinstance(following, Word) and following.among("noun") and token not in attributes
        if isinstance(token, Word):
            head.append(token)
        elif not is_modifier:
            break
    return head


def _noun(tokens: Sequence[Token], is_family: bool = False) -> str:
    """The class of the noun that ends a phrase. "A matrix norm" is no matrix, nor "a pair of reals" real."""
    for place, token in enumerate(tokens):
        if is_word(token, "where", "having", "within", "size"):  # "with real values" is about something else
            break
        if is_word(token, "several") and not is_family:
            break
        if isinstance(token, Word) and (kinds := token.among("noun")):
            following = tokens[place + 1] if place + 1 < len(tokens) else None
            is_modifier = isinstance(following, Word) and (
                following.among("noun") or not (is_grammar(following) or "of" in following)
            )
            # As "real" is in "a real, symmetric matrix".
            phrase = takewhile(lambda t: not is_word(t, "of", "be", "where", "within"), tokens[place + 1 :])
            is_modifier = is_modifier or (
                kinds.isdisjoint(_NO_NUMBERS) and any(is_word(t, *_NO_NUMBERS) for t in phrase)
            )
            if not is_modifier or "of" in token:
                return min(kinds)
            if kinds & {"vector", "matrix", "other"}:
                break
    return ""


def _noun_before(tokens: Sequence[Token]) -> str:
    """Any kind of matrix is a matrix, but not any kind of coefficient is a real number."""
    if len(tokens) > 1 and is_word(tokens[-1], COMMA) and is_word(tokens[-2], *_NO_NUMBERS):
        tokens = tokens[:-1]  # as in "two vectors, u and v"
    noun = _noun(tokens[-1:]) if not any(is_word(token, "of") for token in tokens[-1:]) else ""
    is_modified = any(isinstance(word, Word) and not is_grammar(word) for word in tokens[-2:-1])
    return "" if noun == "number" and is_modified else noun


def _subjects(slots: Sequence[Slot]) -> tuple[Subject, ...]:
    statements = (statement for slot in slots for statement in slot.draft.statements)
    return tuple(dict.fromkeys(subject for statement in statements for subject in subjects_of(statement)))
