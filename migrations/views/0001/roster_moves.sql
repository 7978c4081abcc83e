-- One row per scoring system and move seen on the listed rosters.
select
    observed_at, season, systems.scoring, move, player_id, first_name, last_name,
    first_name || ' ' || last_name as full_name,
    from_team, to_team,
    previous_first_name || ' ' || previous_last_name as previous_name,
    (select score from name_scores where scoring = systems.scoring and name = first_name)
    + (select score from name_scores where scoring = systems.scoring and name = last_name)
        as score,
    (select score from name_scores where scoring = systems.scoring and name = previous_first_name)
    + (select score from name_scores where scoring = systems.scoring and name = previous_last_name)
        as previous_score
from base_moves
cross join base_scoring_systems as systems
order by season, systems.scoring, observed_at, id
