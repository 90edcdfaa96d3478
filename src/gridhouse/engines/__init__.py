"""The protocols that game engines speak."""
