"""Highlighting. Pygments' own Tcl lexer splits `7h8h` and rejects `♠`, so this one stands in."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pygments.lexer import RegexLexer
from pygments.token import Comment, Keyword, Literal, Name, Number, String, Text, _TokenType

from pokercalc.cards.card import is_red
from pokercalc.cards.notation import CARD_PATTERN, is_cards, parse_cards

Tokens = Iterator[tuple[int, _TokenType, str]]
# The theme's style for each kind of token.
STYLES = {
    Keyword: "command",
    Number: "number",
    Name.Variable: "variable",
    Name.Attribute: "option",
    String: "string",
    Comment: "dim",
    Literal.Red: "red",
    Literal.Black: "black",
}


def _cards(lexer: CalculatorLexer, match: re.Match[str]) -> Tokens:
    for card in re.finditer(CARD_PATTERN, match[0]):
        red = is_cards(card[0]) and is_red(parse_cards(card[0])[0])
        yield match.start() + card.start(), Literal.Red if red else Literal.Black, card[0]


def _word(lexer: CalculatorLexer, match: re.Match[str]) -> Tokens:
    before = match.string[max(match.start() - 200, 0) : match.start()].rstrip(" \t")
    starts_command = before[-1:] in ("", "\n", ";", "[", "{", "%", "|")
    is_call = match.string.startswith("(", match.end()) or match[0] == "choose"
    known = (starts_command or is_call) and lexer.is_known(match[0])
    yield match.start(), Keyword if known else Text, match[0]


class CalculatorLexer(RegexLexer):
    name = "pokercalc"
    tokens = {  # noqa: RUF012
        "root": [
            (r"(?:^[ \t]*|(?<=;)[ \t]*)#.*", Comment),
            (r'"(?:[^"\\\n]|\\.)*"?', String),
            (r"\$(?:\w|::)+|\$\{[^}\n]*\}", Name.Variable),
            (r"(?<!\S)-[a-z]{2,}\b", Name.Attribute),
            (rf"(?<!\w)(?:{CARD_PATTERN})+(?!\w)", _cards),
            (r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?(?![^\W\d])", Number),
            (r"(?:\w|::)+", _word),
            (r"\\.|[\s\S]", Text),
        ]
    }

    def is_known(self, name: str) -> bool:
        """Whether a command or function has this name; a session's own lexer knows."""
        return False
