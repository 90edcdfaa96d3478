"""The wording of the techniques that the scale lacks."""

from collections.abc import Callable

from gridhouse.core.message import Message
from gridhouse.games.sudoku.grid import cell_name
from gridhouse.games.sudoku.techniques.extras import (
    almost_locked,
    alternating,
    colouring,
    finned_fish,
    rectangles,
    w_wing,
)
from gridhouse.games.sudoku.techniques.step import Step, Technique
from gridhouse.text.sudoku import extras_lessons
from gridhouse.text.sudoku.naming import cells_of, digits_of, houses_of, removals


def _finned_fish(step: Step) -> Message:
    return Message(
        "Either {digit} stands in the fin at {fins}, or the {digit}s of {base} lie in {cover}. "
        "Both ways it can be removed from {targets}.",
        digit=digits_of(step.pattern),
        fins=cells_of(step.contrast),
        base=houses_of(step.base),
        cover=houses_of(step.cover),
        targets=cells_of(step.eliminations),
    )


def _w_wing(step: Step) -> Message:
    return Message(
        "{cells} hold only {digits}. If both were {bridge}, {house} would have no place for it. "
        "So one is {digit}, which can be removed from {targets}.",
        cells=cells_of(step.pattern),
        digits=digits_of(step.pattern),
        bridge=digits_of(step.contrast),
        house=houses_of(step.base),
        digit=digits_of(step.eliminations),
        targets=cells_of(step.eliminations),
    )


def _trap(step: Step) -> Message:
    return Message(
        "{digit} stands either in all of {one} or in all of {other}. "
        "It can be removed from {targets}, in sight of both colours.",
        digit=digits_of(step.pattern),
        one=cells_of(step.pattern),
        other=cells_of(step.contrast),
        targets=cells_of(step.eliminations),
    )


def _wrap(step: Step) -> Message:
    return Message(
        "{digit} stands in all of {targets} or in none. "
        "All would put two {digit}s in {house}, so it can be removed from them.",
        digit=digits_of(step.pattern),
        targets=cells_of(step.eliminations),
        house=houses_of(step.cover),
    )


def _remote_pair(step: Step) -> Message:
    return Message(
        "Of {digits}, one fills {one} and the other fills {other}. "
        "Neither can stand in {targets}, in sight of both groups.",
        digits=digits_of(step.pattern),
        one=cells_of(step.pattern),
        other=cells_of(step.contrast),
        targets=cells_of(step.eliminations),
    )


def _chain(step: Step) -> Message:
    first, *_, last = step.chains[0]
    start = cell_name(first.cells[0])
    if step.placements:
        return Message(
            "If {cell} is not {digit}, the chain shows that it is {digit} after all. "
            "So it must be.",
            cell=start,
            digit=first.digit,
        )
    return Message(
        "If {start} is not {first}, the chain shows that {end} is {last}. "
        "One of the two is true, and either removes {removals}.",
        start=start,
        first=first.digit,
        end=cell_name(last.cells[0]),
        last=last.digit,
        removals=removals(step.eliminations),
    )


def _als_xz(step: Step) -> Message:
    return Message(
        "The set {one} can spare one digit, and so can the set {other}. Only one of them can "
        "hold {link}, so the other must hold {digits}. That removes {removals}.",
        digits=digits_of(step.eliminations),
        one=cells_of(step.pattern),
        other=cells_of(step.contrast),
        link=almost_locked.restricted_digits(step),
        removals=removals(step.eliminations),
    )


def _doubly_linked(step: Step) -> Message:
    return Message(
        "The set {one} can spare one digit, and so can the set {other}. They must share out "
        "{links}, one each, so both keep all their other digits. That removes {removals}.",
        one=cells_of(step.pattern),
        other=cells_of(step.contrast),
        links=almost_locked.restricted_digits(step),
        removals=removals(step.eliminations),
    )


def _rectangle_5(step: Step) -> Message:
    return Message(
        "With only {digits} in {cells} there would be two solutions. "
        "So one of {holders} is {digit}, which can be removed from {targets}.",
        digits=digits_of(step.pattern),
        cells=cells_of(step.pattern),
        holders=cells_of(step.contrast),
        digit=digits_of(step.contrast),
        targets=cells_of(step.eliminations),
    )


def _forced_rectangle(step: Step) -> Message:
    (linked,) = {link.digit for link in step.chains[0] if link.house is not None}
    return Message(
        "In {houses}, {linked} fits only the rectangle {cells}. Remove {removals}, or else the "
        "rectangle would hold just {digits}, which could swap for a second solution.",
        houses=houses_of(step.base),
        linked=linked,
        cells=cells_of(step.pattern),
        removals=removals(step.eliminations),
        digits=digits_of(step.pattern),
    )


WORDING: dict[Technique, Callable[[Step], Message]] = {
    **dict.fromkeys(finned_fish.FINNED.values(), _finned_fish),
    **dict.fromkeys(finned_fish.SASHIMI.values(), _finned_fish),
    w_wing.W_WING: _w_wing,
    colouring.TRAP: _trap,
    colouring.WRAP: _wrap,
    alternating.REMOTE_PAIR: _remote_pair,
    **dict.fromkeys((alternating.X_CHAIN, alternating.XY_CHAIN, alternating.AIC), _chain),
    almost_locked.ALS_XZ: _als_xz,
    almost_locked.DOUBLY_LINKED: _doubly_linked,
    rectangles.TYPE_5: _rectangle_5,
    rectangles.TYPE_6: _forced_rectangle,
    rectangles.HIDDEN: _forced_rectangle,
}
LESSONS = extras_lessons.LESSONS
