-- One row per season, scoring system and division, over its teams that have a roster.
with totals as (
    select
        season, scoring, division, conference,
        count(total_score) as team_count,
        cast(sum(player_count) as bigint) as player_count,
        cast(sum(total_score) as bigint) as total_score,
        cast(sum(lineup_score) as bigint) as lineup_score
    from base_team_scores
    where division is not null and {scope}
    group by season, scoring, division, conference
),

averages as (
    select totals.*, {average} as average_score from totals
)

select
    season, scoring,
    case when team_count > 0 then rank() over (league order by total_score desc nulls last) end
        as league_rank,
    case when team_count > 0 then rank() over (league order by average_score desc nulls last) end
        as average_rank,
    division, conference, team_count, player_count, total_score, average_score, lineup_score,
    case when team_count > 0 then rank() over (league order by lineup_score desc nulls last) end
        as lineup_rank
from averages
window league as (partition by season, scoring)
order by season, scoring, total_score desc nulls last, division, conference
