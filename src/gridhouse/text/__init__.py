"""Wording, and its translation."""
