"""Spells out the runs of letters that stand before their points, so that `AEI 1` is `A E I 1`."""

import re

from etl.parse.letters.tokens import Kind, Line, Token, is_unit, tokens_in

_LONGEST_TILE = 3  # In letters, as DZS is in Hungarian.


def spell_out_runs(texts: list[str]) -> list[str]:
    """A word in capitals is no run if one of its letters has a value of its own, as in `WILD 0`.

    >>> spell_out_runs(["AEI 1, DG 2", "W 4", "WILD 0"])
    ['A E I 1, D G 2', 'W 4', 'WILD 0']
    """
    lines = [Line(number, text, tokens_in(text)) for number, text in enumerate(texts, 1)]
    single = {letter for line in lines if line.gives_points for letter in line.letters}
    runs = {run for line in lines for run in _before_points(line) if single.isdisjoint(run)}
    if _could_all_be_tiles(runs, single):
        return texts

    # A run whose points are missing is spelled out too, so that it is refused and not passed over.
    valued = single.union(*runs)
    openers = [line.tokens[0] for line in lines if line.tokens]
    runs |= {it.text for it in openers if _could_be_a_run(it) and valued.isdisjoint(it.text)}
    return [
        re.sub(r"[^\W\d_]+", lambda word: " ".join(word[0]) if word[0] in runs else word[0], text)
        for text in texts
    ]


def _could_all_be_tiles(runs: set[str], single: set[str]) -> bool:
    """`CH 5` is one tile unless the file has longer runs, as is `SCH 5` among single letters."""
    longest = max(map(len, runs), default=0)
    return longest < _LONGEST_TILE or (longest == _LONGEST_TILE and len(runs) < len(single))


def _before_points(line: Line) -> list[str]:
    """What could be runs, for as long as tiles and numbers take turns from the start of a line."""
    tokens = [token for token in line.tokens if not is_unit(token.text)]
    runs = []
    for tile, points in zip(tokens[::2], tokens[1::2], strict=False):
        if points.kind is not Kind.NUMBER:
            break
        if _could_be_a_run(tile):
            runs.append(tile.text)
    return runs


def _could_be_a_run(token: Token) -> bool:
    has_no_letter_twice = len(set(token.text)) == len(token.text)
    return token.kind is Kind.WORD and token.text.isupper() and has_no_letter_twice
