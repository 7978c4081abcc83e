-- One row per season, scoring system and conference, over its teams that have a roster.
with totals as (
    select
        season, scoring, conference,
        cast(count(total_score) as bigint) as team_count,
        cast(sum(player_count) as bigint) as player_count,
        cast(sum(total_score) as bigint) as total_score,
        cast(sum(lineup_score) as bigint) as lineup_score
    from base_team_scores
    where conference is not null and {season_filter} and {scoring_filter}
    group by season, scoring, conference
),

averages as (
    select totals.*, {average} as average_score from totals
),

ranked as (
    select
        averages.*,
        rank() over (league order by total_score desc nulls last) as league_place,
        rank() over (league order by average_score desc nulls last) as average_place,
        rank() over (league order by lineup_score desc nulls last) as lineup_place
    from averages
    window league as (partition by season, scoring)
)

select
    season, scoring,
    cast(case when team_count > 0 then league_place end as bigint) as league_rank,
    cast(case when team_count > 0 then average_place end as bigint) as average_rank,
    conference, team_count, player_count, total_score, average_score, lineup_score,
    cast(case when team_count > 0 then lineup_place end as bigint) as lineup_rank
from ranked
order by season, scoring, total_score desc nulls last, conference
