"""The scale from 4.0 up to the chains."""

from gridhouse.games.sudoku.techniques.step import Finder, Technique

TECHNIQUES: dict[Technique, Finder] = {}
FINDERS: tuple[Finder, ...] = ()
