"""From characters to tokens: lower-case words, one token for all numbers, and sentence ends."""

import unicodedata
from collections.abc import Iterator
from typing import IO

import regex

PERIOD, NUMBER, UNKNOWN = ".", "<num>", "<unk>"
BLOCK = 1 << 20
TOKENIZER_VERSION = 1  # Raise it when tokens change, so that cached corpora are read afresh.

_PIECE = regex.compile(
    r"""
      (?:[a-z]\.){2,}                       # u.s.
    | (?:mrs?|ms|dr|st|jr|vs|[b-hj-z])\.(?=\s)  # a title or an initial ends no sentence
    | \d+(?:[.,]\d+)+                       # 1,234.5
    | [\w--[_\p{Han}\p{Hiragana}]]+(?:'\p{L}[\p{L}\p{M}]*)*   # city's stays whole
    | [\p{Han}\p{Hiragana}]                 # written without spaces, so one token each
    | [.!?](?=["'”»)\]]*(?:\s|$))
    | [\p{Sentence_Terminal}--[.!?]]
    | \n[^\S\n]*\n                          # an empty line ends a heading or a paragraph
    """,
    regex.VERBOSE | regex.V1,
)
_TERMINAL = regex.compile(r"\p{Sentence_Terminal}")
_LINE = regex.compile(r"\n\s*")
_LAST_GAP = regex.compile(r"(?r)\s+")


def pieces(text: str) -> list[str]:
    """The tokens of `text` as they are spelled; `token` names each."""
    return _PIECE.findall(unicodedata.normalize("NFC", text.lower()).replace("’", "'"))


def token(piece: str) -> str:
    if piece[0].isdigit():
        return NUMBER
    return PERIOD if piece[0] == "\n" or _TERMINAL.match(piece) else piece


def tokenize(text: str) -> list[str]:
    """Lower-case words, `<num>` for a number, and one `.` after each finished sentence."""
    tokens = [PERIOD]
    for name in map(token, pieces(text)):
        if name != PERIOD or tokens[-1] != PERIOD:
            tokens.append(name)
    return tokens[1:]


def blocks(file: IO[str]) -> Iterator[str]:
    """A file in blocks that are cut between words, however long its lines are."""
    rest = ""
    by_line = None
    while fresh := file.read(BLOCK):
        if by_line is None:
            # Without full stops, the line ends are all that can mark sentences.
            by_line = 50 * len(_TERMINAL.findall(fresh)) < len(_LINE.findall(fresh))
        text = rest + (fresh.replace("\n", "\n\n") if by_line else fresh)
        gap = _LAST_GAP.search(text)
        cut = gap.start() if gap and gap.start() else len(text)
        yield text[:cut] + " "  # A title or an initial is known by the space after it.
        rest = text[cut:]
    yield rest + "\n\n"
