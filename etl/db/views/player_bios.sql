-- One row per player, by his latest name. Each value is from the newest season that gives one.
select player_id, full_name, birth_date, birth_country, sweater_number
from base_careers
join base_players using (player_id)
order by player_id
