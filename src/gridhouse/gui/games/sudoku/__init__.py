"""Sudoku in the window."""
