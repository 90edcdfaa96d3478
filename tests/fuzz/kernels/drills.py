"""The table of drills. Each runs in three manners, and must give the same digest on every build.

light     lawful calls, few enough for the plain Python source
heavy     lawful calls on the largest positions, with deep searches
hostile   one call in five has a spoiled argument
"""

from tests.fuzz.kernels import gomoku, lianliankan, sudoku, xiangqi

DRILLS = {
    "sudoku-solver": sudoku.solver,
    "sudoku-candidates": sudoku.candidates,
    "sudoku-patterns": sudoku.patterns,
    "sudoku-chains": sudoku.chains,
    "lianliankan-field": lianliankan.field,
    "gomoku-search": gomoku.search,
    "xiangqi-moves": xiangqi.moves,
    "xiangqi-search": xiangqi.search,
    "xiangqi-mates": xiangqi.mates,
}
