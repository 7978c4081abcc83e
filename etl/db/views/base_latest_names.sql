-- Internal. One row per player on any roster or in the ledger, with his name in his last season.
-- Each step looks a player up by index. With a `group by`, a join to this view would be slow.
-- The cross join keeps SQLite from starting with every entry.
with last_entries as (
    select entries.player_id, season, first_name, last_name, position_code
    from base_players as players
    cross join base_roster_entries as entries
    where entries.player_id = players.player_id and is_primary
        and season = (select max(season) from base_roster_entries where player_id = players.player_id)
),

last_listings as (
    select player_id, season, first_name, last_name, cast(null as text) as position_code
    from base_roster_changes as listing
    where delta = 1 and not exists (
        select 1 from base_roster_changes
        where player_id = listing.player_id and delta = 1
            and (season, observed_at, team) > (listing.season, listing.observed_at, listing.team)
    )
),

-- The later of the two gives his name. In the same season, the roster does.
latest as (
    select * from last_entries
    where not exists (
        select 1 from base_roster_changes
        where player_id = last_entries.player_id and season > last_entries.season
    )
    union all
    select * from last_listings
    where not exists (
        select 1 from base_roster_entries
        where player_id = last_listings.player_id and season >= last_listings.season
    )
)

select
    player_id, first_name, last_name,
    cast(first_name || ' ' || last_name as text) as full_name,
    cast((select min(season) from ({his_seasons}) as seen) as integer) as first_season,
    season as last_season,
    cast((select count(distinct season) from ({his_seasons}) as seen) as bigint) as season_count,
    position_code
from latest
