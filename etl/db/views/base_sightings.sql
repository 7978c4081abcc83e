-- Internal. One row each time that a player is on a stored roster, or is put on one in the ledger.
-- Whoever is taken off was put on in that season, so the ledger's other rows would add nobody.
with sightings as (
    select season, team, player_id from base_roster_entries
    union all
    select season, team, player_id from base_roster_changes where delta = 1
)

select season, team, cast(coalesce(franchise, team) as text) as franchise, player_id
from sightings
left join base_franchises using (team)
