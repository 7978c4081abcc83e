-- One row per scoring system, loaded team and UTC day on which any listed roster was loaded.
select
    cast({loaded_day} as {date_type}) as as_of, season, scoring, team,
    cast(rank() over (partition by season, scoring, loaded_at order by total_score desc) as bigint)
        as league_rank,
    player_count, total_score
from base_load_totals
where (season, loaded_at) in (
        select season, max(loaded_at) from base_roster_loads group by season, {loaded_day}
    )
    and (retired_at is null or {loaded_day} < {retired_day})
    and player_count > 0 and {scoring_filter}
order by season, scoring, as_of, total_score desc, team
