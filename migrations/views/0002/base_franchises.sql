-- Internal. One row per code that its franchise no longer goes by, with the franchise's latest.
with codes (team, franchise) as (
    values
        ('AFM', 'CGY'), ('ATL', 'WPG'), ('CGS', 'CLE'), ('CLR', 'NJD'), ('DCG', 'DET'),
        ('DFL', 'DET'), ('HFD', 'CAR'), ('KCS', 'NJD'), ('MNS', 'DAL'), ('NYA', 'BRK'),
        ('OAK', 'CLE'), ('PHX', 'ARI'), ('PIR', 'QUA'), ('QBD', 'HAM'), ('QUE', 'COL'),
        ('SEN', 'SLE'), ('TAN', 'TOR'), ('TSP', 'TOR'), ('WIN', 'ARI')
)

select team, franchise from codes
