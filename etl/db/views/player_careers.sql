-- One row per player, by his latest name, under scrabble.
-- Under uniform, every letter is worth 1, so a name's score is its length.
select
    cast(rank() over (order by firsts.score + lasts.score desc) as bigint) as league_rank,
    player_id, first_name, last_name, full_name, position_code,
    birth_country, first_season, last_season, season_count,
    firsts.score as first_score, lasts.score as last_score,
    cast(firsts.score + lasts.score as integer) as score,
    first_lengths.score as first_length, last_lengths.score as last_length,
    cast(coalesce(first_is_word, false) as boolean) as first_is_word,
    cast(coalesce(last_is_word, false) as boolean) as last_is_word,
    best_word, best_word_score,
    cast(coalesce(is_anagram, false) as boolean) as is_anagram,
    blanks_needed, bag_score
from base_careers
join base_players using (player_id)
left join base_name_words using (first_name, last_name)
join name_scores as firsts on firsts.scoring = 'scrabble' and firsts.name = first_name
join name_scores as lasts on lasts.scoring = 'scrabble' and lasts.name = last_name
join name_scores as first_lengths
    on first_lengths.scoring = 'uniform' and first_lengths.name = first_name
join name_scores as last_lengths
    on last_lengths.scoring = 'uniform' and last_lengths.name = last_name
order by league_rank, last_name, first_name, player_id
