-- One row per season, scoring system and player on a team.
-- The league ranks players, not rows: all of a player's rows go by the score of his primary one.
with entries as (
    select own.*, coalesce(firsts.score + lasts.score, own.score) as primary_score
    from (select * from base_entry_scores where {season_filter} and {scoring_filter}) as own
    left join base_roster_entries as other
        on not own.is_primary and other.is_primary
        and other.player_id = own.player_id and other.season = own.season
    left join name_scores as firsts on firsts.scoring = own.scoring and firsts.name = other.first_name
    left join name_scores as lasts on lasts.scoring = own.scoring and lasts.name = other.last_name
),

in_league as (
    select
        entries.*,
        count(case when is_primary then 1 end) over (
            partition by season, scoring order by primary_score desc
            range between unbounded preceding and 1 preceding
        ) as players_ahead
    from entries
)

select
    season, scoring,
    cast(players_ahead + 1 as bigint) as league_rank,
    cast(rank() over (partition by season, scoring, team order by score desc) as bigint)
        as team_rank,
    player_id, first_name, last_name,
    cast(first_name || ' ' || last_name as text) as full_name,
    team, division, conference, position_code, birth_country, first_score, last_score, score
from in_league
join base_teams using (season, team)
join base_players using (player_id)
order by season, scoring, league_rank, last_name, first_name, player_id, team
