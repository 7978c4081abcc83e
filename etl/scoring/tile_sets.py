"""The built-in tile sets and scoring systems."""

from etl.scoring.tiles import Tiles


def _points(table: str) -> dict[str, int]:
    """Each letter's points, in alphabetical order, from groups of points and letters.

    >>> _points("1 EA, 2 D")
    {'A': 1, 'D': 2, 'E': 1}
    """
    by_letter = {}
    for group in table.split(","):
        points, letters = group.split()
        for letter in letters:
            by_letter[letter] = int(points)
    return dict(sorted(by_letter.items()))


TILE_SETS = {
    "english": _points("1 AEILNORSTU, 2 DG, 3 BCMP, 4 FHVWY, 5 K, 8 JX, 10 QZ"),
    "czech": _points(
        "1 ADEIKLNOPRSTV, 2 CHJMUYZÁÍ, 3 BÉĚ, 4 ÝČŘŠŮŽ, 5 FGÚ, 6 Ň, 7 ÓŤ, 8 Ď, 10 X",
    ),
    "danish": _points("1 AENR, 2 DLOST, 3 BFGIKMUV, 4 HJPYÅÆØ, 8 CXZ"),
    "finnish": _points("1 AEINST, 2 KLOÄ, 3 MU, 4 HJPRVY, 7 DÖ, 8 BFGW, 10 C"),
    "french": _points("1 AEILNORSTU, 2 DGM, 3 BCP, 4 FHV, 8 JQ, 10 KWXYZ"),
    "german": _points("1 ADEINRSTU, 2 GHLO, 3 BMWZ, 4 CFKP, 6 JVÄÜ, 8 XÖ, 10 QY"),
    "latvian": _points("1 AEIRSTU, 2 KLMNPĀ, 3 DOVZ, 4 JĒĪ, 5 BCG, 6 ŅŠŪ, 8 ĻŽ, 10 FHČĢĶ"),
    "norwegian": _points("1 ADEILNRST, 2 FGKMO, 3 H, 4 BJPUVÅ, 5 Ø, 6 YÆ, 8 W, 10 C"),
    "slovak": _points(
        "1 AEINORSTV, 2 DKLMP, 3 JU, 4 BCHYZÁ, 5 ÍÝČŠŽ, 7 ÉÚĽŤ, 8 FGÔĎŇ, 10 XÄÓĹŔ",
    ),
    "swedish": _points("1 ADEILNRST, 2 GHKMO, 3 FVÄ, 4 BPUÅÖ, 7 JY, 8 CX, 10 Z"),
    "wwf-english": _points("1 AEIORST, 2 DLNU, 3 GHY, 4 BCFMPW, 5 KV, 8 X, 10 JQZ"),
}

DEFAULT_TILE_SET = "english"
DEFAULT_SYSTEM = "scrabble"

# Every database holds these four, from its creation.
SYSTEMS = {
    "scrabble": Tiles(TILE_SETS["english"], folds=False),
    "scrabble-folded": Tiles(TILE_SETS["english"]),
    "wordle": Tiles(_points("1 AEILNORST, 2 BCDFGHKMPUVWY, 3 JQXZ")),
    "uniform": Tiles(dict.fromkeys(TILE_SETS["english"], 1)),
}
