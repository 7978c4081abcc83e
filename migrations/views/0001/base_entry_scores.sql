-- Internal. One row per roster entry and scoring system.
-- Scores are looked up, not joined, so that no planner can start from the cache of all names.
with scored as (
    select
        entries.season, systems.scoring, entries.team, entries.player_id, entries.first_name,
        entries.last_name, entries.position_code, entries.is_primary,
        (
            select score from name_scores
            where scoring = systems.scoring and name = entries.first_name
        ) as first_score,
        (
            select score from name_scores
            where scoring = systems.scoring and name = entries.last_name
        ) as last_score
    from base_roster_entries as entries
    cross join base_scoring_systems as systems
)

select
    season, scoring, team, player_id, first_name, last_name, position_code, is_primary,
    first_score, last_score, first_score + last_score as score
from scored
