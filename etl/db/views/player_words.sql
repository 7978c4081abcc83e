-- One row per player, by his latest name. Until a word list is loaded, no name holds a word.
select
    player_id, first_name, last_name, full_name,
    cast(coalesce(first_is_word, false) as boolean) as first_is_word,
    cast(coalesce(last_is_word, false) as boolean) as last_is_word,
    best_word, best_word_score,
    cast(coalesce(is_anagram, false) as boolean) as is_anagram,
    blanks_needed, bag_score
from base_careers
left join base_name_words using (first_name, last_name)
order by best_word_score desc nulls last, player_id
