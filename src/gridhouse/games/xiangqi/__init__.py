"""Xiangqi: rules, notation, records and the engine."""
