-- One row per scoring system and player, by his latest name.
with scored as (
    select
        firsts.scoring, player_id, first_name, last_name, full_name, first_season, last_season,
        firsts.score as first_score, lasts.score as last_score,
        cast(firsts.score + lasts.score as integer) as score
    from base_latest_names
    cross join (select scoring from base_scoring_systems where {scoring_filter}) as systems
    join name_scores as firsts on firsts.scoring = systems.scoring and firsts.name = first_name
    join name_scores as lasts on lasts.scoring = systems.scoring and lasts.name = last_name
)

select
    scoring,
    cast(rank() over (partition by scoring order by score desc) as bigint) as league_rank,
    player_id, first_name, last_name, full_name, score, first_season, last_season,
    first_score, last_score
from scored
order by scoring, league_rank, last_name, first_name, player_id
