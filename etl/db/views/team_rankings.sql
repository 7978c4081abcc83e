-- One row per season, scoring system and team. A team with no roster has no score and no rank.
-- Each step has one partition: SQLite cannot push a filter into a step that has several.
with teams as (
    select
        season, scoring, team, team_name, division, conference, nhl_points, player_count,
        total_score, {average} as average_score, lineup_score, franchise, refreshed_at
    from base_team_scores
    where {season_filter} and {scoring_filter}
),

in_league as (
    select
        teams.*,
        rank() over (league order by total_score desc nulls last) as league_place,
        rank() over (league order by average_score desc nulls last) as average_place,
        rank() over (league order by lineup_score desc nulls last) as lineup_place
    from teams
    window league as (partition by season, scoring)
),

in_conference as (
    select
        in_league.*,
        rank() over (partition by season, scoring, conference order by league_place)
            as conference_place
    from in_league
),

in_division as (
    select
        in_conference.*,
        rank() over (partition by season, scoring, conference, division order by league_place)
            as division_place
    from in_conference
)

select
    season, scoring,
    cast(case when player_count > 0 then league_place end as bigint) as league_rank,
    cast(case when player_count > 0 and conference is not null then conference_place end as bigint)
        as conference_rank,
    cast(case when player_count > 0 and division is not null then division_place end as bigint)
        as division_rank,
    cast(case when player_count > 0 then average_place end as bigint) as average_rank,
    team, team_name, division, conference, player_count, total_score, average_score, nhl_points,
    lineup_score,
    cast(case when player_count > 0 then lineup_place end as bigint) as lineup_rank,
    franchise, refreshed_at
from in_division
order by season, scoring, league_place, team
