"""The top of the scale: cycles and forcing chains."""

from gridhouse.games.sudoku.techniques.step import Finder, Technique

TECHNIQUES: dict[Technique, Finder] = {}
FINDERS: tuple[Finder, ...] = ()
