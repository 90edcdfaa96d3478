"""Play in the terminal: one loop, and for each game a module that defines `TERMINAL`."""
