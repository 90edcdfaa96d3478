"""The constants that the built-in engines' searches share."""

WIN = 30_000
"""The value of a won game, less one for each ply until its end."""
DECIDED = 29_000
"""A value beyond this, either way, is a proven result."""
LOWER_BOUND, UPPER_BOUND, EXACT = 1, 2, 3  # how a stored value bounds the true one
VALUE_OFFSET = 1 << 15  # keeps a stored value positive
NO_NODE_LIMIT = 1 << 60
