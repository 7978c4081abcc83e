-- One row per player, by his latest name. Until a word list is loaded, no name holds a word.
select
    player_id, first_name, last_name, full_name,
    coalesce(first_is_word, false) as first_is_word,
    coalesce(last_is_word, false) as last_is_word,
    best_word, best_word_score,
    coalesce(is_anagram, false) as is_anagram,
    blanks_needed, bag_score
from base_latest_names
left join base_name_words using (first_name, last_name)
order by best_word_score desc nulls last, player_id
