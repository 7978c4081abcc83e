-- Internal. One row per player on any roster or in the ledger, with his name in his last season.
-- First come the seasons in which he was listed, but which left him on no stored roster.
with listings as (
    select
        player_id, season, first_name, last_name,
        row_number() over (partition by player_id, season order by observed_at desc, team) as recency
    from base_roster_changes as changes
    where delta = 1 and not exists (
        select 1 from base_roster_entries as entries
        where entries.player_id = changes.player_id and entries.season = changes.season
            and entries.is_primary
    )
),

seen as (
    select player_id, season from base_roster_entries where is_primary
    union all
    select player_id, season from listings where recency = 1
),

careers as (
    select
        player_id,
        cast(min(season) as integer) as first_season,
        cast(max(season) as integer) as last_season,
        cast(count(*) as bigint) as season_count
    from seen
    group by player_id
),

latest as (
    select
        careers.*, entries.position_code,
        cast(coalesce(entries.first_name, listings.first_name) as text) as first_name,
        cast(coalesce(entries.last_name, listings.last_name) as text) as last_name
    from careers
    left join base_roster_entries as entries
        on entries.player_id = careers.player_id and entries.season = careers.last_season
        and entries.is_primary
    left join listings
        on listings.player_id = careers.player_id and listings.season = careers.last_season
        and listings.recency = 1
)

select
    player_id, first_name, last_name,
    cast(first_name || ' ' || last_name as text) as full_name,
    first_season, last_season, season_count, position_code
from latest
