-- One row per scoring system, team and change to its listed roster, from its first load.
with changes as (
    select
        season, systems.scoring, team, observed_at,
        sum(delta) as players_gained,
        sum(delta * (firsts.score + lasts.score)) as score_gained
    from base_roster_changes
    cross join (select scoring from base_scoring_systems where {scoring_filter}) as systems
    left join name_scores as firsts on firsts.scoring = systems.scoring and firsts.name = first_name
    left join name_scores as lasts on lasts.scoring = systems.scoring and lasts.name = last_name
    group by season, systems.scoring, team, observed_at
)

select
    observed_at, season, scoring, team,
    cast(sum(players_gained) over so_far as integer) as player_count,
    cast(sum(score_gained) over so_far as bigint) as total_score
from changes
window so_far as (partition by season, scoring, team order by observed_at)
order by season, scoring, team, observed_at
