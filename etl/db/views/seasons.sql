-- One row per stored season.
select
    season,
    label,
    cast(season = (select current_season from base_state) as boolean) as is_current,
    -- 'listed' sorts first, so this is 'played' only once every roster is.
    cast(min(roster_basis) as text) as roster_basis,
    cast(count(*) as bigint) as team_count,
    cast(max(refreshed_at) as {time_type}) as refreshed_at
from base_seasons
join base_teams using (season)
where retired_at is null
group by season, label
order by season
