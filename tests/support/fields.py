"""Every field of the real replies that the program has no use for, with made-up values."""

STANDING_FIGURES = """
    conferenceHomeSequence conferenceL10Sequence conferenceRoadSequence conferenceSequence
    divisionHomeSequence divisionL10Sequence divisionRoadSequence divisionSequence gameTypeId
    gamesPlayed goalDifferential goalAgainst goalFor leagueHomeSequence leagueL10Sequence
    leagueRoadSequence leagueSequence losses otLosses regulationPlusOtWins regulationWins
    shootoutLosses shootoutWins streakCount ties waiversSequence wildcardSequence wins
"""
SPLIT_FIGURES = """
    GamesPlayed GoalDifferential GoalsAgainst GoalsFor Losses OtLosses Points RegulationPlusOtWins
    RegulationWins Ties Wins
"""
RATIOS = "goalDifferentialPctg goalsForPctg pointPctg regulationPlusOtWinPctg regulationWinPctg"

STANDINGS = {"wildCardIndicator": True}
STANDING = {
    **dict.fromkeys(STANDING_FIGURES.split(), 3),
    **{part + name: 2 for part in ("home", "road", "l10") for name in SPLIT_FIGURES.split()},
    **dict.fromkeys([*RATIOS.split(), "winPctg"], 0.5),
    **dict.fromkeys(["clinchIndicator", "conferenceAbbrev", "divisionAbbrev", "streakCode"], "W"),
    "placeName": {"default": "Somewhere", "fr": "Quelque part"},
    "teamCommonName": {"default": "Team"},
    "teamLogo": "https://example.invalid/logo.svg",
}
SEASON = {
    **dict.fromkeys(["conferencesInUse", "divisionsInUse", "pointForOTlossInUse"], True),
    **dict.fromkeys(["regulationWinsInUse", "rowInUse", "tiesInUse", "wildcardInUse"], False),
    "standingsStart": "1900-10-01",
}
PLAYER = {
    "headshot": "https://example.invalid/player.png",
    "sweaterNumber": 17,
    "shootsCatches": "L",
    "heightInInches": 72,
    "weightInPounds": 190,
    "heightInCentimeters": 183,
    "weightInKilograms": 86,
    "birthDate": "2000-01-01",
    "birthCity": {"default": "Somewhere", "fr": "Quelque part"},
    "birthStateProvince": {"default": "ON"},
}
_STATS = {"headshot": PLAYER["headshot"], "goals": 1, "assists": 2, "points": 3}
SKATER = {
    **_STATS,
    **dict.fromkeys(["plusMinus", "penaltyMinutes", "powerPlayGoals", "shorthandedGoals"], 0),
    **dict.fromkeys(["gameWinningGoals", "overtimeGoals", "shots"], 1),
    **dict.fromkeys(["shootingPctg", "avgTimeOnIcePerGame", "avgShiftsPerGame"], 0.5),
    "faceoffWinPctg": 0.5,
}
GOALIE = {
    **_STATS,
    **dict.fromkeys(["gamesPlayed", "wins", "losses", "ties", "overtimeLosses", "shutouts"], 1),
    **dict.fromkeys(["shotsAgainst", "saves", "goalsAgainst", "penaltyMinutes", "timeOnIce"], 9),
    **dict.fromkeys(["goalsAgainstAverage", "savePercentage"], 0.9),
}
