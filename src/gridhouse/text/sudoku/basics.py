"""The wording of the techniques up to 3.9."""

from collections.abc import Callable

from gridhouse.core.message import Message
from gridhouse.games.sudoku.grid import house_name
from gridhouse.games.sudoku.techniques import fish, intersections, singles, subsets
from gridhouse.games.sudoku.techniques.step import Step, Technique
from gridhouse.text.sudoku.naming import cells_of, digits_of, houses_of


def _full_house(step: Step) -> Message:
    return Message(
        "{cell} is the last empty cell of {house}, so it takes the missing {digit}.",
        cell=cells_of(step.placements),
        house=houses_of(step.base),
        digit=digits_of(step.placements),
    )


def _hidden_single(step: Step) -> Message:
    return Message(
        "In {house}, {digit} fits nowhere but in {cell}.",
        house=houses_of(step.base),
        digit=digits_of(step.placements),
        cell=cells_of(step.placements),
    )


def _naked_single(step: Step) -> Message:
    return Message(
        "Every digit but {digit} is ruled out for {cell}.",
        digit=digits_of(step.placements),
        cell=cells_of(step.placements),
    )


def _direct_intersection(step: Step) -> Message:
    return Message(
        "The {digit} of {base} must lie in {cover}, which leaves only {cell} "
        "for the {digit} of {house}.",
        digit=digits_of(step.pattern),
        base=houses_of(step.base),
        cover=house_name(step.cover[0]),
        house=house_name(step.cover[1]),
        cell=cells_of(step.placements),
    )


def _intersection(step: Step) -> Message:
    return Message(
        "The {digit} of {base} must lie in {cover}, so it can be removed from {targets}.",
        digit=digits_of(step.pattern),
        base=houses_of(step.base),
        cover=houses_of(step.cover),
        targets=cells_of(step.eliminations),
    )


def _direct_hidden_set(step: Step) -> Message:
    return Message(
        "In {house}, {digits} fit only in {cells}, which leaves only {cell} for {digit}.",
        house=houses_of(step.base),
        digits=digits_of(step.pattern),
        cells=cells_of(step.pattern),
        cell=cells_of(step.placements),
        digit=digits_of(step.placements),
    )


def _hidden_set(step: Step) -> Message:
    return Message(
        "In {house}, {digits} fit only in {cells}, so no other digit can go there.",
        house=houses_of(step.base),
        digits=digits_of(step.pattern),
        cells=cells_of(step.pattern),
    )


def _naked_set(step: Step) -> Message:
    return Message(
        "{cells} can hold only {digits} between them, so no other cell of {house} can.",
        cells=cells_of(step.pattern),
        digits=digits_of(step.pattern),
        house=houses_of(step.base),
    )


def _fish(step: Step) -> Message:
    return Message(
        "The {digit}s of {base} must lie in {cover}, so {digit} can be removed from {targets}.",
        digit=digits_of(step.pattern),
        base=houses_of(step.base),
        cover=houses_of(step.cover),
        targets=cells_of(step.eliminations),
    )


WORDING: dict[Technique, Callable[[Step], Message]] = {
    singles.FULL_HOUSE: _full_house,
    singles.HIDDEN_SINGLE_IN_BOX: _hidden_single,
    singles.HIDDEN_SINGLE_IN_LINE: _hidden_single,
    singles.NAKED_SINGLE: _naked_single,
    intersections.DIRECT_POINTING: _direct_intersection,
    intersections.DIRECT_CLAIMING: _direct_intersection,
    intersections.POINTING: _intersection,
    intersections.CLAIMING: _intersection,
    **dict.fromkeys(subsets.DIRECT_HIDDEN.values(), _direct_hidden_set),
    **dict.fromkeys(subsets.HIDDEN.values(), _hidden_set),
    **dict.fromkeys(subsets.NAKED.values(), _naked_set),
    **dict.fromkeys(fish.FISH.values(), _fish),
}
LESSONS: dict[Technique, Message] = {}
