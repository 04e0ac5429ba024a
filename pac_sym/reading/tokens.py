"""Cuts LaTeX into tokens, leaving out comments, verbatim text and Lua code."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from pac_sym.reading.document import Position
from pac_sym.reading.sources import Excerpt, Source

# A `primitive` is a command that is no longer expanded. The text of `begin` and `end` is the environment.
Kind = Literal[
    "command", "primitive", "word", "sign", "space", "paragraph", "open", "close", "dollar", "directive",
    "begin", "end",
]  # fmt: skip


class Call(NamedTuple):
    """The use of a macro that a token came from."""

    name: str
    caller: "Call | None"
    depth: int


class Token(NamedTuple):
    kind: Kind
    text: str
    source: Source | Excerpt
    offset: int
    call: Call | None = None

    @property
    def position(self) -> Position:
        return self.source.position(self.offset)

    @property
    def is_command(self) -> bool:
        return self.kind in ("command", "primitive")

    def stand_in(self, kind: Kind, text: str) -> "Token":
        """Another token, all of whose characters stand at this one's place."""
        return Token(kind, text, self.source, self.offset, self.call or Call(self.text, None, 0))


_TOKEN = re.compile(
    r"""
      (?P<word>[^\W\d_]+)
    | (?P<paragraph>[^\S\n]*+\n[^\S\n]*+\n\s*)
    | (?P<space>\s+)
    | (?P<verbatim>\\begin\{
        (?P<name>(?:[BL]?[vV]erbatim|filecontents|luacode)\*?|lstlisting|minted|comment)\}(?![}%]))
    | (?P<lua>\\(?:directlua|latelua|luadirect|luaexec)(?=\s*+\{))
    | (?P<literal>\\(?:verb\*?|lstinline)(?P<mark>[^\sa-zA-Z{}\[*])[^\n]{0,500}?(?P=mark)
        | \\(?:url|href|lstinline|nolinkurl)\{[^{}\n]{0,2000}\})
    | (?P<command>\\(?:[a-zA-Z]+(?:@[a-zA-Z@]*)?|@[a-zA-Z@]*|[^\n])?)
    | (?P<open>\{) | (?P<close>\}) | (?P<dollar>\$)
    | (?P<directive>%++[ \t]*+pac-sym:[^\n]*)
    | (?P<comment>%[^\n]*(?:\n[^\S\n]*+(?!\n))?)
    | (?P<sign>.)
    """,
    re.VERBOSE,
)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_KINDS: dict[str | None, Kind] = {
    kind: kind
    for kind in ("word", "paragraph", "space", "command", "open", "close", "dollar", "directive", "sign")
}
_KINDS["lua"] = "command"  # it stays without its code, so that a formula that needs the result is unread


def tokenize(source: Source | Excerpt) -> list[Token]:
    """A brace without a partner becomes a plain sign, so that no argument can run away."""
    tokens: list[Token] = []
    open_braces: list[int] = []
    never_closed: set[str] = set()
    offset = 0
    while match := _TOKEN.match(source.text, offset):
        kind = _KINDS.get(group := match.lastgroup)
        if kind == "open":
            open_braces.append(len(tokens))
        elif kind == "close":
            if open_braces:
                open_braces.pop()
            else:
                kind = "sign"
        if kind:
            tokens.append(Token(kind, match[0], source, offset))
        offset = match.end()
        if group == "verbatim" and match["name"] not in never_closed:
            closer = f"\\end{{{match['name']}}}"
            if (end := source.text.find(closer, offset)) < 0:
                never_closed.add(match["name"])
            else:
                offset = end + len(closer)
        elif group == "lua" and "lua" not in never_closed:
            if (end := after_group(source.text, offset)) < 0:
                never_closed.add("lua")
            else:
                offset = end
    for index in open_braces:
        tokens[index] = tokens[index]._replace(kind="sign")
    return tokens


def after_group(text: str, start: int) -> int:
    """The offset after the next braced group, in which % begins no comment; or -1."""
    depth = 0
    for brace in _BRACE.finditer(text, start):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return brace.end()
    return -1


def tokens_of(latex: str) -> list[Token]:
    """For the body of a macro, whose own place is never reported."""
    return tokenize(Source("", latex))


def text_of(tokens: Iterable[Token] | None) -> str:
    return "".join(token.text for token in tokens or ()).strip()


def braced(tokens: Iterable[Token], place: Token) -> list[Token]:
    return [place.stand_in("open", "{"), *tokens, place.stand_in("close", "}")]
