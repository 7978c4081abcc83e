"""The teams and positions that people write beside a name."""

import re

# Each constant lists its alternatives, with commas between them.
_PLACES = """
    Anaheim, Arizona, Atlanta, Boston, Buffalo, Calgary, Carolina, Chicago, Colorado, Columbus,
    Dallas, Detroit, Edmonton, Florida, Hartford, Los Angeles, LA, L.A., Minnesota, Montreal,
    Montréal, Nashville, New Jersey, NJ, New York, NY, N.Y., Ottawa, Philadelphia, Phoenix,
    Pittsburgh, Quebec, Québec, San Jose, Seattle, St. Louis, St Louis, Tampa Bay, Tampa, Toronto,
    Utah, Vancouver, Vegas, Las Vegas, Washington, Winnipeg
"""
_NICKNAMES = """
    Avalanche, Avs, Blackhawks, Hawks, Blue Jackets, Jackets, Blues, Bruins, Canadiens, Habs,
    Canucks, Capitals, Caps, Coyotes, Devils, Ducks, Flames, Flyers, Golden Knights, Knights,
    Hockey Club, Hurricanes, Canes, Islanders, Isles, Jets, Kings, Kraken, Lightning, Bolts,
    Mammoth, Maple Leafs, Leafs, Nordiques, Oilers, Panthers, Penguins, Pens, Predators, Preds,
    Rangers, Red Wings, Wings, Sabres, Senators, Sens, Sharks, Stars, Thrashers, Whalers, Wild
"""
_TEAM_CODES = """
    ANA, ARI, ATL, BOS, BUF, CAR, CBJ, CGY, CHI, COL, DAL, DET, EDM, FLA, LA, L.A, LAK, MIN, MON,
    MTL, NJ, N.J, NJD, NSH, NYI, NYR, OTT, PHI, PHX, PIT, SEA, SJ, S.J, SJS, STL, TB, T.B, TBL, TOR,
    UTA, VAN, VEG, VGK, WAS, WPG, WSH
"""
_POSITION_CODES = "C, D, F, G, L, R, W, LW, RW, LD, RD, IR, BN, UTIL"
_POSITIONS = """
    Center, Centre, Left Wing, Right Wing, Wing, Winger, Forward, Defense, Defence, Defenseman,
    Defenceman, Goalie, Goaltender
"""


def _any_of(*lists: str) -> str:
    terms = (term.strip() for listed in lists for term in listed.split(","))
    return "(?:" + "|".join(map(re.escape, sorted(terms, key=len, reverse=True))) + ")"


CODE = _any_of(_TEAM_CODES, _POSITION_CODES)
TEAM_CODE = _any_of(_TEAM_CODES)
POSITION_CODE = _any_of(_POSITION_CODES)
FULL_TEAM_NAME = f"(?i:{_any_of(_PLACES)} {_any_of(_NICKNAMES)})"
SPELLED_OUT = f"(?i:{FULL_TEAM_NAME}|{_any_of(_PLACES, _NICKNAMES, _POSITIONS)})"
TERM = f"(?i:{SPELLED_OUT}|{CODE})"
