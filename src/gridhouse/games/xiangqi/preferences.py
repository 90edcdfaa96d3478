"""The player's settings for Xiangqi, and the puzzles that they have solved."""

from typing import Literal

import msgspec


class XiangqiPreferences(msgspec.Struct, frozen=True):
    pieces: Literal["system", "characters", "pictures"] = "system"
    notation: Literal["system", "chinese", "traditional", "wxf", "iccs"] = "system"
    dots: bool = True


class SolvedPuzzles(msgspec.Struct, frozen=True):
    fens: tuple[str, ...] = ()
