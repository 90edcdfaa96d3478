"""What the pages share: theme, widgets, sound and the table a game is played at."""
