-- One row per scoring system, move and team that it touched. A trade has a row for each side.
select
    observed_at, season, systems.scoring, team, move, player_id,
    cast(
        coalesce(gained_first_name || ' ' || gained_last_name, lost_first_name || ' ' || lost_last_name)
        as text
    ) as full_name,
    other_team,
    cast(
        coalesce(gained_firsts.score + gained_lasts.score, 0)
        - coalesce(lost_firsts.score + lost_lasts.score, 0)
        as integer
    ) as score_change
from base_team_moves
cross join (select scoring from base_scoring_systems where {scoring_filter}) as systems
left join name_scores as gained_firsts
    on gained_firsts.scoring = systems.scoring and gained_firsts.name = gained_first_name
left join name_scores as gained_lasts
    on gained_lasts.scoring = systems.scoring and gained_lasts.name = gained_last_name
left join name_scores as lost_firsts
    on lost_firsts.scoring = systems.scoring and lost_firsts.name = lost_first_name
left join name_scores as lost_lasts
    on lost_lasts.scoring = systems.scoring and lost_lasts.name = lost_last_name
order by season, systems.scoring, observed_at, player_id, step
