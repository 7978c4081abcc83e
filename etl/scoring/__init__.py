"""Scrabble scores for words and names. Nothing in this package does any I/O.

>>> score("Ovechkin")
20
"""

from etl.models import Player, PlayerScore
from etl.scoring.scrabble import SCORES, SCRABBLE_VALUES, ScrabbleScorer, score

__all__ = ["SCORES", "SCRABBLE_VALUES", "Player", "PlayerScore", "ScrabbleScorer", "score"]
