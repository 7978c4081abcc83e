-- One row per team, or whole season, whose reply the source has not put right yet.
select season, cast(nullif(team, '') as text) as team, kind, message, first_seen_at
from base_gaps
order by season, base_gaps.team
