"""The player's settings for Tic-tac-toe."""

import msgspec


class TicTacToePreferences(msgspec.Struct, frozen=True):
    coach: bool = False
