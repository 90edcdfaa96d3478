"""Gomoku: rules, forbidden points and the engine."""
