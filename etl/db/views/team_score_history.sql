-- One row per scoring system, team and change to its listed roster, from its first load.
select observed_at, season, scoring, team, player_count, total_score
from base_listed_totals
where {scoring_filter}
order by season, scoring, team, observed_at
