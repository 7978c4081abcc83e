-- One row per season, scoring system and playoff team, where two conferences have two divisions each.
with teams as (
    select
        season, scoring, conference, division, team, team_name, total_score,
        {average} as average_score
    from base_team_scores
    where conference is not null and division is not null and {season_filter} and {scoring_filter}
),

-- Tiers 1 to 3 are a division's top three. Tier 4 is the rest, who play for the wild cards.
in_division as (
    select
        teams.*,
        case row_number() over (
            partition by season, scoring, conference, division
            order by total_score desc nulls last, average_score desc, team
        ) when 1 then 1 when 2 then 2 when 3 then 3 else 4 end as tier
    from teams
),

in_tier as (
    select
        in_division.*,
        row_number() over (
            partition by season, scoring, conference, tier
            order by total_score desc nulls last, average_score desc, team
        ) as place
    from in_division
),

-- Each division has one team in tier 1, so counting those gives the league's shape.
in_league as (
    select
        in_tier.*,
        count(case when tier = 1 then 1 end) over league as divisions,
        count(case when tier = 1 and place = 2 then 1 end) over league as conferences_of_two
    from in_tier
    window league as (partition by season, scoring)
),

-- Both teams of a series get the same key: the better winner meets WC2, and 2 meets 3.
seeded as (
    select
        season, scoring, conference, division, team, team_name, total_score, tier,
        case when tier = 4 then 'WC' || cast(place as text) else cast(tier as text) end as seed,
        case tier
            when 1 then 'winner ' || cast(place as text)
            when 4 then 'winner ' || cast(3 - place as text)
            else 'division ' || division
        end as series
    from in_league
    where divisions = 4 and conferences_of_two = 2 and total_score is not null and place <= 2
)

select
    season, scoring, conference, cast(seed as text) as seed, team, team_name, division, total_score,
    cast(coalesce(lead(team) over pairing, lag(team) over pairing) as text) as opponent
from seeded
window pairing as (partition by season, scoring, conference, series order by tier)
order by season, scoring, conference, case when tier < 4 then division end nulls last, seed
