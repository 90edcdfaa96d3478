"""One page and one board widget a game."""
