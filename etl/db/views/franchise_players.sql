-- One row per franchise and player who was ever on its roster, by his latest name, under scrabble.
select
    franchise,
    cast(rank() over (partition by franchise order by firsts.score + lasts.score desc) as bigint)
        as franchise_rank,
    player_id, first_name, last_name, full_name, spells.first_season, spells.last_season,
    firsts.score as first_score, lasts.score as last_score,
    cast(firsts.score + lasts.score as integer) as score
from base_franchise_spells as spells
join base_careers using (player_id)
join name_scores as firsts on firsts.scoring = 'scrabble' and firsts.name = first_name
join name_scores as lasts on lasts.scoring = 'scrabble' and lasts.name = last_name
order by franchise, franchise_rank, last_name, first_name, player_id
