"""The public views and tables: what a row of each is, and each column's type and meaning.

Readers take their types from here. Postgres's comments and docs/sql.md are written from it.
"""

from typing import Any, NamedTuple

import sqlalchemy as sa

from etl.core.lineups import LINEUP_IN_WORDS
from etl.db.models import Base, UtcTime


class Relation(NamedTuple):
    grain: str  # Follows "One row per".
    columns: str
    note: str = ""


class Meaning(NamedTuple):
    type: Any
    text: str


_SUMS = "player_count total_score average_score"
_LINEUP = "lineup_score lineup_rank"

# Each holds the newest season, and has a `season_` twin that holds them all.
RANKINGS = {
    "team_rankings": Relation(
        "team",
        "season scoring league_rank conference_rank division_rank average_rank team team_name "
        f"division conference {_SUMS} nhl_points {_LINEUP} franchise refreshed_at",
    ),
    "division_rankings": Relation(
        "division",
        f"season scoring league_rank average_rank division conference team_count {_SUMS} {_LINEUP}",
    ),
    "conference_rankings": Relation(
        "conference",
        f"season scoring league_rank average_rank conference team_count {_SUMS} {_LINEUP}",
    ),
    "player_rankings": Relation(
        "player on a team",
        "season scoring league_rank team_rank player_id first_name last_name full_name team "
        "division conference position_code birth_country first_score last_score score",
    ),
    "playoff_seeds": Relation(
        "playoff team",
        "season scoring conference seed team team_name division total_score opponent",
    ),
    "country_rankings": Relation(
        "known birth country", f"season scoring league_rank average_rank birth_country {_SUMS}"
    ),
    "position_rankings": Relation(
        "position", f"season scoring league_rank average_rank position_code {_SUMS}"
    ),
}

# Each of these, and each `season_` twin, has a `_by_scoring` form that holds every scoring system.
HISTORY = {
    "all_time_rankings": Relation(
        "player",
        "scoring league_rank player_id first_name last_name full_name score first_season "
        "last_season first_score last_score",
    ),
    "roster_moves": Relation(
        "move",
        "observed_at season scoring move player_id first_name last_name full_name from_team "
        "to_team previous_name score previous_score",
    ),
    "team_moves": Relation(
        "move and team that it touched",
        "observed_at season scoring team move player_id full_name other_team score_change",
        "Each side is dated when it touched that team, so after a team's first load, its rows "
        "add up to the change in its total on every day.",
    ),
    "team_score_history": Relation(
        "team and change to its listed roster",
        "observed_at season scoring team player_count total_score",
    ),
    "team_rank_history": Relation(
        "team and UTC day on which listed rosters were loaded",
        "as_of season scoring team league_rank player_count total_score",
    ),
    "roster_stints": Relation(
        "unbroken stretch in which a team listed a player under one name",
        "season scoring team player_id first_name last_name full_name score first_day last_day",
        "A day with no load has the rosters of the last load before it.",
    ),
}

OTHERS = {
    "player_seasons": Relation(
        "season, team and player",
        "season label team team_name franchise division conference player_id first_name last_name "
        "full_name position_code birth_country first_score last_score score first_is_word "
        "last_is_word best_word best_word_score bag_score",
        "It is the stored rosters, so its sums equal the rankings.",
    ),
    "player_careers": Relation(
        "player",
        "league_rank player_id first_name last_name full_name position_code birth_country "
        "first_season last_season season_count first_score last_score score first_length "
        "last_length first_is_word last_is_word best_word best_word_score is_anagram blanks_needed "
        "bag_score",
        "It has everyone who was ever on a roster, by his latest name and position.",
    ),
    "player_bios": Relation(
        "player",
        "player_id full_name birth_date birth_country sweater_number",
        "Each value is from the newest season that gives one, and is NULL if none does. Of his "
        "teams in that season, the first by its code counts.",
    ),
    "franchise_players": Relation(
        "franchise and player who was ever on its roster",
        "franchise franchise_rank player_id first_name last_name full_name first_season "
        "last_season first_score last_score score",
        "The name is his latest, and the seasons are those with that franchise.",
    ),
    "seasons": Relation(
        "stored season",
        "season label is_current roster_basis team_count refreshed_at",
        "Its refreshed_at is the newest team's time. team_rankings has each team's own.",
    ),
    "player_words": Relation(
        "player",
        "player_id first_name last_name full_name first_is_word last_is_word best_word "
        "best_word_score is_anagram blanks_needed bag_score",
        "It goes by his latest name. The words are NULL or false until a list is loaded.",
    ),
    "name_scores": Relation("scoring system and first or last name", "scoring name score"),
    "letter_values": Relation("scoring system and letter", "scoring letter points"),
    "legal_words": Relation("word of the active list", "word score"),
    "etl_runs": Relation("run of a job", "id job status started_at finished_at summary"),
    "etl_run_problems": Relation("run and thing that failed in it", "run_id subject message"),
    "etl_run_counts": Relation("run and thing that it counts", "run_id name count"),
    "etl_gaps": Relation(
        "team or whole season whose reply the source has not corrected yet",
        "season team kind message first_seen_at",
    ),
}

_NEWEST = {
    name: relation._replace(grain=f"{relation.grain}, in the newest season")
    for name, relation in RANKINGS.items()
}
_TWINS = {
    f"season_{name}": relation._replace(grain=f"{relation.grain}, in each season")
    for name, relation in RANKINGS.items()
}
_BY_SCORING = {
    f"{name}_by_scoring": relation._replace(grain=f"{relation.grain}, under each scoring system")
    for name, relation in (_TWINS | HISTORY).items()
}
PUBLIC = _NEWEST | _TWINS | HISTORY | _BY_SCORING | OTHERS

_MEANINGS: dict[Any, dict[str, str]] = {
    sa.Integer: {
        "average_rank": "The rank by average_score.",
        "bag_score": "The whole name, folded to A-Z, played from one English bag with blanks "
        "worth 0. NULL past two blanks.",
        "best_word_score": "The points of best_word, with the word list's tiles.",
        "blanks_needed": "How many of the name's letters one English bag has run out of.",
        "conference_rank": "The rank by total_score within the conference.",
        "count": "How many.",
        "division_rank": "The rank by total_score within the division.",
        "first_length": "The letters in the first name, as the uniform system counts them.",
        "first_score": "The points of the first name.",
        "first_season": "His first stored season, or in franchise_players his first with them.",
        "franchise_rank": "The rank by score within the franchise.",
        "id": "The run's number.",
        "last_length": "The letters in the last name, as the uniform system counts them.",
        "last_score": "The points of the last name.",
        "last_season": "His last stored season, or in franchise_players his last with them.",
        "league_rank": "The rank by total_score, or for a player by score. Ties share a rank.",
        "lineup_rank": "The rank by lineup_score.",
        "lineup_score": f"The points of a team's best {LINEUP_IN_WORDS}, or "
        "as many as it has. For a division or a conference, the sum of its teams'.",
        "nhl_points": "The team's points in the real standings, if the source gives them.",
        "player_count": "How many players are counted. 0 for a team with no roster.",
        "player_id": "The player's NHL id.",
        "points": "What the letter is worth.",
        "previous_score": "The points of previous_name.",
        "run_id": "The id in etl_runs.",
        "score": "The points of the name or the word.",
        "score_change": "What the move did to this team's total, with its sign.",
        "season": "Both of its years, such as 20252026.",
        "season_count": "How many stored seasons have had him on a roster, if only for a day.",
        "sweater_number": "The number on his sweater, from the newest season that gives one.",
        "team_count": "How many teams. In a ranking, only those with a roster.",
        "team_rank": "The rank by score within the team.",
        "total_score": "The points of all the players counted. NULL with no roster.",
    },
    sa.Float: {
        "average_score": "total_score divided by player_count, rounded half up to two places."
    },
    sa.Text: {
        "best_word": "The highest-scoring legal word in the letters of both names.",
        "birth_country": "A code such as CAN, from the newest season that gives one.",
        "conference": "The conference's name. NULL in a season with none.",
        "division": "The division's name. NULL in a season with none.",
        "first_name": "The first name: that roster's, or in a view of careers his latest.",
        "franchise": "The code of the franchise's latest team, so WPG for ATL.",
        "from_team": "The team that he left. NULL if he joined.",
        "full_name": "The first and last names.",
        "job": "rosters, words or backfill.",
        "kind": "missing, incomplete or held.",
        "label": "The season as people write it, such as 2025-26.",
        "last_name": "The last name: that roster's, or in a view of careers his latest.",
        "letter": "The tile, in upper case.",
        "message": "What was wrong.",
        "move": "joined, left, moved or renamed.",
        "name": "The name that is scored, or of the thing that is counted.",
        "opponent": "The team that it meets in the first round.",
        "other_team": "The team on the other side, if he moved.",
        "position_code": "C, L, R, D or G, if the source gives one.",
        "previous_name": "His name before, if he was renamed.",
        "roster_basis": "listed, or played once every roster holds everyone who played.",
        "scoring": "The scoring system.",
        "seed": "1, 2 or 3 in a division, or WC1 or WC2.",
        "status": "running, ok, partial, failed or interrupted.",
        "subject": "The team, season or job.",
        "summary": "What the run did, in a line.",
        "team": "The team's code, such as TOR. In etl_gaps, NULL for a whole season.",
        "team_name": "The team's name in that season.",
        "to_team": "The team that he joined. NULL if he left.",
        "word": "The word, in upper case.",
    },
    sa.Boolean: {
        "first_is_word": "Whether the first name is a legal word.",
        "is_anagram": "Whether best_word uses every letter of both names.",
        "is_current": "Whether this is the season of the source's latest standings.",
        "last_is_word": "Whether the last name is a legal word.",
    },
    sa.Date: {
        "as_of": "The ranking is as it stood at the end of this UTC day.",
        "birth_date": "The day on which he was born.",
        "first_day": "The first UTC day that ends with him listed.",
        "last_day": "The day before the first that ends without him, or before the team retired. "
        "If he is still listed, the season's latest loaded day.",
    },
    UtcTime: {
        "finished_at": "When the run ended.",
        "first_seen_at": "When the source first gave this answer.",
        "observed_at": "When the job saw the change, which may be days after it happened.",
        "refreshed_at": "When the team's roster was last brought up to date. "
        "In seasons, the newest of its teams' times.",
        "started_at": "When the run began. All that it stores has this time.",
    },
}
COLUMNS = {
    column: Meaning(kind, text)
    for kind, texts in _MEANINGS.items()
    for column, text in texts.items()
}


def typed_columns(columns: str) -> list[sa.ColumnClause[Any]]:
    """The columns with these names, which spaces separate."""
    return [sa.column(column, COLUMNS[column].type) for column in columns.split()]


def description(name: str) -> str:
    return f"One row per {PUBLIC[name].grain}. {PUBLIC[name].note}".strip()


def write_comments(connection: sa.Connection) -> None:
    """Store the descriptions as comments on Postgres, where a schema browser shows them."""
    comments = {}
    for name, relation in PUBLIC.items():
        kind = "table" if name in Base.metadata.tables else "view"
        comments[f"{kind} {name}"] = description(name)
        for column in relation.columns.split():
            comments[f"column {name}.{column}"] = COLUMNS[column].text
    quoted = {target: text.replace("'", "''") for target, text in comments.items()}
    statements = [f"comment on {target} is '{text}'" for target, text in quoted.items()]
    connection.exec_driver_sql(";".join(statements))
