-- One row per season, scoring system and player on a team.
-- The league ranks players, not rows: all of a player's rows take the rank of his primary one.
with in_team as (
    select
        season, scoring, team, player_id, first_name, last_name, position_code, is_primary,
        first_score, last_score, score,
        rank() over (partition by season, scoring, team order by score desc) as team_place
    from base_entry_scores
    where {season_filter} and {scoring_filter}
),

in_league as (
    select
        in_team.*,
        rank() over (partition by season, scoring, is_primary order by score desc) as place
    from in_team
),

by_player as (
    select
        in_league.*,
        max(case when is_primary then place end) over (partition by season, scoring, player_id)
            as league_place
    from in_league
)

select
    season, scoring,
    cast(league_place as bigint) as league_rank,
    cast(team_place as bigint) as team_rank,
    player_id, first_name, last_name,
    cast(first_name || ' ' || last_name as text) as full_name,
    team, division, conference, position_code, birth_country, first_score, last_score, score
from by_player
join base_teams using (season, team)
join base_players using (player_id)
order by season, scoring, league_rank, last_name, first_name, player_id, team
