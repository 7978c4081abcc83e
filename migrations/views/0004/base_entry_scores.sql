-- Internal. One row per roster entry and scoring system.
-- Every name has a score. The joins are outer only so that SQLite cannot start from all names.
select
    entries.season, systems.scoring, entries.team, entries.player_id, entries.first_name,
    entries.last_name, entries.position_code, entries.is_primary,
    firsts.score as first_score, lasts.score as last_score,
    cast(firsts.score + lasts.score as integer) as score
from base_roster_entries as entries
cross join base_scoring_systems as systems
left join name_scores as firsts on firsts.scoring = systems.scoring and firsts.name = first_name
left join name_scores as lasts on lasts.scoring = systems.scoring and lasts.name = last_name
