"""How a player likes to play Lianliankan."""

from typing import Annotated

import msgspec


class LianliankanPreferences(msgspec.Struct, frozen=True):
    mark_equals: bool = False
    robot_speed: Annotated[int, msgspec.Meta(ge=0, le=100)] = 40
