"""The opening rules of tournaments, which make up for Black's advantage by letting players swap.

A rule is a list of steps, and each step takes one move: a point, a colour, a number, or a word
that chooses another list of steps. Players are numbered by the colour that they began with.
"""

from collections.abc import Sequence
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from gridhouse.core.errors import IllegalMoveError
from gridhouse.core.message import Message
from gridhouse.games.gomoku.rules.board import (
    BLACK,
    WHITE,
    Point,
    Stones,
    images_of,
    point_name,
    read_point,
    require_free,
)

COLOURS = ("black", "white")
ADD_TWO, OFFER_TEN = "add", "offer"


class OpeningRule(StrEnum):
    SWAP2 = "swap2"
    SOOSYRV = "soosyrv8"
    TARAGUCHI = "taraguchi10"
    CHINESE = "chinese"
    """指定开局, with 三手交换 and 五手N打."""


class Action(Enum):
    PLACE = auto()
    """Put the next stone down, whichever its colour."""
    CHOOSE = auto()
    """Take a colour."""
    DECLARE = auto()
    """Say how many fifth stones Black must offer."""
    OFFER = auto()
    """Offer one of those."""
    SELECT = auto()
    """Keep one of the offered stones."""


class Step(NamedTuple):
    action: Action
    colour: int
    """Whoever holds it acts."""
    reach: int | None = None
    """How far from the centre a stone may be placed."""
    numbers: range = range(0)
    """What may be declared."""
    instead: str = ""
    """A word that may be said in place of a colour."""


_PLACE, _CHOOSE, _DECLARE, _OFFER, _SELECT = Action
_ONE_OF_26 = tuple(Step(_PLACE, BLACK, reach) for reach in range(3))
_STEPS = {
    OpeningRule.SWAP2: (*[Step(_PLACE, BLACK)] * 3, Step(_CHOOSE, WHITE, instead=ADD_TWO)),
    OpeningRule.SOOSYRV: (
        *_ONE_OF_26,
        Step(_CHOOSE, WHITE),
        Step(_PLACE, WHITE),
        Step(_DECLARE, WHITE, numbers=range(1, 9)),
        Step(_CHOOSE, BLACK),
    ),
    OpeningRule.TARAGUCHI: (
        *(Step(_PLACE, BLACK, 0), Step(_CHOOSE, WHITE)),
        *(Step(_PLACE, WHITE, 1), Step(_CHOOSE, BLACK)),
        *(Step(_PLACE, BLACK, 2), Step(_CHOOSE, WHITE)),
        *(Step(_PLACE, WHITE, 3), Step(_CHOOSE, BLACK, instead=OFFER_TEN)),
        *(Step(_PLACE, BLACK, 4), Step(_CHOOSE, WHITE)),
    ),
    OpeningRule.CHINESE: (
        *_ONE_OF_26,
        Step(_DECLARE, BLACK, numbers=range(2, 6)),
        Step(_CHOOSE, WHITE),
        Step(_PLACE, WHITE),
    ),
}


def _offering(count: int) -> tuple[Step, ...]:
    return (*[Step(_OFFER, BLACK)] * count, Step(_SELECT, WHITE))


_INSTEAD = {
    ADD_TWO: (Step(_PLACE, WHITE), Step(_PLACE, WHITE), Step(_CHOOSE, BLACK)),
    OFFER_TEN: _offering(10),
}


class Opening(NamedTuple):
    """How far the opening of a game has come."""

    steps: tuple[Step, ...] = ()
    """Those still to be taken."""
    is_swapped: bool = False
    """Whether the first player holds White."""
    offers: tuple[Point, ...] = ()
    stones: int = 0
    """How many it has placed."""

    @classmethod
    def under(cls, rule: OpeningRule) -> "Opening":
        return cls(_STEPS[rule])

    @property
    def offers_due(self) -> int:
        """How many fifth stones are to be offered in all, or 0 if that is not settled."""
        return len(self.offers) + sum(step.action is _OFFER for step in self.steps)

    @property
    def reach(self) -> int | None:
        """How far from the centre the next stone may be placed, if that is limited."""
        return self.steps[0].reach if self.steps else None

    @property
    def words(self) -> list[str]:
        """The moves of a step that takes no point."""
        if not self.steps:
            return []
        step = self.steps[0]
        colours = [*COLOURS, *filter(None, [step.instead])] if step.action is _CHOOSE else []
        return [*colours, *map(str, step.numbers)]

    def points(self, stones: Stones, size: int) -> list[Point]:
        """The points that the next step allows."""
        step, centre = self.steps[0], size // 2
        if step.action not in (_PLACE, _OFFER):
            return list(self.offers)
        reach = size if step.reach is None else step.reach
        near = range(max(0, centre - reach), min(size, centre + reach + 1))
        taken = {*stones, *points_alike(self.offers, stones, size)}
        return [(x, y) for x in near for y in near if (x, y) not in taken]

    def after(self, move: str, stones: Stones, size: int) -> tuple["Opening", Point | None]:
        """The opening after a move, and the stone that it puts down, if any."""
        step, rest = self.steps[0], self._replace(steps=self.steps[1:])
        if self.words:
            return rest._after_word(step, self._checked_word(move)), None
        point = self._checked_point(move, stones, size)
        if step.action is _OFFER:
            return rest._replace(offers=(*self.offers, point)), None
        return rest._replace(offers=(), stones=self.stones + 1), point

    def _after_word(self, step: Step, word: str) -> "Opening":
        if word in COLOURS:
            swaps = COLOURS.index(word) != step.colour
            return self._replace(is_swapped=self.is_swapped != swaps)
        return self._replace(steps=_INSTEAD.get(word) or (*self.steps, *_offering(int(word))))

    def _checked_word(self, move: str) -> str:
        if move in self.words:
            return move
        if numbers := self.steps[0].numbers:
            reason = Message(
                "first name a number from {least} to {most}", least=numbers[0], most=numbers[-1]
            )
            raise IllegalMoveError(reason)
        raise IllegalMoveError(Message("first choose a colour"))

    def _checked_point(self, move: str, stones: Stones, size: int) -> Point:
        step, point = self.steps[0], read_point(move)
        require_free(stones, size, point)
        if point in self.points(stones, size):
            return point
        if step.action is _SELECT:
            reason = Message("{cell} is not one of the offered stones", cell=point_name(point))
        elif step.action is _OFFER:
            reason = Message(
                "{cell} is offered already, or is the mirror image of a point that is",
                cell=point_name(point),
            )
        elif step.reach:
            reason = Message(
                "this stone must lie in the central square of {side}×{side}",
                side=2 * step.reach + 1,
            )
        else:
            reason = Message("the first stone must lie in the centre")
        raise IllegalMoveError(reason)


def points_alike(points: Sequence[Point], stones: Stones, size: int) -> set[Point]:
    """The points, under each symmetry of the board that leaves the stones as they are."""
    turned = {stone: images_of(stone, size) for stone in stones} if points else {}
    symmetries = [
        symmetry
        for symmetry in range(8)
        if all(stones.get(images[symmetry]) == stones[stone] for stone, images in turned.items())
    ]
    return {images_of(point, size)[symmetry] for point in points for symmetry in symmetries}
