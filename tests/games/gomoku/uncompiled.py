"""Gomoku's kernels as plain Python."""

from gridhouse.engines import transposition_kernel
from gridhouse.games.gomoku.engine import (
    lines_kernel,
    network_kernel,
    search_kernel,
    searcher_kernel,
    solver_kernel,
    tuning_kernel,
)
from tests.games.support import uncompiled_family

_table, _lines, *_, _search, _solver = uncompiled_family(
    *(transposition_kernel, lines_kernel, network_kernel, tuning_kernel),
    *(searcher_kernel, search_kernel, solver_kernel),
)
PlainTable, PlainLines = _table.TranspositionTable, _lines.Lines
PlainSearch, PlainSolver = _search.Search, _solver.Solver
