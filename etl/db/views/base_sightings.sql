-- Internal. One row each time that a player is on a stored roster, or is put on one in the ledger.
-- Whoever is taken off was put on in that season, so the ledger's other rows would add nobody.
select season, team, cast(coalesce(franchise, team) as text) as franchise, player_id
from base_roster_entries
left join base_franchises using (team)

union all

select season, team, cast(coalesce(franchise, team) as text), player_id
from base_roster_changes
left join base_franchises using (team)
where delta = 1
