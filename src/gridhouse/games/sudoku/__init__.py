"""Sudoku: rules, solver, generator, techniques and puzzle formats."""
