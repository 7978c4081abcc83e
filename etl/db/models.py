"""The tables.

Names: `base_` marks what is internal, a table is plural, a time ends in `_at`, and a boolean has
the word `is`. The views over these tables are the SQL files in `etl/db/views`.
"""

from datetime import UTC, date, datetime
from typing import Annotated, Any, ClassVar

import sqlalchemy as sa
from sqlalchemy import CheckConstraint, ForeignKey, ForeignKeyConstraint, Index
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from etl.core.records import Basis


class UtcTime(sa.TypeDecorator[datetime]):
    """An aware time. SQLite keeps no zone, so what it stores is UTC."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        if value is None or value.tzinfo is None:
            return value and value.replace(tzinfo=UTC)
        return value.astimezone(UTC)


# Byte order, so that text sorts the same on both engines.
_TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")

Big = Annotated[int, mapped_column(sa.BigInteger)]


class Base(DeclarativeBase):
    __table__: ClassVar[sa.Table]

    metadata = sa.MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(referred_table_name)s",
            "ck": "ck_%(table_name)s_%(constraint_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: _TEXT,
        Basis: _TEXT,
        datetime: UtcTime(),
    }


def _key(*references: ForeignKey) -> Any:
    return mapped_column(*references, primary_key=True, autoincrement=False)


def _of_system() -> ForeignKey:
    return ForeignKey("base_scoring_systems.scoring", ondelete="CASCADE")


def _of_team(column: str = "team", name: str | None = None) -> ForeignKeyConstraint:
    return ForeignKeyConstraint(["season", column], ["base_teams.season", "base_teams.team"], name)


_CLUSTERED = {"sqlite_with_rowid": False}


class State(Base):
    """The one row of facts about the whole database."""

    __tablename__ = "base_state"
    __table_args__ = (CheckConstraint("id = 1", "one_row"),)

    id: Mapped[int] = _key()
    is_sample: Mapped[bool | None]  # NULL until something is loaded.
    current_season: Mapped[int | None]


class Season(Base):
    __tablename__ = "base_seasons"

    season: Mapped[int] = _key()
    label: Mapped[str]
    standings_date: Mapped[date]
    is_followed: Mapped[bool]  # It was once the current season, so `run` loads it until final.


class Team(Base):
    """A team in a season. `roster_basis` is NULL until it has a roster."""

    __tablename__ = "base_teams"
    __table_args__ = (
        CheckConstraint("roster_basis in ('listed', 'played')", "basis"),
        CheckConstraint("not is_final or coalesce(roster_basis, '') = 'played'", "final_is_played"),
        _CLUSTERED,
    )

    season: Mapped[int] = _key(ForeignKey("base_seasons.season"))
    team: Mapped[str] = _key()
    team_name: Mapped[str]
    division: Mapped[str | None]
    conference: Mapped[str | None]
    nhl_points: Mapped[int | None]
    roster_basis: Mapped[Basis | None]
    is_final: Mapped[bool] = mapped_column(default=False)
    refreshed_at: Mapped[datetime | None]
    missing_since: Mapped[datetime | None]  # From the standings.
    retired_at: Mapped[datetime | None]


class SeasonGap(Base):
    """A reply that the source has not corrected yet. `team` is empty for a whole season."""

    __tablename__ = "base_gaps"
    __table_args__ = (
        CheckConstraint("kind in ('missing', 'incomplete', 'held')", "kind"),
        _CLUSTERED,
    )

    season: Mapped[int] = _key()
    team: Mapped[str] = _key()
    kind: Mapped[str]
    message: Mapped[str]
    answer: Mapped[str]
    first_seen_at: Mapped[datetime]
    is_known: Mapped[bool]


class Person(Base):
    """A player, apart from any roster. Each field of his bio has the season that gave it."""

    __tablename__ = "base_players"
    __table_args__ = (_CLUSTERED,)

    player_id: Mapped[Big] = _key()
    birth_country: Mapped[str | None]
    country_season: Mapped[int | None]
    birth_date: Mapped[date | None]
    birth_date_season: Mapped[int | None]
    sweater_number: Mapped[int | None]
    sweater_number_season: Mapped[int | None]


class PlayerCareer(Base):
    """The cached rows of the view `base_latest_names`, which has their rule."""

    __tablename__ = "base_careers"
    __table_args__ = (_CLUSTERED,)

    player_id: Mapped[Big] = _key()
    first_name: Mapped[str]
    last_name: Mapped[str]
    full_name: Mapped[str]
    first_season: Mapped[int]
    last_season: Mapped[int]
    season_count: Mapped[Big]
    position_code: Mapped[str | None]


class FranchiseSpell(Base):
    """The cached first and last season in which a franchise had a player on a roster."""

    __tablename__ = "base_franchise_spells"
    __table_args__ = (_CLUSTERED,)

    player_id: Mapped[Big] = _key()
    franchise: Mapped[str] = _key()
    first_season: Mapped[int]
    last_season: Mapped[int]


_ONE_PRIMARY = Index(
    "ix_base_roster_entries_primary",
    "player_id",
    "season",
    unique=True,
    # The migration says the same to Postgres. Here that would import its dialect for every command.
    sqlite_where=sa.text("is_primary"),
)


class RosterEntry(Base):
    """A player on a team's roster. Of his entries in a season, the first by team is primary."""

    __tablename__ = "base_roster_entries"
    __table_args__ = (
        _of_team(),
        _ONE_PRIMARY,
        Index("ix_base_roster_entries_player", "player_id", "season"),
        _CLUSTERED,
    )

    season: Mapped[int] = _key()
    team: Mapped[str] = _key()
    player_id: Mapped[Big] = _key(ForeignKey("base_players.player_id"))
    first_name: Mapped[str]
    last_name: Mapped[str]
    position_code: Mapped[str | None]
    is_primary: Mapped[bool]


class TeamTotal(Base):
    """The cached sum of a roster under a system."""

    __tablename__ = "base_team_totals"
    __table_args__ = (_of_team(), _CLUSTERED)

    season: Mapped[int] = _key()
    scoring: Mapped[str] = _key(_of_system())
    team: Mapped[str] = _key()
    player_count: Mapped[int]
    total_score: Mapped[Big]
    lineup_score: Mapped[Big | None]


class RosterLoad(Base):
    """A successful load of a listed roster, whether or not it had changed."""

    __tablename__ = "base_roster_loads"
    __table_args__ = (_of_team(), _CLUSTERED)

    season: Mapped[int] = _key()
    loaded_at: Mapped[datetime] = _key()
    team: Mapped[str] = _key()


class RosterChange(Base):
    """A name put on (+1) or taken off (-1) a listed roster: the ledger."""

    __tablename__ = "base_roster_changes"
    __table_args__ = (
        _of_team(),
        CheckConstraint("delta in (1, -1)", "delta"),
        Index("ix_base_roster_changes_player", "player_id", "season"),
        _CLUSTERED,
    )

    season: Mapped[int] = _key()
    team: Mapped[str] = _key()
    observed_at: Mapped[datetime] = _key()
    player_id: Mapped[Big] = _key(ForeignKey("base_players.player_id"))
    delta: Mapped[int] = _key()
    first_name: Mapped[str]
    last_name: Mapped[str]


class ListedTotal(Base):
    """The cached sum of a listed roster under a system, after each of its changes."""

    __tablename__ = "base_listed_totals"
    __table_args__ = (_CLUSTERED,)

    season: Mapped[int] = _key()
    scoring: Mapped[str] = _key()
    team: Mapped[str] = _key()
    observed_at: Mapped[datetime] = _key()
    player_count: Mapped[int]
    total_score: Mapped[Big]


class RosterStint(Base):
    """The cached days on which a team listed a player under one name, with no break."""

    __tablename__ = "base_stints"
    __table_args__ = (_CLUSTERED,)

    season: Mapped[int] = _key()
    player_id: Mapped[Big] = _key()
    team: Mapped[str] = _key()
    first_day: Mapped[date] = _key()
    last_day: Mapped[date | None]  # NULL while he is still listed.
    first_name: Mapped[str]
    last_name: Mapped[str]


class RosterMove(Base):
    """A player who joined, left, moved or was renamed. These follow from the ledger."""

    __tablename__ = "base_moves"
    __table_args__ = (
        _of_team("from_team", "fk_base_moves_from_team"),
        _of_team("to_team", "fk_base_moves_to_team"),
        CheckConstraint("move in ('joined', 'left', 'moved', 'renamed')", "move"),
        CheckConstraint("(move = 'joined') = (from_team is null)", "from_team"),
        CheckConstraint("(move = 'left') = (to_team is null)", "to_team"),
        Index("ix_base_moves_season", "season", "observed_at"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    season: Mapped[int]
    observed_at: Mapped[datetime]
    move: Mapped[str]
    player_id: Mapped[Big] = mapped_column(ForeignKey("base_players.player_id"))
    first_name: Mapped[str]
    last_name: Mapped[str]
    from_team: Mapped[str | None]
    to_team: Mapped[str | None]
    previous_first_name: Mapped[str | None]
    previous_last_name: Mapped[str | None]


class TeamMove(Base):
    """What a move did to one team. `step` orders the rows of one player."""

    __tablename__ = "base_team_moves"
    __table_args__ = (_of_team(), _CLUSTERED)

    season: Mapped[int] = _key()
    player_id: Mapped[Big] = _key(ForeignKey("base_players.player_id"))
    step: Mapped[int] = _key()
    observed_at: Mapped[datetime]
    team: Mapped[str]
    move: Mapped[str]
    other_team: Mapped[str | None]
    lost_first_name: Mapped[str | None]
    lost_last_name: Mapped[str | None]
    gained_first_name: Mapped[str | None]
    gained_last_name: Mapped[str | None]
    moved_at: Mapped[datetime | None]  # The time of its row in `base_moves`.


class ScoringSystem(Base):
    __tablename__ = "base_scoring_systems"
    __table_args__ = (_CLUSTERED,)

    scoring: Mapped[str] = _key()
    is_folded: Mapped[bool]


class LetterValue(Base):
    __tablename__ = "letter_values"
    __table_args__ = (CheckConstraint("points >= 0", "points"), _CLUSTERED)

    scoring: Mapped[str] = _key(_of_system())
    letter: Mapped[str] = _key()
    points: Mapped[int]


class NameScore(Base):
    """Every first and last name ever stored, under every system."""

    __tablename__ = "name_scores"
    __table_args__ = (_CLUSTERED,)

    scoring: Mapped[str] = _key(_of_system())
    name: Mapped[str] = _key()
    score: Mapped[int]


class WordList(Base):
    """The one row about the list in `legal_words`."""

    __tablename__ = "base_word_lists"
    __table_args__ = (CheckConstraint("id = 1", "one_row"),)

    id: Mapped[int] = _key()
    source: Mapped[str]
    sha256: Mapped[str]
    etag: Mapped[str | None]
    last_modified: Mapped[str | None]
    tiles_name: Mapped[str]
    tile_points: Mapped[str]  # A JSON object.
    rules_version: Mapped[int]
    word_count: Mapped[int]
    loaded_at: Mapped[datetime]
    words_encoding: Mapped[str | None]
    words_column: Mapped[str | None]
    words_pattern: Mapped[str | None]
    url_sha256: Mapped[str | None]  # A URL may hold a secret, so `source` has only its shown form.


class LegalWord(Base):
    __tablename__ = "legal_words"
    __table_args__ = (_CLUSTERED,)

    word: Mapped[str] = _key()
    score: Mapped[int]


class NameWords(Base):
    """The cached words in a name that is on a roster or in the ledger."""

    __tablename__ = "base_name_words"
    __table_args__ = (_CLUSTERED,)

    first_name: Mapped[str] = _key()
    last_name: Mapped[str] = _key()
    first_is_word: Mapped[bool]
    last_is_word: Mapped[bool]
    best_word: Mapped[str | None]
    best_word_score: Mapped[int | None]
    is_anagram: Mapped[bool | None]
    blanks_needed: Mapped[int | None]
    bag_score: Mapped[int | None]


class EtlRun(Base):
    __tablename__ = "etl_runs"
    __table_args__ = (
        CheckConstraint("job in ('rosters', 'words', 'backfill')", "job"),
        CheckConstraint(
            "status in ('running', 'ok', 'partial', 'failed', 'interrupted')", "status"
        ),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    job: Mapped[str]
    status: Mapped[str]
    started_at: Mapped[datetime]
    finished_at: Mapped[datetime | None]
    summary: Mapped[str | None]


class RunProblem(Base):
    __tablename__ = "etl_run_problems"

    run_id: Mapped[int] = _key(ForeignKey("etl_runs.id", ondelete="CASCADE"))
    subject: Mapped[str] = _key()
    message: Mapped[str] = _key()


class RunCount(Base):
    __tablename__ = "etl_run_counts"
    __table_args__ = (_CLUSTERED,)

    run_id: Mapped[int] = _key(ForeignKey("etl_runs.id", ondelete="CASCADE"))
    name: Mapped[str] = _key()
    count: Mapped[int]


def all_models() -> list[type[Base]]:
    """Each after those that it refers to."""
    by_table = {model.__table__: model for model in Base.__subclasses__()}
    return [by_table[table] for table in Base.metadata.sorted_tables]
