"""How much a word list may hold. Below these, reading takes time in step with its size."""

from etl.extract.words.layouts import AmbiguousError

ENTRY_LIMIT = 5_000_000  # The Polish list has 3.3 million words.
LENGTH_LIMIT = 10_000  # Of an entry, in characters.
LINE_LIMIT = 130_000  # Of a line that holds one entry, with whatever stands beside it.
# Of what can be counted before anything is split: lines, separators, or JSON's punctuation.
_PIECES_LIMIT = 12_000_000


class TooManyError(AmbiguousError):
    def __init__(self) -> None:
        super().__init__(f"it is too large: the limit is {ENTRY_LIMIT:,} entries")


def check_pieces(count: int) -> None:
    if count > _PIECES_LIMIT:
        raise TooManyError


def check_count(count: int) -> None:
    if count > ENTRY_LIMIT:
        raise TooManyError


def check_lengths(texts: list[str], limit: int, what: str) -> None:
    if len(longest := max(texts, key=len, default="")) > limit:
        raise AmbiguousError(
            f"{what} that begins {longest[:20]!r} is too long: it has {len(longest):,} characters, "
            f"and the limit is {limit:,}. If it holds many words, give --words-pattern"
        )
