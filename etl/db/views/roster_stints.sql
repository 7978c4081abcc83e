-- One row per scoring system and unbroken stretch in which a team listed a player under one name.
-- The stint of someone who is still listed ends, so far, on the season's latest loaded day.
-- DuckDB needs the inner cast of last_day, and SQLite the outer one.
select
    season, systems.scoring, team, player_id, first_name, last_name,
    cast(first_name || ' ' || last_name as text) as full_name,
    cast(firsts.score + lasts.score as integer) as score,
    cast(first_day as {date_type}) as first_day,
    cast(coalesce(cast(last_day as {date_type}), (
        select {loaded_day} from base_roster_loads
        where season = stints.season
        order by loaded_at desc limit 1
    )) as {date_type}) as last_day
from base_stints as stints
cross join (select scoring from base_scoring_systems where {scoring_filter}) as systems
left join name_scores as firsts on firsts.scoring = systems.scoring and firsts.name = first_name
left join name_scores as lasts on lasts.scoring = systems.scoring and lasts.name = last_name
order by season, systems.scoring, team, stints.first_day, player_id
