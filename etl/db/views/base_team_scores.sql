-- Internal. One row per season, scoring system and team. A team with no roster has no total.
select
    teams.season, systems.scoring, teams.team, teams.team_name, teams.division, teams.conference,
    teams.nhl_points, cast(coalesce(totals.player_count, 0) as integer) as player_count,
    totals.total_score, totals.lineup_score,
    cast(coalesce((select franchise from base_franchises where team = teams.team), teams.team) as text)
        as franchise,
    teams.refreshed_at
from base_teams as teams
cross join base_scoring_systems as systems
left join base_team_totals as totals
    on totals.season = teams.season and totals.scoring = systems.scoring and totals.team = teams.team
where teams.retired_at is null
