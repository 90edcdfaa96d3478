"""The wording of Lianliankan."""

from gridhouse.core.message import Message
from gridhouse.games.lianliankan.board import Board
from gridhouse.games.lianliankan.gravity import GRAVITIES
from gridhouse.games.lianliankan.rules import Position

FACE_NAMES = {
    "apple": Message("apple"),
    "banana": Message("banana"),
    "cherries": Message("cherries"),
    "grapes": Message("grapes"),
    "watermelon": Message("watermelon"),
    "pear": Message("pear"),
    "strawberry": Message("strawberry"),
    "carrot": Message("carrot"),
    "pineapple": Message("pineapple"),
    "mushroom": Message("mushroom"),
    "cat": Message("cat"),
    "rabbit": Message("rabbit"),
    "panda": Message("panda"),
    "frog": Message("frog"),
    "fish": Message("fish"),
    "duck": Message("duck"),
    "butterfly": Message("butterfly"),
    "snail": Message("snail"),
    "turtle": Message("turtle"),
    "whale": Message("whale"),
    "crab": Message("crab"),
    "owl": Message("owl"),
    "star": Message("star"),
    "moon": Message("moon"),
    "umbrella": Message("umbrella"),
    "key": Message("key"),
    "sailboat": Message("sailboat"),
    "rocket": Message("rocket"),
    "heart": Message("heart"),
    "house": Message("house"),
    "icecream": Message("ice cream"),
    "lantern": Message("lantern"),
    "tulip": Message("tulip"),
    "pine": Message("pine tree"),
    "teapot": Message("teapot"),
    "note": Message("music notes"),
}
"""The faces in order from 1, by the name of their picture."""

NO_MOVES = Message("No pair can be joined any more.")
CANNOT_BE_CLEARED = Message("Some pairs are left, but the board can no longer be cleared.")
UNSURE = Message("This pair can go, but there is no telling yet whether it leads to a win.")
NONE_LEFT = Message("none are left; the next stage brings another")


def describe_cell(board: Board, cell: int) -> Message:
    """For a screen reader."""
    if face := board.tiles[cell]:
        name = list(FACE_NAMES.values())[face - 1]
        return Message("{name}: {reason}", name=board.cell_name(cell), reason=name)
    return Message("{cell}, empty", cell=board.cell_name(cell))


def describe_stage(position: Position, stage: int) -> Message:
    gravity = GRAVITIES[position.deals[stage].gravity]
    if not position.is_journey:
        return gravity
    return Message(
        "Stage {number} of {count}: {gravity}",
        number=stage + 1,
        count=len(position.deals),
        gravity=gravity,
    )
