-- One row per scoring system, loaded team and UTC day on which any listed roster changed.
with days as (
    select distinct season, {observed_day} as as_of from base_roster_changes
),

-- Every team gets a change of nothing on each such day, until the day on which it is retired.
changes as (
    select days.season, systems.scoring, teams.team, as_of, 0 as players, 0 as points
    from days
    join base_teams as teams on teams.season = days.season
    cross join base_scoring_systems as systems
    where retired_at is null or as_of < {retired_day}

    union all

    select
        ledger.season, systems.scoring, ledger.team, {observed_day}, delta,
        delta * (firsts.score + lasts.score)
    from base_roster_changes as ledger
    join base_teams as teams on teams.season = ledger.season and teams.team = ledger.team
    cross join base_scoring_systems as systems
    left join name_scores as firsts on firsts.scoring = systems.scoring and firsts.name = first_name
    left join name_scores as lasts on lasts.scoring = systems.scoring and lasts.name = last_name
    where retired_at is null or {observed_day} < {retired_day}
),

daily as (
    select season, scoring, team, as_of, sum(players) as players, sum(points) as points
    from changes
    group by season, scoring, team, as_of
),

totals as (
    select
        season, scoring, team, as_of,
        cast(sum(players) over so_far as integer) as player_count,
        cast(sum(points) over so_far as bigint) as total_score
    from daily
    window so_far as (partition by season, scoring, team order by as_of rows unbounded preceding)
)

select
    as_of, season, scoring, team,
    rank() over (partition by season, scoring, as_of order by total_score desc) as league_rank,
    player_count, total_score
from totals
where player_count > 0
order by season, scoring, as_of, total_score desc, team
