-- Internal. One row per season, scoring system, load and team: the team table after that load.
with loads as (
    select distinct season, loaded_at from base_roster_loads
),

-- A team's total stands from one change of its roster to the next.
spells as (
    select
        season, scoring, team, player_count, total_score, observed_at as starts_at,
        lead(observed_at) over (partition by season, scoring, team order by observed_at) as ends_at
    from team_score_history_by_scoring
),

totals as (
    select
        season, scoring, loaded_at, team, team_name, division, conference, player_count,
        total_score, {average} as average_score
    from spells
    join loads using (season)
    join base_teams using (season, team)
    where starts_at <= loaded_at and (ends_at is null or loaded_at < ends_at)
        and (retired_at is null or loaded_at < retired_at)
)

select
    loaded_at, season, scoring,
    cast(rank() over (league order by total_score desc nulls last) as bigint) as league_rank,
    cast(rank() over (league order by average_score desc nulls last) as bigint) as average_rank,
    team, team_name, division, conference, player_count, total_score, average_score
from totals
window league as (partition by season, scoring, loaded_at)
order by season, scoring, loaded_at, league_rank, team
