-- Internal. One row per season, scoring system, load and team: the team table after that load.
with totals as (
    select base_load_totals.*, {average} as average_score
    from base_load_totals
    where player_count > 0
)

select
    loaded_at, season, scoring,
    cast(rank() over (league order by total_score desc nulls last) as bigint) as league_rank,
    cast(rank() over (league order by average_score desc nulls last) as bigint) as average_rank,
    team, team_name, division, conference, player_count, total_score, average_score
from totals
window league as (partition by season, scoring, loaded_at)
order by season, scoring, loaded_at, league_rank, team
