-- One row per scoring system, loaded team and UTC day on which any listed roster was loaded.
with days as (
    select distinct season, {loaded_day} as as_of
    from (select distinct season, loaded_at from base_roster_loads) as loads
),

-- The ledger, and a mark at the end of each such day for every team that is not retired by then.
events as (
    select
        season, systems.scoring, team, {observed_day} as as_of, false as is_end_of_day,
        delta as players, delta * (firsts.score + lasts.score) as points
    from base_roster_changes
    cross join (select scoring from base_scoring_systems where {scoring_filter}) as systems
    left join name_scores as firsts on firsts.scoring = systems.scoring and firsts.name = first_name
    left join name_scores as lasts on lasts.scoring = systems.scoring and lasts.name = last_name

    union all

    select days.season, systems.scoring, teams.team, as_of, true, 0, 0
    from days
    join base_teams as teams on teams.season = days.season
    cross join (select scoring from base_scoring_systems where {scoring_filter}) as systems
    where retired_at is null or as_of < {retired_day}
),

totals as (
    select
        season, scoring, team, as_of, is_end_of_day,
        cast(sum(players) over so_far as integer) as player_count,
        cast(sum(points) over so_far as bigint) as total_score
    from events
    window so_far as (
        partition by season, scoring, team order by as_of, is_end_of_day rows unbounded preceding
    )
)

select
    cast(as_of as {date_type}) as as_of, season, scoring, team,
    cast(rank() over (partition by season, scoring, as_of order by total_score desc) as bigint)
        as league_rank,
    player_count, total_score
from totals
where is_end_of_day and player_count > 0
order by season, scoring, as_of, total_score desc, team
