-- One row per player, by his latest name, under scrabble.
with careers as (
    select
        player_id,
        cast(min(season) as integer) as first_season,
        cast(max(season) as integer) as last_season,
        cast(count(*) as bigint) as season_count
    from base_roster_entries
    where is_primary
    group by player_id
),

latest as (
    select careers.*, entries.first_name, entries.last_name, entries.position_code
    from careers
    join base_roster_entries as entries
        on entries.player_id = careers.player_id and entries.season = careers.last_season
        and entries.is_primary
),

-- Under uniform, every letter is worth 1, so a name's score is its length.
-- Every name has a score. The joins are outer only so that SQLite cannot start from all names.
scored as (
    select
        latest.*,
        firsts.score as first_score, lasts.score as last_score,
        cast(firsts.score + lasts.score as integer) as score,
        first_lengths.score as first_length, last_lengths.score as last_length
    from latest
    left join name_scores as firsts on firsts.scoring = 'scrabble' and firsts.name = first_name
    left join name_scores as lasts on lasts.scoring = 'scrabble' and lasts.name = last_name
    left join name_scores as first_lengths
        on first_lengths.scoring = 'uniform' and first_lengths.name = first_name
    left join name_scores as last_lengths
        on last_lengths.scoring = 'uniform' and last_lengths.name = last_name
)

select
    cast(rank() over (order by score desc) as bigint) as league_rank,
    player_id, first_name, last_name,
    first_name || ' ' || last_name as full_name,
    position_code, birth_country, first_season, last_season, season_count,
    first_score, last_score, score, first_length, last_length,
    cast(coalesce(first_is_word, false) as boolean) as first_is_word,
    cast(coalesce(last_is_word, false) as boolean) as last_is_word,
    best_word, best_word_score,
    cast(coalesce(is_anagram, false) as boolean) as is_anagram,
    blanks_needed, bag_score
from scored
left join base_players using (player_id)
left join base_name_words using (first_name, last_name)
order by league_rank, last_name, first_name, player_id
