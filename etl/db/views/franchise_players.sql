-- One row per franchise and player who was ever on its roster, by his latest name, under scrabble.
with spells as (
    select
        franchise, player_id,
        cast(min(season) as integer) as first_season,
        cast(max(season) as integer) as last_season
    from base_sightings
    group by franchise, player_id
),

-- The cross and outer joins only keep SQLite to this order of tables.
scored as (
    select
        spells.*, first_name, last_name, full_name,
        firsts.score as first_score, lasts.score as last_score,
        cast(firsts.score + lasts.score as integer) as score
    from spells
    cross join base_latest_names as names
    left join name_scores as firsts on firsts.scoring = 'scrabble' and firsts.name = first_name
    left join name_scores as lasts on lasts.scoring = 'scrabble' and lasts.name = last_name
    where names.player_id = spells.player_id
)

select
    franchise,
    cast(rank() over (partition by franchise order by score desc) as bigint) as franchise_rank,
    player_id, first_name, last_name, full_name, first_season, last_season,
    first_score, last_score, score
from scored
order by franchise, franchise_rank, last_name, first_name, player_id
