-- Internal. One row per player on any roster, with his name in his last season.
with careers as (
    select
        player_id,
        cast(min(season) as integer) as first_season,
        cast(max(season) as integer) as last_season
    from base_roster_entries
    where is_primary
    group by player_id
)

select
    careers.player_id, entries.first_name, entries.last_name,
    entries.first_name || ' ' || entries.last_name as full_name,
    careers.first_season, careers.last_season
from careers
join base_roster_entries as entries
    on entries.player_id = careers.player_id and entries.season = careers.last_season
    and entries.is_primary
