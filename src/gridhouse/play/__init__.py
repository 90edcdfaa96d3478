"""A game being played: its history, clock and tally."""
