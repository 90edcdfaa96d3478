"""Four in a Row: rules and a computer player."""
