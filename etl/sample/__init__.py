"""The demo's sample: the real clubs, with invented players. `make sample` writes the replies."""

import json
from datetime import date
from pathlib import Path

REPLIES = Path(__file__).with_name("replies.jsonl")
WORDS = Path(__file__).with_name("words.txt")


def days() -> list[tuple[date, dict[str, object]]]:
    """Each of the sample's days, with the reply at every path on that day."""
    replies: dict[str, object] = {}
    by_day = {}
    for line in REPLIES.read_text("utf-8").splitlines():
        day, path, reply = json.loads(line)
        replies[path] = reply  # The file holds only what changed, so the other replies carry over.
        by_day[date.fromisoformat(day)] = dict(replies)
    return list(by_day.items())
