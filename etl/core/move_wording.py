"""Moves in words, for a dry run and for a player's card."""

from etl.core.records import Row


def describe_move(move: Row) -> str:
    """What a row of `roster_moves` says of its player.

    >>> describe_move({"move": "left", "from_team": "TOR", "to_team": None})
    'left TOR'
    """
    if move["move"] == "moved":
        return f"moved from {move['from_team']} to {move['to_team']}"
    if move["move"] == "renamed":
        return f"renamed from {move['previous_name']}"
    return f"{move['move']} {move['to_team'] or move['from_team']}"


def move_as_sentence(move: Row) -> str:
    """A row of `base_moves`, beginning with the name that the player had until then."""
    name = f"{move['first_name']} {move['last_name']}"
    if move["move"] == "renamed":
        return f"{move['previous_first_name']} {move['previous_last_name']} renamed {name}"
    return f"{name} {describe_move(move)}"
