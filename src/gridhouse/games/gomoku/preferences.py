"""The player's settings for Gomoku."""

import msgspec


class GomokuPreferences(msgspec.Struct, frozen=True):
    move_numbers: bool = False
    confirm: bool = False
    warnings: bool = False
