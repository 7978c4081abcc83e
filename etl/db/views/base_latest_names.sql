-- Internal. One row per player on any roster or in the ledger. base_careers is its cache.
-- His name is that of his last season: on its roster, or else as it was last listed.
-- His position is the latest that any roster gives.
with careers as (
    select
        player_id,
        cast(min(season) as integer) as first_season,
        cast(max(season) as integer) as last_season,
        cast(count(distinct season) as bigint) as season_count
    from (
        select player_id, season from base_roster_entries where {player_filter}
        union all
        select player_id, season from base_roster_changes where {player_filter}
    ) as sightings
    group by player_id
),

named as (
    select
        careers.*,
        coalesce(entry.first_name, (
            select first_name from base_roster_changes
            where player_id = careers.player_id and delta = 1
            order by season desc, observed_at desc, team desc limit 1
        )) as first_name,
        coalesce(entry.last_name, (
            select last_name from base_roster_changes
            where player_id = careers.player_id and delta = 1
            order by season desc, observed_at desc, team desc limit 1
        )) as last_name,
        coalesce(entry.position_code, (
            select position_code from base_roster_entries
            where player_id = careers.player_id and position_code is not null
            order by season desc, team limit 1
        )) as position_code
    from careers
    left join base_roster_entries as entry
        on entry.player_id = careers.player_id and entry.season = last_season and entry.is_primary
)

select
    player_id, first_name, last_name,
    cast(first_name || ' ' || last_name as text) as full_name,
    first_season, last_season, season_count, position_code
from named
