"""The demo's sample: the real clubs, with invented players. `make sample` writes the replies."""

import json
from collections.abc import Iterator
from datetime import date
from pathlib import Path

REPLIES = Path(__file__).with_name("replies.jsonl")
WORDS = Path(__file__).with_name("words.txt")


def replay(folder: Path) -> Iterator[date]:
    """Yield each of the sample's days, with the folder laid out as the API was on that day."""
    days: dict[str, dict[str, object]] = {}
    for line in REPLIES.read_text("utf-8").splitlines():
        day, path, reply = json.loads(line)
        days.setdefault(day, {})[path] = reply
    for day, replies in days.items():
        for path, reply in replies.items():
            file = folder / f"{path}.json"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(reply))
        yield date.fromisoformat(day)
