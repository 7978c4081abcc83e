-- Internal. One row per scoring system, load and team: the team's totals after that load, if any.
-- They are subqueries because Postgres may plan a join as every load against every change.
select
    loads.season, systems.scoring, loaded_at, teams.team, team_name, division, conference,
    retired_at,
    (
        select player_count from base_listed_totals
        where season = teams.season and scoring = systems.scoring and team = teams.team
            and observed_at <= loaded_at
        order by observed_at desc limit 1
    ) as player_count,
    (
        select total_score from base_listed_totals
        where season = teams.season and scoring = systems.scoring and team = teams.team
            and observed_at <= loaded_at
        order by observed_at desc limit 1
    ) as total_score
from (select distinct season, loaded_at from base_roster_loads) as loads
join base_teams as teams on teams.season = loads.season
cross join base_scoring_systems as systems
where retired_at is null or loaded_at < retired_at
