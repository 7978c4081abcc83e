-- One row per franchise and player who was ever on its roster, by his latest name, under scrabble.
with spells as (
    select
        franchise, player_id,
        cast(min(season) as integer) as first_season,
        cast(max(season) as integer) as last_season
    from base_sightings
    group by franchise, player_id
)

select
    franchise,
    cast(rank() over (partition by franchise order by score desc) as bigint) as franchise_rank,
    player_id, first_name, last_name, full_name, spells.first_season, spells.last_season,
    first_score, last_score, score
from spells
join all_time_rankings using (player_id)
order by franchise, franchise_rank, last_name, first_name, player_id
