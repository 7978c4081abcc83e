-- A row in every table of format 0006. The caches are out of date, and an upgrade must mend them.
update base_state set is_sample = false, current_season = 20252026;
insert into base_seasons values (20252026, '2025-26', '2026-04-10', true);
insert into base_teams values
    (20252026, 'TOR', 'Toronto', 'Atlantic', 'Eastern', 78, 'listed', false, '2026-04-11 10:00:00.000000', null, null),
    (20252026, 'BOS', 'Boston', 'Atlantic', 'Eastern', null, null, false, null, null, null);
insert into base_players (player_id, birth_country, country_season, birth_date, birth_date_season)
    values (1, 'CAN', 20252026, '2000-01-31', 20252026), (2, null, null, null, null);
insert into base_roster_entries values (20252026, 'TOR', 1, 'Al', 'Bäck', 'C', true);
insert into base_roster_changes values
    (20252026, 'TOR', '2026-04-10 10:00:00.000000', 2, 1, 'Bo', 'Fox'),
    (20252026, 'TOR', '2026-04-11 10:00:00.000000', 2, -1, 'Bo', 'Fox'),
    (20252026, 'TOR', '2026-04-11 10:00:00.000000', 1, 1, 'Al', 'Bäck');
insert into base_moves (season, observed_at, move, player_id, first_name, last_name, to_team)
    values (20252026, '2026-04-11 10:00:00.000000', 'joined', 1, 'Al', 'Bäck', 'TOR');
insert into base_scoring_systems values ('house', true);
insert into letter_values values ('house', 'A', 7);
insert into name_scores select scoring, 'Al', 2 from base_scoring_systems;
insert into name_scores select scoring, 'Bäck', 11 from base_scoring_systems;
insert into base_team_totals select 20252026, scoring, 'TOR', 1, 13, 13 from base_scoring_systems;
insert into base_word_lists
    values (1, 'default', 'abc', null, null, 'english', '{"A": 1, "B": 3, "C": 3, "K": 5, "L": 1}', 2, 1, '2026-04-11 10:00:00.000000', 'cp1250', '2', null, null);
insert into legal_words values ('BLACK', 13);
insert into base_name_words values ('Al', 'Bäck', false, false, 'BLACK', 13, false, 0, 14);
insert into etl_runs (job, status, started_at, finished_at, summary)
    values ('rosters', 'partial', '2026-04-11 10:00:00.000000', '2026-04-11 10:00:09.000000', '1 problem');
insert into etl_run_problems values (1, 'BOS 2025-26', 'HTTP 500');
insert into etl_run_counts values (1, 'joined', 1);
insert into base_roster_loads values
    (20252026, '2026-04-10 10:00:00.000000', 'TOR'), (20252026, '2026-04-11 10:00:00.000000', 'TOR');
insert into base_team_moves
    values (20252026, 1, 0, '2026-04-11 10:00:00.000000', 'TOR', 'joined', null, null, null, 'Al', 'Bäck', null);
insert into base_gaps
    values (20252026, 'BOS', 'missing', 'HTTP 404', '', '2026-04-11 10:00:00.000000', false);
insert into base_careers values (1, 'Al', 'Bäck', 'Al Bäck', 20252026, 20252026, 1, 'C');
insert into base_franchise_spells values (1, 'TOR', 20252026, 20252026);
insert into base_listed_totals values (20252026, 'scrabble', 'TOR', '2026-04-11 10:00:00.000000', 1, 13);
insert into base_stints values (20252026, 1, 'TOR', '2026-04-11', null, 'Al', 'Bäck');
