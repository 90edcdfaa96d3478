"""Playing a friend: hosting, joining, the lobby, and the bar above a network game."""
