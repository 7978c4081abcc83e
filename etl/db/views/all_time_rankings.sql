-- One row per scoring system and player, by his latest name.
select
    systems.scoring,
    cast(rank() over (partition by systems.scoring order by firsts.score + lasts.score desc) as bigint)
        as league_rank,
    player_id, first_name, last_name, full_name,
    cast(firsts.score + lasts.score as integer) as score,
    first_season, last_season, firsts.score as first_score, lasts.score as last_score
from base_careers
cross join (select scoring from base_scoring_systems where {scoring_filter}) as systems
join name_scores as firsts on firsts.scoring = systems.scoring and firsts.name = first_name
join name_scores as lasts on lasts.scoring = systems.scoring and lasts.name = last_name
order by systems.scoring, league_rank, last_name, first_name, player_id
