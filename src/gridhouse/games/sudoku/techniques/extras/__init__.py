"""Techniques that players use but the scale lacks. They serve hints and lessons."""

from gridhouse.games.sudoku.techniques.step import Finder, Technique

TECHNIQUES: dict[Technique, Finder] = {}
