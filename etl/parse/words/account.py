"""What was read from a word list, with an account of what was decided and skipped."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

_EXAMPLE_LENGTH = 30


@dataclass
class Reading:
    """A list's legal words, and how they were found."""

    words: list[str] = field(default_factory=list)  # Sorted, and spelled with the tiles.
    layout: str = ""
    encoding: str = ""
    skipped: Counter[str] = field(default_factory=Counter)  # By reason, as are the examples.
    examples: dict[str, str] = field(default_factory=dict)

    def skip(self, reason: str, entries: Sequence[str]) -> None:
        if entries:
            self.skipped[reason] += len(entries)
            self.examples.setdefault(reason, entries[0][:_EXAMPLE_LENGTH])

    def account(self) -> str:
        """How the list was read and what was left out, for a run's summary."""
        reasons = ", ".join(
            f"{count:,} {reason} (such as {self.examples[reason]!r})"
            for reason, count in self.skipped.most_common()
        )
        encoding = "" if self.encoding.startswith("utf") else f", in {self.encoding}"
        return f"read as {self.layout}{encoding}; skipped {reasons or 'nothing'}"

    def some_words(self, count: int = 12) -> list[str]:
        """A few of the words, evenly spread from the first to the last."""
        last = len(self.words) - 1
        places = {round(step * last / (count - 1)) for step in range(count)}
        return [self.words[place] for place in sorted(places)]
