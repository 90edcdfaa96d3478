"""The room server: the only judge of moves and clocks. It knows games through the catalog."""
