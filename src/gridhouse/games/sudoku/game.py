"""Sudoku's entry in the catalog."""

from random import Random

from gridhouse.core.message import Message
from gridhouse.core.rules import Game, Setup
from gridhouse.games.sudoku.levels import LEVELS
from gridhouse.games.sudoku.rules import SudokuRules
from gridhouse.games.sudoku.symmetry import SYMMETRIES


def deal(level: str, symmetry: str, seed: int) -> Setup:
    from gridhouse.games.sudoku.generator import generate

    return {"givens": generate(Random(seed), level, symmetry=symmetry)}


GAME = Game(
    id="sudoku",
    title=Message("Sudoku"),
    tagline=Message("Fill the grid so that every row, column and box holds 1 to 9."),
    levels={key: level.name for key, level in LEVELS.items()},
    usual_level="medium",
    variants={key: symmetry.name for key, symmetry in SYMMETRIES.items()},
    variant_title=Message("Symmetry"),
    rules=SudokuRules(),
    deal=deal,
)
