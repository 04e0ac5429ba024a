"""Turns the expanded tokens of a formula into its text, without labels, colours and overlays."""

import re
from collections.abc import Sequence

from pac_sym.reading.blocks import (
    DISPLAY_ENVIRONMENTS,
    ENVIRONMENTS_WITH_COLUMNS,
    commands,
)
from pac_sym.reading.document import Formula, Position
from pac_sym.reading.limits import Budget
from pac_sym.reading.references import label_of
from pac_sym.reading.stream import Stream
from pac_sym.reading.tokens import Token, braced, text_of

TEXT_COMMANDS = commands(
    "text textrm textit textbf textsf texttt textsc textup textnormal emph mbox hbox fbox tag intertext "
    "shortintertext footnote"
)
_DROPPED = commands(
    "nonumber notag qedhere qed displaybreak allowdisplaybreaks allowbreak nobreak leavevmode"
)
_DROPPED_WITH_ARGUMENT = commands(
    "color index vspace invisible footnote marginnote sidenote marginpar require"
)
_WRAPPERS = commands("ensuremath alert structure uncover visible onslide action pause")
_MARKUP = _DROPPED | _DROPPED_WITH_ARGUMENT | _WRAPPERS | commands("label textcolor only alt")
_OVERLAY = re.compile(r"(?:[a-z]+:)?[-+.,\d\s()|]+")


def take_overlay(stream: Stream) -> str:
    """A beamer overlay such as `<2->`. Anything else after `<` is mathematics, and stays."""
    first = stream.peek()
    if first is None or first.text != "<":
        return ""
    text = ""
    for ahead in range(1, 30):
        if (token := stream.peek(ahead)) is None:
            break
        if token.text == ">" and _OVERLAY.fullmatch(text):
            stream.take(ahead + 1)
            return text
        text += token.text
    return ""


def _slides(overlay: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", overlay)]


def _last_slide(tokens: Sequence[Token], budget: Budget) -> int:
    overlays = (
        take_overlay(Stream(tokens[index + 1 : index + 31], budget))
        for index, token in enumerate(tokens)
        if token.text in _WRAPPERS or token.text in ("\\only", "\\alt")
    )
    return max((slide for overlay in overlays for slide in _slides(overlay)), default=0)


def _is_shown(overlay: str, slide: int) -> bool:
    return not _slides(overlay) or overlay.rstrip().endswith("-") or slide in _slides(overlay)


def _without_markup(tokens: Sequence[Token], budget: Budget) -> tuple[list[Token], list[tuple[str, int]]]:
    """The formula as it stands on its last slide, and each label with the number of tokens before it."""
    if _MARKUP.isdisjoint([token.text for token in tokens]):
        return [token for token in tokens if token.kind != "directive"], []
    stream = Stream(tokens, budget)
    last_slide = _last_slide(tokens, budget)
    kept: list[Token] = []
    labels: list[tuple[str, int]] = []
    in_text = [False]
    while token := stream.next():
        name = token.text if token.is_command else ""
        contents: list[Token] | None = None
        if name == "\\label":
            labels.append((label_of(text_of(stream.argument())), len(kept)))
        elif name in _DROPPED_WITH_ARGUMENT:
            take_overlay(stream)
            stream.optional()
            stream.argument()
        elif name == "\\textcolor":
            take_overlay(stream)
            stream.optional()
            stream.argument()
            contents = stream.argument()
        elif name in ("\\only", "\\alt"):
            is_shown = _is_shown(take_overlay(stream), last_slide)
            first, second = stream.argument(), stream.argument() if name == "\\alt" else []
            contents = first if is_shown else second
        elif name == "\\ensuremath" and in_text[-1]:
            dollar = token.stand_in("dollar", "$")
            stream.push([dollar, *stream.argument(), dollar])
        elif name in _WRAPPERS:
            take_overlay(stream)
            contents = stream.group() if name != "\\pause" else None
        elif name not in _DROPPED and token.kind != "directive":
            if token.kind == "open":
                in_text.append(in_text[-1] or bool(kept and kept[-1].text in TEXT_COMMANDS))
            elif token.kind == "close" and len(in_text) > 1:
                in_text.pop()
            elif token.kind == "dollar" and len(in_text) > 1:
                in_text[-1] = not in_text[-1]
            kept.append(token)
        if contents:
            stream.push(braced(contents, token) if kept and kept[-1].text in ("^", "_") else contents)
    return kept, labels


def _trimmed(tokens: list[Token]) -> list[Token]:
    visible = [index for index, token in enumerate(tokens) if token.kind not in ("space", "paragraph")]
    return tokens[visible[0] : visible[-1] + 1] if visible else []


def _is_one_display(tokens: Sequence[Token]) -> bool:
    """Markdown authors wrap `align` in `$$`."""
    if len(tokens) < 2 or tokens[0].kind != "begin" or tokens[0].text not in DISPLAY_ENVIRONMENTS:
        return False
    ends = [token for token in tokens if token.kind == "end" and token.text == tokens[0].text]
    return len(ends) == 1 and ends[0] is tokens[-1]


def build_formula(
    tokens: Sequence[Token], budget: Budget, *, is_display: bool, environment: str = ""
) -> Formula | None:
    """None if nothing is left, as of a formula that only defines macros."""
    untrimmed, labels = _without_markup(tokens, budget)
    kept = _trimmed(untrimmed)
    while _is_one_display(kept):
        environment, is_display, kept = kept[0].text, True, _trimmed(kept[1:-1])
    if environment.rstrip("*") in ENVIRONMENTS_WITH_COLUMNS:
        stream = Stream(kept, budget)
        stream.optional()
        stream.group()
        kept = _trimmed(kept[stream.index :])
    pieces: list[str] = []
    positions: list[Position] = []
    starts: list[int] = []
    after_command_word = False
    for token in kept:
        starts.append(len(positions))
        is_delimiter = token.kind in ("begin", "end")
        text = f"\\{token.kind}{{{token.text}}}" if is_delimiter else token.text
        if after_command_word and token.kind == "word" and (text[0].isascii() or token.call):
            pieces.append(" ")
            positions.append(positions[-1])
        pieces.append(text)
        if token.call or is_delimiter:
            budget.spend(len(text) // 4)
            positions += [token.position] * len(text)
        else:
            positions += map(token.source.position, range(token.offset, token.offset + len(text)))
        after_command_word = token.is_command and text[-1].isalpha()
    if not pieces:
        return None
    trimmed = next(count for count, token in enumerate(untrimmed) if token is kept[0])
    starts.append(len(positions))
    return Formula(
        "".join(pieces),
        tuple(positions),
        is_display,
        environment,
        tuple(label for label, _ in labels),
        label_places=tuple(starts[min(max(count - trimmed, 0), len(kept))] for _, count in labels),
    )
