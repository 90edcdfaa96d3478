"""The wording of Sudoku steps and hints."""

from collections.abc import Callable, Iterable, Sequence

from gridhouse.core.message import Message
from gridhouse.games.sudoku.grid import BITS, cell_name, house_name
from gridhouse.games.sudoku.hints import Hint, Remedy, Trouble
from gridhouse.games.sudoku.rules import Position
from gridhouse.games.sudoku.techniques import fish, intersections, singles, subsets
from gridhouse.games.sudoku.techniques.step import Candidate, Step, Technique

FULL_BUT_WRONG = Message("The grid is full, but something is not right yet.")


def check_report(wrong: Sequence[int]) -> Message:
    if not wrong:
        return Message("Every digit so far is right.")
    if len(wrong) > 6:
        return Message("{count} digits are wrong.", count=len(wrong))
    return Message("Wrong: {cells}.", cells=tuple(map(cell_name, wrong)))


def describe_cell(position: Position, cell: int) -> Message:
    """For a screen reader."""
    name, digit, notes = cell_name(cell), position.digits[cell], BITS[position.notes[cell]]
    if position.givens[cell]:
        return Message("{cell}, given {digit}", cell=name, digit=digit)
    if digit:
        return Message("{cell}, entered {digit}", cell=name, digit=digit)
    if notes:
        return Message("{cell}, notes {digits}", cell=name, digits=notes)
    return Message("{cell}, empty", cell=name)


def describe_step(step: Step) -> Message:
    """One sentence that a player can check against the board."""
    return _WORDING[step.technique](step)


def where_to_look(hint: Hint) -> Message:
    advice, houses = hint.advice, _houses(hint.region)
    if isinstance(advice, Remedy):
        if advice.trouble is Trouble.WRONG_ENTRY:
            return Message("One of your digits in {houses} is wrong.", houses=houses)
        if advice.trouble is Trouble.LOST_NOTE:
            return Message("A note that you removed in {houses} is still needed.", houses=houses)
        return Message("The next step needs a technique that Gridhouse cannot teach.")
    digits = _digits(advice.pattern)
    if len(digits) == 1:
        return Message("Look at the {digit}s in {houses}.", digit=digits[0], houses=houses)
    if advice.technique is singles.NAKED_SINGLE:
        return Message("Look for a cell in {houses} that only one digit fits.", houses=houses)
    if digits:
        return Message("Compare the candidates in {houses}.", houses=houses)
    return Message("Look at {houses}: one digit has only one place there.", houses=houses)


def hint_title(hint: Hint) -> Message:
    if isinstance(hint.advice, Step):
        return hint.advice.technique.name
    return {
        Trouble.WRONG_ENTRY: Message("A wrong digit"),
        Trouble.LOST_NOTE: Message("A missing note"),
        Trouble.TOO_HARD: Message("A very hard step"),
    }[hint.advice.trouble]


def explain_hint(hint: Hint) -> Message:
    advice = hint.advice
    if isinstance(advice, Step):
        return describe_step(advice)
    cell, digit = cell_name(advice.cell), advice.digit
    if advice.trouble is Trouble.WRONG_ENTRY:
        return Message("The {digit} in {cell} does not belong there.", digit=digit, cell=cell)
    if advice.trouble is Trouble.LOST_NOTE:
        return Message("Nothing rules out {digit} in {cell}.", digit=digit, cell=cell)
    return Message("To get you going again, {cell} can be filled from the solution.", cell=cell)


def _cells(candidates: Iterable[Candidate]) -> tuple[str, ...]:
    return tuple(map(cell_name, sorted({cell for cell, _ in candidates})))


def _digits(candidates: Iterable[Candidate]) -> tuple[int, ...]:
    return tuple(sorted({digit for _, digit in candidates}))


def _houses(houses: Iterable[int]) -> tuple[Message, ...]:
    return tuple(map(house_name, houses))


def _full_house(step: Step) -> Message:
    return Message(
        "{cell} is the last empty cell of {house}, so it takes the missing {digit}.",
        cell=_cells(step.placements),
        house=_houses(step.base),
        digit=_digits(step.placements),
    )


def _hidden_single(step: Step) -> Message:
    return Message(
        "In {house}, {digit} fits nowhere but in {cell}.",
        house=_houses(step.base),
        digit=_digits(step.placements),
        cell=_cells(step.placements),
    )


def _naked_single(step: Step) -> Message:
    return Message(
        "Every digit but {digit} is ruled out for {cell}.",
        digit=_digits(step.placements),
        cell=_cells(step.placements),
    )


def _direct_intersection(step: Step) -> Message:
    return Message(
        "The {digit} of {base} must lie in {cover}, which leaves only {cell} "
        "for the {digit} of {house}.",
        digit=_digits(step.pattern),
        base=_houses(step.base),
        cover=house_name(step.cover[0]),
        house=house_name(step.cover[1]),
        cell=_cells(step.placements),
    )


def _intersection(step: Step) -> Message:
    return Message(
        "The {digit} of {base} must lie in {cover}, so it can be removed from {targets}.",
        digit=_digits(step.pattern),
        base=_houses(step.base),
        cover=_houses(step.cover),
        targets=_cells(step.eliminations),
    )


def _direct_hidden_set(step: Step) -> Message:
    return Message(
        "In {house}, {digits} fit only in {cells}, which leaves only {cell} for {digit}.",
        house=_houses(step.base),
        digits=_digits(step.pattern),
        cells=_cells(step.pattern),
        cell=_cells(step.placements),
        digit=_digits(step.placements),
    )


def _hidden_set(step: Step) -> Message:
    return Message(
        "In {house}, {digits} fit only in {cells}, so no other digit can go there.",
        house=_houses(step.base),
        digits=_digits(step.pattern),
        cells=_cells(step.pattern),
    )


def _naked_set(step: Step) -> Message:
    return Message(
        "{cells} can hold only {digits} between them, so no other cell of {house} can.",
        cells=_cells(step.pattern),
        digits=_digits(step.pattern),
        house=_houses(step.base),
    )


def _fish(step: Step) -> Message:
    return Message(
        "The {digit}s of {base} must lie in {cover}, so {digit} can be removed from {targets}.",
        digit=_digits(step.pattern),
        base=_houses(step.base),
        cover=_houses(step.cover),
        targets=_cells(step.eliminations),
    )


_WORDING: dict[Technique, Callable[[Step], Message]] = {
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
