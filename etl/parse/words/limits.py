"""How much a word list may hold. Below these limits, reading takes time in step with its size."""

WORD_LIST_LIMIT = 200_000_000  # In bytes, before and after unpacking.
ENTRY_LIMIT = 5_000_000  # The Polish list has 3.3 million words.
LENGTH_LIMIT = 10_000  # Of an entry, in characters.
LINE_LIMIT = 130_000  # Of a line that holds one entry, with whatever stands beside it.
# Of what can be counted before anything is split: lines, separators, or JSON's punctuation.
_PIECES_LIMIT = 12_000_000


class AmbiguousError(Exception):
    """Says why a list cannot be read with confidence, and what to change."""


def limit_size(entries: int = 0, pieces: int = 0) -> None:
    if entries > ENTRY_LIMIT or pieces > _PIECES_LIMIT:
        raise AmbiguousError(f"it is too large: the limit is {ENTRY_LIMIT:,} entries")


def limit_lengths(texts: list[str], limit: int = LENGTH_LIMIT, what: str = "an entry") -> None:
    if len(longest := max(texts, key=len, default="")) > limit:
        raise AmbiguousError(
            f"{what} that begins {longest[:20]!r} is too long: it has {len(longest):,} characters, "
            f"and the limit is {limit:,}. If it holds many words, give --words-pattern"
        )
