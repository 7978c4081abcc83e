-- One row per scoring system and move seen on the listed rosters.
select
    observed_at, season, systems.scoring, move, player_id, first_name, last_name,
    cast(first_name || ' ' || last_name as text) as full_name,
    from_team, to_team,
    cast(previous_first_name || ' ' || previous_last_name as text) as previous_name,
    cast(firsts.score + lasts.score as integer) as score,
    cast(old_firsts.score + old_lasts.score as integer) as previous_score
from base_moves
cross join (select scoring from base_scoring_systems where {scoring_filter}) as systems
left join name_scores as firsts on firsts.scoring = systems.scoring and firsts.name = first_name
left join name_scores as lasts on lasts.scoring = systems.scoring and lasts.name = last_name
left join name_scores as old_firsts
    on old_firsts.scoring = systems.scoring and old_firsts.name = previous_first_name
left join name_scores as old_lasts
    on old_lasts.scoring = systems.scoring and old_lasts.name = previous_last_name
order by season, systems.scoring, observed_at, player_id, id
