-- One row per season, scoring system and known birth country. A player on two teams counts once.
with totals as (
    select
        season, scoring, birth_country,
        cast(count(*) as bigint) as player_count,
        cast(sum(score) as bigint) as total_score
    from base_entry_scores
    join base_players using (player_id)
    where is_primary and birth_country is not null and {season_filter} and {scoring_filter}
    group by season, scoring, birth_country
),

averages as (
    select totals.*, {average} as average_score from totals
)

select
    season, scoring,
    cast(rank() over (league order by total_score desc) as bigint) as league_rank,
    cast(rank() over (league order by average_score desc) as bigint) as average_rank,
    birth_country, player_count, total_score, average_score
from averages
window league as (partition by season, scoring)
order by season, scoring, league_rank, birth_country
