-- One row per season, team and player, by the name on that roster, under scrabble.
-- Every name has a score. The joins are outer only so that SQLite cannot start from all names.
select
    entries.season, seasons.label, entries.team, teams.team_name,
    cast(coalesce(franchises.franchise, entries.team) as text) as franchise,
    teams.division, teams.conference, entries.player_id, entries.first_name, entries.last_name,
    cast(entries.first_name || ' ' || entries.last_name as text) as full_name,
    entries.position_code, players.birth_country,
    firsts.score as first_score, lasts.score as last_score,
    cast(firsts.score + lasts.score as integer) as score,
    cast(coalesce(words.first_is_word, false) as boolean) as first_is_word,
    cast(coalesce(words.last_is_word, false) as boolean) as last_is_word,
    words.best_word, words.best_word_score, words.bag_score
from base_teams as teams
join base_seasons as seasons on seasons.season = teams.season
left join base_franchises as franchises on franchises.team = teams.team
join base_roster_entries as entries on entries.season = teams.season and entries.team = teams.team
left join base_players as players on players.player_id = entries.player_id
left join name_scores as firsts on firsts.scoring = 'scrabble' and firsts.name = entries.first_name
left join name_scores as lasts on lasts.scoring = 'scrabble' and lasts.name = entries.last_name
left join base_name_words as words
    on words.first_name = entries.first_name and words.last_name = entries.last_name
order by teams.season, teams.team, entries.player_id
