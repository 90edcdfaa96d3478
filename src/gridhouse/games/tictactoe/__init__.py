"""Tic-tac-toe: rules and perfect play."""
